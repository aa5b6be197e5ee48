//! Makes an engine of a solver that takes one board at a time and gives only its answer.

use super::Engine;
use crate::board::{Answer, Block, Grid, Limit, Texts};

/// A whole solver, to enter in a [`Race`](crate::tools::bench::Race).
///
/// It must handle the race's puzzle at every size up to 64x64. One value solves board after board,
/// so it may keep its memory.
pub trait Solve: Default + Send + 'static {
    /// The engine's name.
    const NAME: &'static str;

    /// Returns the fewest moves that win, or `None` if no win is within the limit.
    fn solve(&mut self, grid: Grid<'_>, limit: Limit) -> Option<u32>;
}

/// Converts what [`Solve::solve`] returns. No board is won in no moves, and `Answer(0)` would mean
/// that there is no win.
pub(super) fn as_answer(moves: Option<u32>) -> Answer {
    match moves {
        Some(0) => Answer::INVALID,
        moves => moves.map_or(Answer::NO_WIN, Answer),
    }
}

/// A function of one board is an engine that gives no paths.
impl<F: FnMut(Grid<'_>, Limit) -> Answer + Send> Engine for F {
    fn solve(
        &mut self,
        block: &Block,
        limit: Limit,
        answers: &mut [Answer],
        _: Option<&mut Texts>,
    ) {
        for (grid, answer) in block.grids().zip(answers) {
            *answer = self(grid, limit);
        }
    }
}
