//! One engine on the clock, with an instance for each thread.

use std::time::Duration;
use std::{panic, thread};

use crate::board::{Answer, Block, Limit};
use crate::engine::{Effort, Engine, EngineSpec};
use crate::os::thread_time;
use crate::simd::Simd;

pub(super) struct TimedEngine {
    instances: Vec<Instance>,
    limit: Limit,
}

struct Instance {
    engine: Box<dyn Engine>,
    /// Of the blocks that it solved last.
    answers: Vec<Answer>,
}

impl TimedEngine {
    pub fn new(spec: &EngineSpec, simd: Simd, threads: usize, limit: Limit) -> TimedEngine {
        let instance = |_| Instance { engine: (spec.build)(simd), answers: Vec::new() };
        TimedEngine { instances: (0..threads).map(instance).collect(), limit }
    }

    /// Solves the blocks `passes` times. Gives the CPU time of the thread that took longest, which
    /// is the time by the clock if nothing else runs.
    pub fn solve(&mut self, blocks: &[Block], passes: u32) -> Duration {
        let (limit, per_thread) = (self.limit, blocks.len().div_ceil(self.instances.len()));
        let (first, others) = self.instances.split_first_mut().expect("a thread at least");
        let (own, rest) = blocks.split_at(per_thread);
        others.iter_mut().for_each(|other| other.answers.clear());
        thread::scope(|scope| {
            let shares = others.iter_mut().zip(rest.chunks(per_thread));
            let threads: Vec<_> = shares
                .map(|(other, share)| scope.spawn(move || other.solve(share, limit, passes)))
                .collect();
            let time = first.solve(own, limit, passes);
            let joined = threads.into_iter().map(|thread| thread.join());
            let times = joined.map(|time| time.unwrap_or_else(|panic| panic::resume_unwind(panic)));
            // No ratio may divide by zero.
            times.fold(time, Duration::max).max(Duration::from_nanos(1))
        })
    }

    /// Of the blocks that were solved last.
    pub fn answers(&self) -> impl Iterator<Item = Answer> {
        self.instances.iter().flat_map(|instance| instance.answers.iter().copied())
    }

    /// What was wrong with its encoding, if anything.
    pub fn failure(&self) -> Option<&str> {
        self.instances.iter().find_map(|instance| instance.engine.failure())
    }

    /// Of all that it has solved.
    pub fn effort(&self) -> Option<Effort> {
        self.instances.iter().try_fold(Effort::default(), |total, instance| {
            let own = instance.engine.effort()?;
            Some(Effort {
                expanded: total.expanded + own.expanded,
                state_bits: total.state_bits.max(own.state_bits),
                visited_bytes: total.visited_bytes.max(own.visited_bytes),
            })
        })
    }
}

impl Instance {
    fn solve(&mut self, blocks: &[Block], limit: Limit, passes: u32) -> Duration {
        self.answers.resize(blocks.iter().map(Block::len).sum(), Answer::NO_WIN);
        let started = thread_time();
        for _ in 0..passes {
            let mut first = 0;
            for block in blocks {
                self.engine.solve(block, limit, &mut self.answers[first..first + block.len()]);
                first += block.len();
            }
        }
        thread_time().saturating_sub(started)
    }
}
