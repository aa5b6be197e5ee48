//! The cells of a block from which red could still win, if blue were always just where red
//! needs it.
//!
//! ```text
//! level 0 is the hole
//! level k + 1, for a tilt along one axis, is every run on that axis that has
//!     the hole, or
//!     a resting cell that level k holds for the other axis
//!
//! #++...++#    A resting cell is an end of a run, or one short of it, behind blue.
//! ```

use std::cell::Cell;
use std::hint::black_box;

use super::layout::{Layout, Table};
use super::state::{RED_LINE, RED_OFFSET};
use crate::engine::planes::{Plane, room};
use crate::system::simd::Lanes;

/// The second-level cache holds the planes of about this many cells.
const CACHED_CELLS: usize = 9000;

#[derive(Default)]
pub(super) struct Bound {
    /// The walls and the hole, with a row of anything above and below.
    obstacles: Vec<Plane>,
    /// The levels from `first` on. Each cell has a plane for a tilt along its row, and then one for
    /// a tilt along its column.
    levels: Vec<Plane>,
    first: usize,
    cells: usize,
}

impl Bound {
    /// Works out the levels up to `last`.
    ///
    /// It keeps only as many as the cache holds. The lower ones are worked out in place, and the
    /// first that is kept stands for them: it holds all that they did, and few states get past it.
    #[inline(always)]
    pub fn compute<L: Lanes>(&mut self, layout: &mut Layout, last: usize) {
        let [rows, cols] = layout.lines;
        let cells = rows * cols;
        let kept = (CACHED_CELLS / cells).clamp(1, last);
        (self.cells, self.first) = (cells, last + 1 - kept);
        let obstacles = room(&mut self.obstacles, cells + 2 * cols);
        layout.walls.write_planes::<L>(cols, &mut obstacles[cols..]);
        let levels =
            room(&mut self.levels, 2 * cells * kept + size_of::<Table>() / 32).as_chunks_mut().0;
        levels[..cells].fill([Plane::EMPTY; 2]);
        for (board, &hole) in layout.holes.iter().enumerate() {
            let [row, col] = [RED_LINE, RED_OFFSET].map(|field| (hole >> field) as usize % 64);
            levels[row * cols + col].iter_mut().for_each(|plane| plane.insert(board));
        }
        let levels = Cell::from_mut(levels.as_flattened_mut()).as_slice_of_cells().as_chunks().0;
        let level = |moves: usize| &levels[moves.saturating_sub(self.first) * cells..][..cells];
        for moves in 0..last {
            fill_runs(obstacles, level(moves), level(moves + 1), cols);
        }
    }

    /// Gives the cells from which red may win within so many moves, as the lanes of their planes.
    #[inline(always)]
    pub fn can_win(&self, moves_left: usize) -> &Table {
        let level = &self.levels[2 * moves_left.saturating_sub(self.first) * self.cells..];
        bytemuck::cast_slice(level).first_chunk().expect("padded")
    }
}

/// Works out the level after `before`, which may be the same memory. A sweep through the cells
/// carries each seed right and down to the ends of its runs, and a sweep back does the rest.
#[inline(always)]
fn fill_runs(
    obstacles: &[Plane],
    before: &[[Cell<Plane>; 2]],
    level: &[[Cell<Plane>; 2]],
    cols: usize,
) {
    // The first and the last row are border, and stay as they are.
    let len = level.len() - 2 * cols;
    // Slices that are seen to have this length leave no bounds check in the loops.
    let [far_up, up] = [&obstacles[..len], &obstacles[cols..][..len]];
    let [down, far_down] = [&obstacles[3 * cols..][..len], &obstacles[4 * cols..][..len]];
    let row = &obstacles[2 * cols - 2..];
    let [far_left, left, here] = [&row[..len], &row[1..][..len], &row[2..][..len]];
    let [right, far_right] = [&row[3..][..len], &row[4..][..len]];
    let [above, own, below] = [&level[..len], &level[cols..][..len], &level[2 * cols..][..len]];
    let before = &before[cols..][..len];
    for border in level[..cols].iter().chain(&level[cols + len..]) {
        border[1].set(Plane::EMPTY);
    }

    let mut in_row = Plane::EMPTY;
    for at in 0..len {
        black_box(());
        let obstacle = here[at];
        let stops_across = obstacle | far_left[at] | left[at] | right[at] | far_right[at];
        let stops_down = obstacle | far_up[at] | up[at] | down[at] | far_down[at];
        in_row = in_row & !obstacle | before[at][1].get() & stops_across;
        let in_column = above[at][1].get() & !obstacle | before[at][0].get() & stops_down;
        own[at][0].set(in_row);
        own[at][1].set(in_column);
    }
    for at in (0..len).rev() {
        black_box(());
        in_row = in_row & !here[at] | own[at][0].get();
        let in_column = below[at][1].get() & !here[at] | own[at][1].get();
        own[at][0].set(in_row);
        // One store of both planes would straddle two cache lines.
        black_box(());
        own[at][1].set(in_column);
    }
}
