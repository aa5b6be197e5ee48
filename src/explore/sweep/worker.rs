//! One thread's share of a sweep: a block is drawn, solved and counted while it is in the cache.

use std::ops::Range;

use super::hardest::Hardest;
use crate::board::{Answer, Block, Board, Limit};
use crate::engine::{Engine, EngineSpec};
use crate::error::Result;
use crate::explore::{BoardSource, GeneratorOptions, stretches};
use crate::parallel::Monitor;
use crate::simd::Simd;

pub(super) struct Worker {
    source: BoardSource,
    engine: Box<dyn Engine>,
    block: Block,
}

impl Worker {
    pub fn new() -> Worker {
        let engine = (EngineSpec::auto().build)(Simd::best());
        Worker { source: BoardSource::default(), engine, block: Block::new() }
    }

    /// How many of these boards have each number of moves. Those with no win count under 0.
    pub fn count(
        &mut self,
        options: &GeneratorOptions,
        indices: Range<u64>,
        limit: Limit,
        hardest: &mut Hardest,
        monitor: &Monitor,
    ) -> Result<Vec<u64>> {
        let (mut counts, mut answers) = (Vec::new(), [Answer::NO_WIN; Block::CAPACITY]);
        for indices in stretches(indices, options.block_size()) {
            self.block.clear();
            self.source.fill(options, indices, &mut self.block, monitor)?;
            let answers = &mut answers[..self.block.len()];
            self.engine.solve(&self.block, limit, answers);

            let longest = answers.iter().map(|answer| answer.0).max().unwrap_or(0);
            counts.resize(counts.len().max(longest as usize + 1), 0);
            answers.iter().for_each(|answer| counts[answer.0 as usize] += 1);
            if longest > hardest.bar() {
                for (grid, answer) in self.block.grids().zip(answers) {
                    hardest.offer(answer.0, || Board::from_grid(grid));
                }
            }
        }
        Ok(counts)
    }
}
