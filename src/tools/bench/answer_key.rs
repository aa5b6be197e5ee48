//! The boards of a race with their right answers, which are worked out as they are first needed.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::board::{Answer, Block, Boards, Grid, Limit};
use crate::engine::EngineSpec;
use crate::system::{Monitor, Result, Simd};

/// Engines go round and round the boards, so an index past the last one wraps to the first.
pub(super) struct AnswerKey {
    pub boards: Boards,
    pub limit: Limit,
    /// Each board's answer, and whether the plain rules gave it.
    right: Vec<Option<(Answer, bool)>>,
    /// How much longer the plain rules may take. They are many times slower than the engines, so
    /// after that `auto` gives the answers.
    time_for_rules: Duration,
}

impl AnswerKey {
    pub fn new(boards: Boards, limit: Limit, time_for_rules: Duration) -> AnswerKey {
        AnswerKey { right: vec![None; boards.len()], boards, limit, time_for_rules }
    }

    pub fn grid(&self, index: usize) -> Grid<'_> {
        self.boards.grid(index % self.right.len())
    }

    /// Returns a board's answer, and whether the plain rules gave it.
    pub fn answer(&self, index: usize) -> (Answer, bool) {
        self.right[index % self.right.len()].expect("`work_out` comes first")
    }

    /// Finds the answers that these boards still lack.
    pub fn work_out(&mut self, indices: Range<usize>, monitor: &Monitor) -> Result<()> {
        let mut block = Block::new();
        let mut rules = (EngineSpec::textbook().build)(Simd::Off);
        let mut auto = (EngineSpec::auto().build)(Simd::best());
        for index in indices.map(|index| index % self.boards.len()) {
            if self.right[index].is_some() {
                continue;
            }
            monitor.check()?;
            block.clear();
            block.push(self.boards.grid(index));
            let by_rules = !self.time_for_rules.is_zero();
            let engine = if by_rules { &mut rules } else { &mut auto };

            let started = Instant::now();
            let answers = engine.answers(&block, self.limit);
            self.time_for_rules = self.time_for_rules.saturating_sub(started.elapsed());
            self.right[index] = Some((answers[0], by_rules));
        }
        Ok(())
    }
}
