//! What every other part shares: boards, the rules, and outcomes.
//!
//! An [`UnpackedBoard`] is a board being made. A [`Block`] holds the packed boards that an engine
//! takes at once, [`Boards`] holds any number, and a [`Board`] owns one. A [`Grid`] is the borrowed
//! view of any of them. `rules` states the rules plainly, and `step` makes one move fast.

mod block;
mod boards;
mod canonical;
pub(crate) mod cells;
mod grid;
mod judge;
mod move_set;
mod outcome;
mod owned;
pub(crate) mod packed;
mod puzzle;
pub(crate) mod rules;
mod step;
pub(crate) mod symmetry;
mod text;
mod texts;
mod unpacked;

pub(crate) use block::Block;
pub(crate) use boards::Part;
pub use boards::{Boards, BoardsIter};
pub(crate) use canonical::write_canonical;
pub use grid::Grid;
pub(crate) use grid::{BoardInfo, low_bits, set_bits};
pub(crate) use judge::Judge;
pub(crate) use move_set::MoveSet;
pub(crate) use outcome::Answer;
pub use outcome::{Limit, Outcome, Stats};
pub use owned::Board;
pub use puzzle::{Cell, Move, Position, Puzzle};
pub(crate) use puzzle::{from_word, to_word};
pub use step::GameState;
pub(crate) use step::{push_coins, step};
pub(crate) use texts::Texts;
pub(crate) use unpacked::UnpackedBoard;

/// The most cells along a side: a row of walls fits one `u64`.
pub(crate) const MAX_SIDE: usize = 64;
