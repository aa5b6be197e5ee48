//! The general search: breadth first over packed states, for any board of either puzzle.
//!
//! ```text
//! mark the start as visited, and queue it
//! for moves in 1..=limit:
//!     for each state in the queue, which holds one level:         expand
//!         decode it, and make each move
//!     if one of those moves won, the answer is `moves`
//!     for each position that they led to:                         sift
//!         encode it, and if it was not visited, mark it and queue it
//!     if the queue is empty, there is no win
//! ```
//! It is made of three parts, each a trait with a folder of its own:
//! ```text
//!   +-------+  state  +----------+  position   the puzzle's  positions  +----------+
//!   | Queue | ------> | Encoding | ----------->   moves    -----------> | Encoding |
//!   +-------+         +----------+                                      +----------+
//!       ^                              +---------+                           |
//!       +-------- new states --------- | Visited | <------- states ----------+
//!                                      +---------+
//! ```
//! Each choice of parts is compiled on its own, so that a race of them times no indirect call.
//! The search gives only the number of moves. `trace` finds the path, when one is asked for.

mod breadth_first;
pub(crate) mod encoding;
pub(crate) mod queue;
mod trace;
pub(crate) mod visited;

pub(super) use trace::Tracer;

use super::moves::{CoinMoves, MarbleMoves};
use super::{Effort, Engine};
use crate::board::{Answer, Block, Grid, Limit, Puzzle, Texts};
use crate::system::simd::Simd;
use breadth_first::BreadthFirst;
use encoding::Encoding;
use queue::Queue;
use visited::Visited;

/// The search as an engine: it picks each board's moves, and leaves the rest to [`BreadthFirst`].
pub(super) struct Search<E, V, Q> {
    simd: Simd,
    marble_moves: MarbleMoves,
    search: BreadthFirst<E, V, Q>,
    tracer: Tracer,
}

impl<E: Encoding, V: Visited, Q: Queue> Search<E, V, Q> {
    pub fn new(simd: Simd) -> Self {
        Search {
            simd,
            marble_moves: MarbleMoves::default(),
            search: BreadthFirst::default(),
            tracer: Tracer::new(simd),
        }
    }

    fn answer(&mut self, grid: Grid<'_>, limit: Limit) -> Answer {
        match grid.puzzle() {
            Puzzle::Marbles => {
                let moves = load_marble_moves(self.simd, &mut self.marble_moves, grid);
                self.simd.with_cpu_features(
                    #[inline(always)]
                    || self.search.answer(moves, grid, limit),
                )
            }
            Puzzle::Coins => self.simd.with_cpu_features(
                #[inline(always)]
                || self.search.answer(&CoinMoves(grid), grid, limit),
            ),
        }
    }
}

/// Loading is much code and needs none of the parts, so all instances share one copy.
#[inline(never)]
fn load_marble_moves<'a>(
    simd: Simd,
    moves: &'a mut MarbleMoves,
    grid: Grid<'_>,
) -> &'a MarbleMoves {
    simd.with_cpu_features(
        #[inline(always)]
        || moves.load(grid),
    )
}

impl<E: Encoding, V: Visited, Q: Queue> Engine for Search<E, V, Q> {
    fn solve(&mut self, block: &Block, limit: Limit, answers: &mut [Answer]) {
        for (grid, answer) in block.grids().zip(answers) {
            *answer = self.answer(grid, limit);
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

    fn effort(&self) -> Option<Effort> {
        Some(self.search.effort)
    }

    fn failure(&self) -> Option<&str> {
        self.search.failure.as_deref()
    }
}
