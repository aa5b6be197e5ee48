//! The general search: breadth first over packed states, for any board of either puzzle.
//!
//! ```text
//! mark the start as visited, and queue it
//! for moves in 1..=limit:
//!     for each state in the queue, which holds one level:         expand
//!         decode it, and make each move
//!     if one of those moves won, the answer is `moves`
//!     for each position that they led to:                         enqueue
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
//! The search gives only the number of moves, and no path.

mod breadth_first;
pub(crate) mod encoding;
pub(crate) mod queue;
pub(crate) mod visited;

pub(crate) use breadth_first::Effort;

use super::moves::{CoinMoves, MarbleMoves};
use crate::board::{Answer, Grid, Limit, Puzzle};
use crate::system::{Simd, with_cpu_features};
use breadth_first::BreadthFirst;
use encoding::Encoding;
use queue::Queue;
use visited::Visited;

/// Picks the moves of each board's puzzle, and leaves the rest to [`BreadthFirst`].
#[derive(Default)]
pub(super) struct GeneralSearch<E, V, Q> {
    marble_moves: MarbleMoves,
    search: BreadthFirst<E, V, Q>,
}

impl<E: Encoding, V: Visited, Q: Queue> GeneralSearch<E, V, Q> {
    /// Solves the boards only to count the work, which would slow a timed search.
    pub fn count(simd: Simd, grids: &mut dyn Iterator<Item = Grid<'_>>, limit: Limit) -> Effort {
        let mut own = Self::default();
        own.search.effort = Some(Effort { touched_bytes: Some(0), ..Effort::default() });
        grids.for_each(|grid| _ = own.answer(simd, grid, limit));
        own.search.effort.unwrap_or_default()
    }

    #[inline(never)]
    pub fn answer(&mut self, simd: Simd, grid: Grid<'_>, limit: Limit) -> Answer {
        match grid.puzzle() {
            Puzzle::Marbles => {
                let moves = load_marble_moves(simd, &mut self.marble_moves, grid);
                with_cpu_features!(simd, self.search.answer(moves, grid, limit))
            }
            Puzzle::Coins => {
                with_cpu_features!(simd, self.search.answer(&CoinMoves(grid), grid, limit))
            }
        }
    }
}

/// Loading a board takes much code and needs none of the parts, so all instances share this copy.
#[inline(never)]
fn load_marble_moves<'a>(
    simd: Simd,
    moves: &'a mut MarbleMoves,
    grid: Grid<'_>,
) -> &'a MarbleMoves {
    with_cpu_features!(simd, moves.load(grid))
}
