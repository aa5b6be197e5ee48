//! The marbles kernel, for boards whose interior fits 8x8.
//!
//! It takes a whole block in three steps, none of which branches on a board: `layout` turns the
//! walls into tables, `bound` works out where red can still win from, and `frontier` moves every
//! board's states a level at a time. `docs/kernels.md` draws why each pruning rule is sound.

mod bound;
mod frontier;
mod layout;
mod tilt;

use bound::Bound;
use frontier::Frontier;
use layout::Layouts;

use crate::board::{Answer, Block, Grid};
use crate::simd::Vector;

/// One value for each board of a block, so that a byte indexes it with no check.
type PerBoard<T> = [T; Block::CAPACITY];

pub(super) struct MarblesKernel {
    /// Where each added board lies in its block.
    indices: Vec<u8>,
    layouts: Box<Layouts>,
    bound: Box<Bound>,
    frontier: Frontier,
}

impl MarblesKernel {
    /// The most moves that it looks ahead. With no visited table, deeper frontiers would swell.
    pub const HORIZON: u32 = 10;

    pub fn new() -> MarblesKernel {
        MarblesKernel {
            indices: Vec::with_capacity(Block::CAPACITY),
            layouts: Box::new(Layouts::new()),
            bound: Box::new(Bound::new()),
            frontier: Frontier::new(),
        }
    }

    #[inline(always)]
    pub fn takes(grid: Grid<'_>) -> bool {
        grid.rows() <= 10 && grid.cols() <= 10
    }

    #[inline(always)]
    pub fn add(&mut self, index: usize, grid: Grid<'_>) {
        let board = self.indices.len() as u8;
        self.indices.push(index as u8);
        self.layouts.add(board, grid);
        self.frontier.seed(board, grid.start());
    }

    /// Solves the boards added since the last call, and gives each one's index and answer.
    #[inline(always)]
    pub fn solve<V: Vector>(&mut self, horizon: u32) -> impl Iterator<Item = (usize, Answer)> {
        let count = self.indices.len();
        if count > 0 {
            self.layouts.finish(count);
            self.bound.compute(&self.layouts, count, horizon as usize - 1);
            self.frontier.search::<V>(&self.layouts, &self.bound, count, horizon as u8);
        }
        self.indices.drain(..).map(usize::from).zip(self.frontier.answers())
    }
}
