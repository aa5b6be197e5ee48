//! The answer with the other piece taken off: red's, or that of the coin that falls sooner.
//!
//! With one piece a state is a cell, so a whole level of the search is a set of bits:
//! ```text
//! reached = the start
//! for moves in 1..
//!     if one move from a cell of reached can win: return moves
//!     reached += where one move from those cells ends
//!     if that added nothing: return no win
//! ```
//! A *run* is a row or column of floor between two walls. A lone marble passes every cell of its
//! two runs, and comes to rest at their ends:
//! ```text
//! #+..R.+#.O#    Tilts along this row leave red on a `+`. It wins if a run of its holds the hole.
//! ```

use super::Labeller;
use crate::board::{Answer, Block, Cell, Grid, MAX_SIDE, Puzzle, low_bits};

impl Labeller {
    /// Adds each board's solo answer, which has no limit, to `out`.
    pub fn solo_moves(&self, block: &Block, out: &mut Vec<Answer>) {
        self.simd.with_cpu_features(
            #[inline(always)]
            || {
                for grid in block.grids() {
                    out.push(match (grid.puzzle(), grid.rows().max(grid.cols())) {
                        (Puzzle::Marbles, ..=10) => red_in_a_word(grid),
                        (Puzzle::Marbles, ..=16) => red_in_rows::<16>(grid),
                        (Puzzle::Marbles, ..=32) => red_in_rows::<32>(grid),
                        (Puzzle::Marbles, _) => red_in_rows::<MAX_SIDE>(grid),
                        (Puzzle::Coins, ..=20) => coins::<20>(grid),
                        (Puzzle::Coins, _) => coins::<MAX_SIDE>(grid),
                    });
                }
            },
        );
    }
}

/// The runs of a word of cells along one axis, on which neighbours are `STEP` bits apart.
#[derive(Clone, Copy)]
struct Runs<const STEP: u32> {
    /// The cells whose run goes on to the next higher cell.
    links: u64,
}

impl<const STEP: u32> Runs<STEP> {
    #[inline(always)]
    fn of(floor: u64) -> Self {
        Runs { links: floor & floor >> STEP }
    }

    /// All the cells of the runs that hold one of `cells`. No run is longer than `LONGEST`.
    #[inline(always)]
    fn through<const LONGEST: usize>(self, mut cells: u64) -> u64 {
        // Spreads one cell both ways, then two, then four.
        let mut links = self.links;
        for doubling in 0..LONGEST.ilog2() {
            let shift = STEP << doubling;
            cells |= (cells & links) << shift | cells >> shift & links;
            links &= links >> shift;
        }
        cells
    }

    /// Those of `cells` that are the first or the last of their run.
    #[inline(always)]
    fn ends(self, cells: u64) -> u64 {
        cells & !(self.links & self.links << STEP)
    }
}

/// For boards of up to 10x10, whose cells within the border are a word with a byte for each row.
#[inline(always)]
fn red_in_a_word(grid: Grid<'_>) -> Answer {
    const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;
    let bit = |cell: Cell| 1 << (8 * (cell.row - 1) + cell.col - 1);
    let hole = bit(grid.info.pieces[2]);
    let mut floor = 0;
    for row in 1..grid.rows() - 1 {
        floor |= floor_row(grid, row) >> 1 << (8 * (row - 1));
    }
    // The end of one row is the bit before the start of the next, but is no neighbour of it.
    let across = Runs::<1> { links: Runs::<1>::of(floor).links & !LAST_COLUMN };
    let down = Runs::<8>::of(floor);

    let mut reached = bit(grid.start()[0]);
    let mut moves = 1;
    loop {
        let in_rows = across.through::<8>(reached);
        let in_columns = down.through::<8>(reached);
        let added = (across.ends(in_rows) | down.ends(in_columns)) & !reached;
        let wins = (in_rows | in_columns) & hole != 0;
        if wins | (added == 0) {
            return if wins { Answer(moves) } else { Answer::NO_WIN };
        }
        reached |= added;
        moves += 1;
    }
}

/// For boards of up to `SIDE` a side, with a word for each row.
#[inline(always)]
fn red_in_rows<const SIDE: usize>(grid: Grid<'_>) -> Answer {
    let floor = floor_rows::<SIDE>(grid);
    let hole = grid.info.pieces[2];
    let mut reached = rows_of::<SIDE>(&grid.start()[..1]);
    let mut moves = 1;
    loop {
        // Rolling down and then back up covers the whole of each vertical run.
        let mut in_columns = reached;
        for row in 1..SIDE {
            in_columns[row] |= in_columns[row - 1] & floor[row];
        }
        for row in (1..SIDE).rev() {
            in_columns[row - 1] |= in_columns[row] & floor[row - 1];
        }
        let mut passed = [0; SIDE];
        let mut added = 0;
        for row in 1..SIDE - 1 {
            let across = Runs::<1>::of(floor[row]);
            let in_row = across.through::<SIDE>(reached[row]);
            let column_ends = in_columns[row] & !(floor[row - 1] & floor[row + 1]);
            let rests = across.ends(in_row) | column_ends;
            passed[row] = in_row | in_columns[row];
            added |= rests & !reached[row];
            reached[row] |= rests;
        }
        if passed[usize::from(hole.row)] >> hole.col & 1 == 1 {
            return Answer(moves);
        }
        if added == 0 {
            return Answer::NO_WIN;
        }
        moves += 1;
    }
}

/// For boards of up to `SIDE` a side. Both coins spread in one flood, which the nearer one ends.
#[inline(always)]
fn coins<const SIDE: usize>(grid: Grid<'_>) -> Answer {
    let floor = floor_rows::<SIDE>(grid);
    let side_columns = 1 | 1 << (grid.cols() - 1);
    let mut reached = rows_of::<SIDE>(&grid.start());
    let mut moves = 1;
    loop {
        let columns = reached.iter().fold(0, |columns, row| columns | row);
        if columns & side_columns | reached[0] | reached[grid.rows() - 1] != 0 {
            return Answer(moves);
        }
        // A cell in the first or the last row is spread to, but never from: it has ended the flood.
        let before = reached;
        reached[0] = before[1] & floor[0];
        reached[SIDE - 1] = before[SIDE - 2] & floor[SIDE - 1];
        for row in 1..SIDE - 1 {
            let beside = before[row] << 1 | before[row] >> 1;
            reached[row] |= floor[row] & (beside | before[row - 1] | before[row + 1]);
        }
        if (0..SIDE).fold(0, |added, row| added | reached[row] ^ before[row]) == 0 {
            return Answer::NO_WIN;
        }
        moves += 1;
    }
}

/// The cells of a row that are no wall. The hole is one of them.
#[inline(always)]
fn floor_row(grid: Grid<'_>, row: usize) -> u64 {
    low_bits(grid.cols()) & !grid.wall_row(row)
}

#[inline(always)]
fn floor_rows<const SIDE: usize>(grid: Grid<'_>) -> [u64; SIDE] {
    let mut rows = [0; SIDE];
    for (row, floor) in rows.iter_mut().enumerate().take(grid.rows()) {
        *floor = floor_row(grid, row);
    }
    rows
}

#[inline(always)]
fn rows_of<const SIDE: usize>(cells: &[Cell]) -> [u64; SIDE] {
    let mut rows = [0; SIDE];
    for cell in cells {
        rows[usize::from(cell.row)] |= 1 << cell.col;
    }
    rows
}
