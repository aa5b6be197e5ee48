//! Times engines on the same boards, taking turns so that noise hits them alike.

use std::time::Duration;

use super::interval::Sorted;
use super::schedule::Schedule;
use super::timed::TimedEngine;
use super::{Encoding, Visited};
use crate::board::{Block, Board, Limit};
use crate::engine::{Effort, EngineSpec};
use crate::error::{Error, Result};
use crate::simd::Simd;
use crate::text::shown;

/// A race of engines, on one thread.
#[derive(Clone, Debug)]
pub struct Race {
    pub(crate) engines: Vec<EngineSpec>,
    pub(crate) simd: Simd,
    pub(crate) threads: usize,
    baseline: Option<String>,
    limit: Limit,
    budget: Duration,
}

/// How one engine did. What does not apply to it is `None`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// Its name, as `--engine` takes it.
    pub engine: String,
    /// Its [`Encoding::NAME`].
    pub encoding: Option<&'static str>,
    /// Its [`Visited::NAME`].
    pub visited: Option<&'static str>,
    /// The vector instructions that its kernels used.
    pub simd: Option<&'static str>,
    /// How many of the boards were timed.
    pub boards: usize,
    /// The median of the repeats, in CPU time.
    pub ns_per_board: f64,
    /// The slowest repeat less the fastest, over the median.
    pub spread: f64,
    /// States taken from the queue.
    pub expanded_per_board: Option<f64>,
    /// The width of the widest state.
    pub state_bits: Option<u32>,
    /// The size of the largest visited table.
    pub visited_bytes: Option<usize>,
    /// Its time over the baseline's: the median of the repeats. The baseline's own is 1.
    pub ratio: f64,
    /// The low end of the ratio's 95% interval. If the interval holds 1, the race could not tell
    /// this engine from the baseline.
    pub ratio_low: f64,
    /// The high end of that interval.
    pub ratio_high: f64,
}

/// What one pass of every engine over the sample shows.
struct Trial {
    /// The CPU time of that pass, in which memory was touched for the first time.
    warm_up: Duration,
    /// Each engine's time for a second pass.
    times: Vec<Duration>,
    efforts: Vec<Option<Effort>>,
}

impl Race {
    /// A race of all our engines, which takes about ten seconds at most.
    pub fn new(limit: Limit) -> Race {
        Race {
            engines: EngineSpec::all(),
            simd: Simd::best(),
            threads: 1,
            baseline: None,
            limit,
            budget: Duration::from_secs(10),
        }
    }

    /// Keeps the engines whose names pass.
    #[must_use]
    pub fn only(mut self, keep: impl Fn(&str) -> bool) -> Race {
        self.engines.retain(|engine| keep(&engine.name));
        self
    }

    /// Enters an encoding with each of our visited tables.
    #[must_use]
    pub fn encoding<E: Encoding>(mut self) -> Race {
        self.engines.extend(EngineSpec::with_each_table::<E>());
        self
    }

    /// Enters a visited table with each of our encodings.
    #[must_use]
    pub fn visited<V: Visited>(mut self) -> Race {
        self.engines.extend(EngineSpec::with_each_encoding::<V>());
        self
    }

    /// Enters one encoding with one visited table.
    #[must_use]
    pub fn pairing<E: Encoding, V: Visited>(mut self) -> Race {
        self.engines.push(EngineSpec::pairing::<E, V>());
        self
    }

    /// Sets about how long the race may take. If the boards are too many, it takes a sample.
    #[must_use]
    pub fn budget(self, budget: Duration) -> Race {
        Race { budget, ..self }
    }

    /// Sets the engine that the others are compared with. One of ours that is not in the race
    /// joins it. The default is `bitset` if that is in the race, or else the first engine.
    #[must_use]
    pub fn baseline(self, engine: &str) -> Race {
        Race { baseline: Some(engine.into()), ..self }
    }

    /// Times the engines in short turns on the thread's CPU time, so that other work on the
    /// machine hardly shows in the ratios.
    ///
    /// # Errors
    /// There is no board, the baseline is unknown, an encoding has a state past its own bound, or
    /// two engines disagree on a board.
    pub fn run(&self, boards: &[Board]) -> Result<Vec<Standing>, Error> {
        if boards.is_empty() {
            return Err(Error::failed("there is no board to race on"));
        }
        let (race, baseline) = self.with_baseline()?;
        if race.engines.is_empty() { Ok(Vec::new()) } else { race.time(boards, baseline) }
    }

    /// This race with its baseline in it, and the baseline's place among the engines.
    pub(crate) fn with_baseline(&self) -> Result<(Race, usize)> {
        let (mut race, name) = (self.clone(), self.baseline.as_deref().unwrap_or("bitset"));
        let mut place = self.engines.iter().position(|engine| engine.name == name);
        if place.is_none() && self.baseline.is_some() {
            let unknown =
                || Error::usage(format!("no engine is named `{}`", shown(name.as_bytes())));
            race.engines.push(EngineSpec::named(name).ok_or_else(unknown)?);
            place = Some(self.engines.len());
        }
        Ok((race, place.unwrap_or(0)))
    }

    fn time(&self, boards: &[Board], baseline: usize) -> Result<Vec<Standing>> {
        let sample = self.sample(boards)?;
        let blocks = self.pack(&sample);
        let Trial { warm_up, times, efforts } = self.trial(&sample, &blocks)?;
        let mut schedule =
            Schedule::new(self.budget, &times, baseline, warm_up, blocks.len(), self.threads);
        let build = |engine: usize| self.build(&self.engines[engine]);
        let repeats: Vec<_> =
            (0..schedule.repeats).map(|_| schedule.repeat(&blocks, build)).collect();

        let count = sample.len() as f64;
        let standing = |(engine, (spec, effort)): (usize, (&EngineSpec, Option<Effort>))| {
            let seconds = Sorted::new(repeats.iter().map(|times| times[engine]));
            let ratios = Sorted::new(repeats.iter().map(|times| times[engine] / times[baseline]));
            let [ratio_low, ratio_high] = ratios.interval();
            Standing {
                engine: spec.name.clone(),
                encoding: spec.parts.map(|parts| parts.encoding),
                visited: spec.parts.map(|parts| parts.visited),
                simd: spec.vectorized.then(|| self.simd.name()),
                boards: sample.len(),
                ns_per_board: seconds.median() * 1e9 / count,
                spread: seconds.spread(),
                expanded_per_board: effort.map(|effort| effort.expanded as f64 / count),
                state_bits: effort.map(|effort| effort.state_bits),
                visited_bytes: effort.map(|effort| effort.visited_bytes),
                ratio: ratios.median(),
                ratio_low,
                ratio_high,
            }
        };
        Ok(self.engines.iter().zip(efforts).enumerate().map(standing).collect())
    }

    fn build(&self, spec: &EngineSpec) -> TimedEngine {
        TimedEngine::new(spec, self.simd, self.threads, self.limit)
    }

    fn build_all(&self) -> Vec<TimedEngine> {
        self.engines.iter().map(|spec| self.build(spec)).collect()
    }

    /// As many boards, evenly spaced, as all the engines together solve in a cycle's time.
    fn sample<'a>(&self, boards: &'a [Board]) -> Result<Vec<&'a Board>> {
        let spaced = |count: usize| {
            (0..count).map(|at| &boards[at * boards.len() / count]).collect::<Vec<_>>()
        };
        let (mut engines, cycle) = (self.build_all(), Schedule::cycle_time(self.budget));
        let mut count = 4;
        while count < boards.len() {
            let blocks = self.pack(&spaced(count));
            let time: Duration = solve_with_each(&mut engines, &blocks)?.iter().sum();
            if time > cycle / 2 {
                count = (count as f64 * cycle.div_duration_f64(time)) as usize;
                break;
            }
            count *= 2;
        }
        Ok(spaced(count.clamp(1, boards.len())))
    }

    fn trial(&self, sample: &[&Board], blocks: &[Block]) -> Result<Trial> {
        let mut engines = self.build_all();
        let warm_up = solve_with_each(&mut engines, blocks)?.iter().sum();
        self.compare(&engines, sample)?;
        let efforts = engines.iter().map(TimedEngine::effort).collect();
        let times = solve_with_each(&mut engines, blocks)?;
        Ok(Trial { warm_up, times, efforts })
    }

    /// In blocks, at least one for each thread.
    fn pack(&self, boards: &[&Board]) -> Vec<Block> {
        boards
            .chunks(boards.len().div_ceil(self.threads).min(Block::CAPACITY))
            .map(Block::of)
            .collect()
    }

    fn compare(&self, engines: &[TimedEngine], boards: &[&Board]) -> Result<()> {
        for (spec, engine) in self.engines.iter().zip(engines) {
            let mut answers = engines[0].answers().zip(engine.answers()).zip(boards);
            if let Some(((one, other), board)) = answers.find(|((one, other), _)| one != other) {
                let [one, other] = [one, other].map(|answer| answer.moves().map_or(-1, i64::from));
                let (first, second) = (&self.engines[0].name, &spec.name);
                let board = board.to_string();
                return Err(Error::failed(format!(
                    "the engines disagree: {first} says {one}, and {second} says {other}, on\n{}",
                    board.trim_end()
                )));
            }
        }
        Ok(())
    }
}

/// Each engine's time for one pass.
fn solve_with_each(engines: &mut [TimedEngine], blocks: &[Block]) -> Result<Vec<Duration>> {
    let solve = |engine: &mut TimedEngine| {
        let time = engine.solve(blocks, 1);
        engine.failure().map_or(Ok(time), |failure| Err(Error::failed(failure)))
    };
    engines.iter_mut().map(solve).collect()
}
