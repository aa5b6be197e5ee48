//! The backward search: from one layout's wins to the answer of every placement on it.
//!
//! A layout is an [`UnpackedBoard`] of which only the walls, and the hole if it has one, count.

pub(crate) mod all_holes;
mod coins;
mod marbles;

pub(crate) use coins::CoinsSearch;
pub(crate) use marbles::MarblesSearch;

use crate::board::{Position, Puzzle, UnpackedBoard};

pub(crate) trait BackwardSearch: Send {
    /// Searches a layout, and gives its longest answer with a placement that has it.
    fn hardest(&mut self, layout: &UnpackedBoard) -> Option<(u32, Position)>;

    /// The same, with the pieces put in their places.
    fn hardest_board(&mut self, mut layout: UnpackedBoard) -> Option<(u32, UnpackedBoard)> {
        let (moves, placement) = self.hardest(&layout)?;
        layout.pieces[..2].copy_from_slice(&placement);
        Some((moves, layout))
    }
}

pub(crate) fn backward_search(puzzle: Puzzle) -> Box<dyn BackwardSearch> {
    match puzzle {
        Puzzle::Marbles => Box::<MarblesSearch>::default(),
        Puzzle::Coins => Box::<CoinsSearch>::default(),
    }
}

/// The distance of what can never win.
const NEVER: u32 = u32::MAX;
