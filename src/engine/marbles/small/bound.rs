//! The cells from which red could still win, if blue were always just where red needs it.
//!
//! A tilt leaves red at an end of its run of floor, or one short of it, behind blue:
//! ```text
//! #++...++#    Wherever red starts in this run, it comes to rest on a `+`.
//! ```
//! So a run is worth tilting along only if it leads into the hole, or if one of its resting
//! cells lies in a crossing run that is worth it with one move less.

use super::layout::{FIRST_COLUMN, LAST_COLUMN, Layouts};
use super::{PerBoard, SmallKernel};
use crate::board::Block;

#[derive(bytemuck::Zeroable)]
struct Seeds {
    /// The cells next to the hole, along each axis.
    beside_hole: [PerBoard<u64>; 2],
    /// The cells where a tilt along each axis can leave red.
    rests: [PerBoard<u64>; 2],
}

impl Seeds {
    /// Works out one board's next level.
    #[inline(always)]
    fn add_a_move(&self, layouts: &Layouts, board: usize, before: [u64; 2]) -> [u64; 2] {
        let seeds =
            |axis: usize| before[axis] & self.rests[axis][board] | self.beside_hole[axis][board];
        [
            whole_columns(seeds(1), layouts.links[1][board]),
            whole_rows(seeds(0), layouts.links[0][board]),
        ]
    }
}

#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Bound {
    seeds: Seeds,
    /// For each number of moves left, the cells worth reaching along a row, and those along a
    /// column. Nothing wins with no move left.
    can_win: [[PerBoard<u64>; 2]; SmallKernel::MAX_BOUNDED as usize + 1],
    /// The last level. If that is short of the limit, it added nothing, and nor would later ones.
    last: usize,
}

impl Bound {
    /// Levels for each pass over the boards. They share the loads, and what follows from the walls.
    const STEP: usize = 3;
    /// This level prunes nothing.
    pub const EVERYWHERE: [PerBoard<u64>; 2] = [[u64::MAX; _]; 2];

    #[inline(always)]
    pub fn can_win(&self, moves_left: u32) -> &[PerBoard<u64>; 2] {
        &self.can_win[self.last.min(moves_left as usize)]
    }

    /// Whether any number of moves might bring red to the hole. Level `moves` must be there.
    #[inline(always)]
    pub fn ever_reaches_red(&self, layouts: &Layouts, board: usize, moves: u32) -> bool {
        let level = |moves| [self.can_win(moves)[0][board], self.can_win(moves)[1][board]];
        let mut before = level(moves - 1);
        let mut cells = level(moves);
        let red = 1 << layouts.bit(board, 0);
        while ((cells[0] | cells[1]) & red == 0) & (cells != before) {
            before = cells;
            cells = self.seeds.add_a_move(layouts, board, cells);
        }
        (cells[0] | cells[1]) & red != 0
    }

    #[inline(always)]
    pub fn compute(&mut self, layouts: &Layouts, count: usize, most_moves: usize) {
        let boards = 0..count.min(Block::CAPACITY);
        let [across, down] = &layouts.links;
        for board in boards.clone() {
            let floor = layouts.floors[board];
            let hole = layouts.holes[board];
            self.seeds.beside_hole[0][board] =
                floor & (hole << 1 & !FIRST_COLUMN | hole >> 1 & !LAST_COLUMN);
            self.seeds.beside_hole[1][board] = floor & (hole << 8 | hole >> 8);
            self.seeds.rests[0][board] = floor & !mid_run(across[board], 1);
            self.seeds.rests[1][board] = floor & !mid_run(down[board], 8);
        }
        for known in (0..most_moves).step_by(Bound::STEP) {
            let [before, levels @ ..]: &mut [_; 1 + Bound::STEP] =
                self.can_win[known..].first_chunk_mut().expect("room for a step");
            for board in boards.clone() {
                let mut cells = [before[0][board], before[1][board]];
                for level in &mut *levels {
                    cells = self.seeds.add_a_move(layouts, board, cells);
                    [level[0][board], level[1][board]] = cells;
                }
            }
            self.last = known + Bound::STEP;
            let [.., before, after] = levels;
            if (0..2).all(|axis| after[axis][boards.clone()] == before[axis][boards.clone()]) {
                break;
            }
        }
    }
}

/// Cells with at least two more of their run on either side.
#[inline(always)]
fn mid_run(links: u64, step: u32) -> u64 {
    let two_ahead = links & links >> step;
    two_ahead & two_ahead << (2 * step)
}

/// Fills every horizontal run that holds a seed.
#[inline(always)]
fn whole_rows(seeds: u64, links: u64) -> u64 {
    // A carry runs from a seed to the last cell of its run, and flips all that it passes.
    (links + (seeds & links)) ^ links | spread_back(seeds, links, 1)
}

/// Fills every vertical run that holds a seed.
#[inline(always)]
fn whole_columns(seeds: u64, links: u64) -> u64 {
    let two = links & links >> 8;
    let mut onward = seeds | (seeds & links) << 8;
    onward |= (onward & two) << 16;
    onward | (onward & two & two >> 16) << 32 | spread_back(seeds, links, 8)
}

/// Spreads cells to the start of their runs: one step, then two, then four.
#[inline(always)]
fn spread_back(mut cells: u64, links: u64, step: u32) -> u64 {
    let two = links & links >> step;
    cells |= cells >> step & links;
    cells |= cells >> (2 * step) & two;
    cells | cells >> (4 * step) & two & two >> (2 * step)
}
