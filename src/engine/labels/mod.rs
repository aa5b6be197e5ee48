//! The passes that label solved boards: their best first moves, and the grades of guesses.
//!
//! Both come down to one question: from this later position, is there still a win in the moves
//! that are left? The questions of a whole block go back to the engine as blocks of boards, each
//! searched no deeper than it needs.

mod best_moves;
mod grade;
mod questions;
#[cfg(test)]
mod tests;

use crate::board::{Move, Position};
use crate::simd::Simd;
use grade::Replay;
use questions::Questions;

/// The scratch of both passes.
pub(crate) struct Labeller {
    simd: Simd,
    questions: Questions,
    moves: Vec<Move>,
    replays: Vec<Replay>,
    /// Where each replay's moves lead.
    positions: Vec<Position>,
}

impl Labeller {
    pub fn new(simd: Simd) -> Labeller {
        let questions = Questions::default();
        Labeller { simd, questions, moves: Vec::new(), replays: Vec::new(), positions: Vec::new() }
    }
}
