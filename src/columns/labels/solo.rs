//! The answer with the other piece taken off: red's, or that of the coin that falls sooner.
//!
//! The coins kernel knows the latter. With red alone a state is a cell, so a whole level of the
//! search is a set of bits:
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
use crate::board::{Answer, Block, Cell, Grid, MAX_SIDE, Puzzle};
use crate::system::with_cpu_features;

impl Labeller {
    /// Gives each board's solo answer, which has no limit.
    pub fn solo_moves(&mut self, block: &Block) -> Vec<Answer> {
        let mut out = Vec::with_capacity(block.len());
        with_cpu_features!(self.simd, {
            for grid in block.grids() {
                out.push(match (grid.puzzle(), grid.rows().max(grid.cols())) {
                    (Puzzle::Coins, _) => Answer::NO_WIN,
                    (Puzzle::Marbles, ..=10) => red_in_a_word(grid),
                    (Puzzle::Marbles, ..=16) => red_in_rows::<16>(grid),
                    (Puzzle::Marbles, ..=32) => red_in_rows::<32>(grid),
                    (Puzzle::Marbles, _) => red_in_rows::<MAX_SIDE>(grid),
                });
            }
        });
        self.coins.solo_moves(block, &mut out);
        out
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

    /// Fills the runs that hold one of `cells`. No run is longer than `LONGEST`.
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

    /// Keeps the `cells` that are the first or the last of their run.
    #[inline(always)]
    fn ends(self, cells: u64) -> u64 {
        cells & !(self.links & self.links << STEP)
    }
}

/// Solves red alone on up to 10x10, where the inner cells fit a word with a byte for each row.
#[inline(always)]
fn red_in_a_word(grid: Grid<'_>) -> Answer {
    const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;
    let bit = |cell: Cell| 1 << (8 * (cell.row - 1) + cell.col - 1);
    let hole = bit(grid.info.pieces[2]);
    let mut floor = 0;
    for row in 1..grid.rows() - 1 {
        floor |= grid.floor_row(row) >> 1 << (8 * (row - 1));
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

/// Solves red alone on up to `SIDE` cells a side, with a word for each row.
#[inline(always)]
fn red_in_rows<const SIDE: usize>(grid: Grid<'_>) -> Answer {
    let mut floor = [0; SIDE];
    for (row, floor) in floor.iter_mut().enumerate().take(grid.rows()) {
        *floor = grid.floor_row(row);
    }
    let [red, _, hole] = grid.info.pieces;
    let mut reached = [0; SIDE];
    reached[usize::from(red.row)] = 1 << red.col;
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
