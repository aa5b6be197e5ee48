//! A worker's scratch space for solving boards that it has made.

use crate::board::{Answer, Block, Limit};
use crate::engine::{Auto, Engine};
use crate::system::Simd;

pub(crate) struct Trials {
    pub block: Block,
    /// The answers that the last call of `solve` found.
    pub answers: Vec<Answer>,
    engine: Auto,
}

impl Trials {
    pub fn new(simd: Simd) -> Trials {
        Trials { block: Block::new(), answers: Vec::new(), engine: Auto::new(simd) }
    }

    pub fn solve(&mut self, limit: Limit) {
        self.answers.resize(self.block.len(), Answer::NO_WIN);
        self.engine.solve(&self.block, limit, &mut self.answers, None);
    }
}
