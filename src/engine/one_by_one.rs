//! Makes an engine of a solver that takes one board at a time and gives only its answer.

use super::Engine;
use super::search::Tracer;
use crate::board::{Answer, Block, Grid, Limit, Texts};
use crate::system::simd::Simd;

/// A whole solver, to enter in a [`Race`](crate::tools::bench::Race).
///
/// It must take the race's puzzle at every size up to 64x64. One value solves board after board,
/// so it may keep its memory.
pub trait Solve: Default + Send + 'static {
    /// The engine's name.
    const NAME: &'static str;

    /// The fewest moves that win, or `None` if no win is within the limit.
    fn solve(&mut self, grid: Grid<'_>, limit: Limit) -> Option<u32>;
}

pub(super) struct OneByOne<S> {
    solver: S,
    tracer: Tracer,
}

impl<S: Solve> OneByOne<S> {
    pub fn new(simd: Simd) -> Self {
        OneByOne { solver: S::default(), tracer: Tracer::new(simd) }
    }
}

impl<S: Solve> Engine for OneByOne<S> {
    fn solve(&mut self, block: &Block, limit: Limit, answers: &mut [Answer]) {
        for (grid, answer) in block.grids().zip(answers) {
            *answer = match self.solver.solve(grid, limit) {
                None => Answer::NO_WIN,
                // No board is won in no moves, and as an `Answer` 0 would pass for no win.
                Some(0) => Answer::INVALID,
                Some(moves) => Answer(moves),
            };
        }
    }

    fn solve_with_paths(
        &mut self,
        block: &Block,
        limit: Limit,
        answers: &mut [Answer],
        paths: &mut Texts,
    ) {
        self.solve(block, limit, answers);
        self.tracer.add_paths(block, answers, paths);
    }
}
