//! Ways to pack a position into an integer. `docs/encodings.md` draws them.

mod cells;
mod dense;
mod floor;
mod packed;
mod unordered;

pub(crate) use cells::CellNumbers;
pub(crate) use dense::Dense;
pub(crate) use packed::Packed;
pub(crate) use unordered::Unordered;

use crate::board::{Grid, Position};

/// A numbering of the positions on one board at a time.
///
/// It must handle both puzzles at every size. The pieces are never on a wall or in the hole, and
/// coins may share a cell. Two positions may have one state only if the same moves win from both,
/// as when two coins trade places.
pub trait Encoding: Default + Send + 'static {
    /// The first part of an engine's name, before the `/`.
    const NAME: &'static str;

    /// Prepares for a new board, and returns a number above all its states: 2<sup>31</sup> at most.
    fn prepare(&mut self, grid: Grid<'_>) -> u32;

    /// Returns the state of a position.
    fn encode(&self, position: Position) -> u32;

    /// Returns a position that has this state.
    fn decode(&self, state: u32) -> Position;
}
