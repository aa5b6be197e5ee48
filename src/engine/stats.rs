//! The pass that counts boards' states and shortest solutions.

use super::coins::CoinsKernel;
use super::marbles::{FirstKernel, MarblesKernel};
use crate::board::{Block, Limit, Stats};
use crate::system::Simd;

pub(crate) struct Counter {
    marbles: MarblesKernel,
    coins: CoinsKernel,
}

impl Counter {
    pub fn new(simd: Simd) -> Counter {
        Counter {
            marbles: MarblesKernel::new(simd, FirstKernel::Small),
            coins: CoinsKernel::new(simd),
        }
    }

    /// Adds the statistics of each board in the block to `stats`.
    pub fn count(&mut self, block: &Block, limit: Limit, stats: &mut Vec<Stats>) {
        let mut marbles = [None; Block::CAPACITY];
        self.marbles.count(block, limit.depth(), &mut marbles);
        for (grid, marbles) in block.grids().zip(marbles) {
            stats.push(marbles.unwrap_or_else(|| self.coins.stats(grid, limit.depth())));
        }
    }
}
