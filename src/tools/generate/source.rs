//! Fills blocks with the boards of a stream: as they are drawn, drawn anew until their answers
//! fit, or climbed.

use std::ops::Range;

use super::random::Random;
use super::{GeneratorOptions, Wanted, climb};
use crate::board::{Answer, Block, Limit};
use crate::engine::{Engine, EngineSpec};
use crate::system::error::{Error, Result};
use crate::system::progress::Monitor;
use crate::system::simd::Simd;
use crate::system::text::counted;

/// A worker's scratch.
#[derive(Default)]
pub(crate) struct BoardSource {
    streams: Vec<Random>,
    /// Made only when boards must be solved.
    trials: Option<Trials>,
}

/// Boards that are tried for their answers.
pub(crate) struct Trials {
    pub block: Block,
    engine: Box<dyn Engine>,
    answers: [Answer; Block::CAPACITY],
}

impl Trials {
    pub fn new(simd: Simd) -> Trials {
        let engine = (EngineSpec::auto().build)(simd);
        Trials { block: Block::new(), engine, answers: [Answer::NO_WIN; Block::CAPACITY] }
    }

    pub fn solve(&mut self, limit: Limit) -> &[Answer] {
        self.engine.solve(&self.block, limit, &mut self.answers[..self.block.len()]);
        self.answers()
    }

    /// Those of the last `solve`.
    pub fn answers(&self) -> &[Answer] {
        &self.answers[..self.block.len()]
    }
}

impl BoardSource {
    /// Adds the boards of these indices to the block, which must have room for them. On an error,
    /// it has those before the one that failed.
    pub fn fill(
        &mut self,
        options: &GeneratorOptions,
        mut indices: Range<u64>,
        block: &mut Block,
        monitor: &Monitor,
    ) -> Result<()> {
        monitor.check()?;
        let BoardSource { streams, trials } = self;
        let Some(wanted) = &options.wanted else {
            let seed = options.seed();
            streams.clear();
            streams.extend(indices.map(|index| Random::new(seed, index)));
            options.draw_each(streams, block);
            return Ok(());
        };
        let trials = trials.get_or_insert_with(|| Trials::new(Simd::best()));
        if options.climbs {
            return climb::fill(options, indices, trials, block, monitor);
        }
        indices.try_for_each(|index| {
            let found = draw_until(options, wanted, index, streams, trials, monitor)?;
            block.push(trials.block.grid(found));
            Ok(())
        })
    }
}

/// Tries draws in ever larger blocks. Gives the place among the trials of the first that fits.
fn draw_until(
    options: &GeneratorOptions,
    wanted: &Wanted,
    index: u64,
    streams: &mut Vec<Random>,
    trials: &mut Trials,
    monitor: &Monitor,
) -> Result<usize> {
    let (limit, fitting) = match wanted {
        Wanted::Moves(moves) => {
            (Limit::moves(*moves.end()), (*moves.start()).max(1)..=*moves.end())
        }
        Wanted::Unsolvable => (Limit::NONE, 0..=0),
    };
    let mut random = Random::new(options.seed(), index);
    let mut drawn = 0;
    while drawn < options.max_draws() {
        monitor.check()?;
        let count = drawn.clamp(4, options.block_size()).min(options.max_draws() - drawn);
        streams.resize(count as usize, random.clone());
        options.split(&mut random, streams);
        trials.block.clear();
        options.draw_each(streams, &mut trials.block);
        let fits = |answer: &Answer| fitting.contains(&answer.0.into());
        if let Some(found) = trials.solve(limit).iter().position(fits) {
            return Ok(found);
        }
        drawn += count;
    }
    Err(Error::failed(format!(
        "board {index}: none of {} had that answer; try other walls or another size, a climb, or \
         `tiltmill mine`, which searches for hard boards",
        counted(drawn, "draw"),
    )))
}
