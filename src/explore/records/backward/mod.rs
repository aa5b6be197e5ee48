//! The backward search: from one layout's wins to the answer of every placement on it.
//!
//! A layout is an [`UnpackedBoard`] of which only the walls, and the hole if it has one, count.

mod coins;
mod marbles;

use crate::board::{Position, Puzzle, UnpackedBoard};

pub(super) trait BackwardSearch: Send {
    /// Searches a layout, and gives its longest answer with a placement that has it.
    fn hardest(&mut self, layout: &UnpackedBoard) -> Option<(u32, Position)>;

    /// Adds `weight` for each placement on the layout searched last: at its answer, or at 0 if
    /// it has none. `boards` is longer than the longest answer.
    fn count(&self, weight: u64, boards: &mut [u64]);
}

pub(super) fn backward_search(puzzle: Puzzle) -> Box<dyn BackwardSearch> {
    match puzzle {
        Puzzle::Marbles => Box::<marbles::MarblesSearch>::default(),
        Puzzle::Coins => Box::<coins::CoinsSearch>::default(),
    }
}

/// The distance of what can never win.
const NEVER: u32 = u32::MAX;
