//! Counts the positions that two coins can reach, a set at a time.
//!
//! Each cell of the first coin has a bitboard of where the second can be meanwhile. A move takes
//! the whole bitboard along, by a shift and two masks, until no set grows.

use std::hint::select_unpredictable as select;

use crate::board::{Cell, Grid, Move, low_bits, set_bits};

/// Cell `row * cols + col` is that bit of a bitboard.
#[derive(Default)]
pub(super) struct PositionSets {
    /// A bitboard for each cell. All are empty between boards.
    sets: Vec<u64>,
}

/// Says what one move does to a coin on each cell.
#[derive(Clone, Copy)]
struct Masks<const WORDS: usize> {
    /// The cells that it takes a coin off the board from, those that a wall holds it on, and
    /// those that it can step onto.
    falls: [u64; WORDS],
    stays: [u64; WORDS],
    enters: [u64; WORDS],
}

impl PositionSets {
    /// Counts the positions. Coins that trade places are in the same one, and merged coins count.
    #[inline(always)]
    pub fn count(&mut self, grid: Grid<'_>) -> i64 {
        match (grid.rows() * grid.cols()).div_ceil(64) {
            ..=2 => self.count_with::<2>(grid),
            3..=8 => self.count_with::<8>(grid),
            9..=24 => self.count_with::<24>(grid),
            _ => self.count_with::<64>(grid),
        }
    }

    #[inline(always)]
    fn count_with<const WORDS: usize>(&mut self, grid: Grid<'_>) -> i64 {
        let cols = grid.cols();
        let cells = grid.rows() * grid.cols();
        if self.sets.len() < cells * WORDS {
            self.sets = vec![0; cells * WORDS];
        }
        let sets = self.sets.as_chunks_mut::<WORDS>().0;
        let masks = Masks::<WORDS>::of(grid);
        // The cells whose sets have grown since they were last moved, and those that ever have.
        let mut grown = [0u64; WORDS];
        let mut reached = [0u64; WORDS];

        // With the start in both orders, so is every position.
        let [a, b] =
            grid.start().map(|Cell { row, col }| usize::from(row) * cols + usize::from(col));
        for (first, second) in [(a, b), (b, a)] {
            insert(&mut sets[first], second, 1);
            insert(&mut grown, first, 1);
        }
        // Sweeps go both ways in turn, so that a set travels far within one.
        let mut backward = false;
        while grown.iter().any(|&cells| cells != 0) {
            for at in 0..WORDS {
                let word = if backward { WORDS - 1 - at } else { at };
                let mut ahead = u64::MAX;
                while let cells @ 1.. = grown[word] & ahead {
                    let bit = if backward { cells.ilog2() } else { cells.trailing_zeros() };
                    ahead = if backward { (1 << bit) - 1 } else { !1 << bit };
                    grown[word] ^= 1 << bit;
                    reached[word] |= 1 << bit;
                    move_set(sets, &mut grown, &masks, 64 * word + bit as usize, cols);
                }
            }
            backward = !backward;
        }

        let mut twice = 0;
        for (word, cells) in reached.into_iter().enumerate() {
            for cell in set_bits(cells).map(|bit| 64 * word + bit) {
                let set = std::mem::replace(&mut sets[cell], [0; WORDS]);
                twice += u32::from(has(&set, cell))
                    + set.iter().map(|word| word.count_ones()).sum::<u32>();
            }
        }
        (twice / 2).into()
    }
}

/// Makes all four moves from the positions with the first coin on `from`.
#[inline(always)]
fn move_set<const WORDS: usize>(
    sets: &mut [[u64; WORDS]],
    grown: &mut [u64; WORDS],
    [down, left, right, up]: &[Masks<WORDS>; 4],
    from: usize,
    cols: usize,
) {
    // A word after a move is a window on two words before it.
    let padded = [[0; WORDS], sets[from], [0; WORDS]];
    let words = |first: usize| -> &[u64; WORDS] {
        padded.as_flattened()[first..].first_chunk().expect("padded")
    };
    let before = words(WORDS - 1);
    let own = words(WORDS);
    let after = words(WORDS + 1);
    for (masks, ahead, low, high, shift) in [
        (down, from + cols, before, own, 64 - cols as u32),
        (left, from.wrapping_sub(1), own, after, 1),
        (right, from + 1, before, own, 63),
        (up, from.wrapping_sub(cols), own, after, cols as u32),
    ] {
        if has(&masks.falls, from) {
            continue;
        }
        let to = select(has(&masks.stays, from), from, ahead);
        let mut set = sets[to];
        let mut gained = 0;
        for at in 0..WORDS {
            let shifted = low[at].unbounded_shr(shift) | high[at].unbounded_shl(64 - shift);
            let moved = own[at] & masks.stays[at] | shifted & masks.enters[at];
            gained |= moved & !set[at];
            set[at] |= moved;
        }
        sets[to] = set;
        grown[to / 64] |= u64::from(gained != 0) << (to % 64);
    }
}

impl<const WORDS: usize> Masks<WORDS> {
    /// Builds the masks of each move, in the order of [`Move::ALL`].
    #[inline(always)]
    fn of(grid: Grid<'_>) -> [Masks<WORDS>; Move::ALL.len()] {
        let (rows, cols) = (grid.rows(), grid.cols());
        let mut all = [Masks { falls: [0; WORDS], stays: [0; WORDS], enters: [0; WORDS] }; 4];
        let across = low_bits(cols);
        let walls = |row| if row < rows { grid.wall_row(row) } else { 0 };
        for row in 0..rows {
            let here = walls(row);
            let floor = across & !walls(row);
            let edge = |edge: usize| if row == edge { across } else { 0 };
            let falls = [edge(rows - 1), 1, 1 << (cols - 1), edge(0)];
            let stays = [walls(row + 1), here << 1 & across, here >> 1, walls(row.wrapping_sub(1))];
            let enters = [floor, floor & across >> 1, floor & !1, floor];
            for (direction, masks) in all.iter_mut().enumerate() {
                insert(&mut masks.falls, row * cols, falls[direction]);
                insert(&mut masks.stays, row * cols, stays[direction]);
                insert(&mut masks.enters, row * cols, enters[direction]);
            }
        }
        all
    }
}

#[inline(always)]
fn has(bitboard: &[u64], cell: usize) -> bool {
    bitboard[cell / 64] >> (cell % 64) & 1 == 1
}

/// Sets these cells of a bitboard, the lowest at bit `at`.
#[inline(always)]
fn insert(bitboard: &mut [u64], at: usize, cells: u64) {
    let shifted = u128::from(cells) << (at % 64);
    bitboard[at / 64] |= shifted as u64;
    if let Some(next) = bitboard.get_mut(at / 64 + 1) {
        *next |= (shifted >> 64) as u64;
    }
}
