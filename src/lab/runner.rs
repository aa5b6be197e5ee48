//! One engine in a race, with an instance for each thread.

use std::time::{Duration, Instant};

use crate::board::{Answer, Block, Limit};
use crate::engine::{Effort, Engine, EngineSpec};
use crate::simd::Simd;

pub(super) struct Runner {
    /// Each with the answers of its share of the blocks.
    lanes: Vec<(Box<dyn Engine>, Vec<Answer>)>,
    limit: Limit,
    solved: u64,
}

impl Runner {
    pub fn new(spec: &EngineSpec, simd: Simd, threads: usize, limit: Limit) -> Runner {
        Runner {
            lanes: (0..threads).map(|_| ((spec.build)(simd), Vec::new())).collect(),
            limit,
            solved: 0,
        }
    }

    /// Solves all the blocks `passes` times.
    pub fn lap(&mut self, blocks: &[Block], passes: u32) -> Duration {
        let limit = self.limit;
        let run = |(engine, answers): &mut (Box<dyn Engine>, Vec<Answer>), share: &[Block]| {
            answers.resize(share.iter().map(Block::len).sum(), Answer::NO_WIN);
            for _ in 0..passes {
                let mut first = 0;
                for block in share {
                    engine.solve(block, limit, &mut answers[first..first + block.len()]);
                    first += block.len();
                }
            }
        };
        let shares = blocks.chunks(blocks.len().div_ceil(self.lanes.len()));
        let started = Instant::now();
        match &mut self.lanes[..] {
            [only] => run(only, blocks),
            lanes => std::thread::scope(|scope| {
                lanes
                    .iter_mut()
                    .zip(shares)
                    .for_each(|(lane, share)| _ = scope.spawn(|| run(lane, share)));
            }),
        }
        let time = started.elapsed();
        self.solved += u64::from(passes) * blocks.iter().map(Block::len).sum::<usize>() as u64;
        time
    }

    pub fn answers(&self) -> impl Iterator<Item = Answer> {
        self.lanes.iter().flat_map(|(_, answers)| answers.iter().copied())
    }

    /// Boards solved in all laps.
    pub fn solved(&self) -> u64 {
        self.solved
    }

    /// Of all laps.
    pub fn effort(&self) -> Option<Effort> {
        self.lanes.iter().try_fold(Effort::default(), |total, (engine, _)| {
            let lane = engine.effort()?;
            Some(Effort {
                expanded: total.expanded + lane.expanded,
                state_bits: total.state_bits.max(lane.state_bits),
                visited_bytes: total.visited_bytes.max(lane.visited_bytes),
            })
        })
    }
}
