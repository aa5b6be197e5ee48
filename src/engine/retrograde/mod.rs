//! Retrograde analysis: searches backward from the wins, and so answers every placement at once.
//!
//! A *layout* is an [`UnpackedBoard`] of which only the walls and any hole count. A *placement*
//! is where the two marbles or coins stand on it.

pub(crate) mod all_holes;
mod coins;
mod marbles;
#[cfg(test)]
mod tests;

pub(crate) use coins::CoinsSearch;
pub(crate) use marbles::MarblesSearch;

use crate::board::{Puzzle, UnpackedBoard};

pub(crate) trait BackwardSearch: Send {
    /// Moves the first two pieces to where the layout's answer is longest, and returns that answer.
    /// Returns `None` if no placement can be won.
    fn place_hardest(&mut self, layout: &mut UnpackedBoard) -> Option<u32>;
}

pub(crate) fn backward_search(puzzle: Puzzle) -> Box<dyn BackwardSearch> {
    match puzzle {
        Puzzle::Marbles => Box::<MarblesSearch>::default(),
        Puzzle::Coins => Box::<CoinsSearch>::default(),
    }
}

/// Stands for the moves of a position that can never be won.
const NEVER: u32 = u32::MAX;
