//! The passes that label solved boards: their best first moves, the value of each move, and the
//! grades of guesses.
//!
//! All come down to one question: from this later position, what is the answer within the moves
//! that are left? The `queries` of a whole block go back to the engine as blocks of boards, each
//! searched no deeper than it needs.

mod grade;
mod move_values;
mod queries;
#[cfg(test)]
mod tests;

use crate::board::{Move, Position};
use crate::system::Simd;
use grade::Replay;
use queries::Queries;

/// The scratch of the passes.
#[derive(Default)]
pub(crate) struct Labeller {
    simd: Simd,
    queries: Queries,
    /// The guess that is being replayed.
    moves: Vec<Move>,
    replays: Vec<Replay>,
    /// The positions that each replay's moves lead to.
    positions: Vec<Position>,
}

impl Labeller {
    pub fn new(simd: Simd) -> Labeller {
        Labeller { simd, ..Labeller::default() }
    }
}
