//! Times engines on the same boards, taking turns so that noise hits them alike.

use std::time::Duration;

use super::runner::Runner;
use super::{Encoding, Visited};
use crate::board::{Block, Board, Limit};
use crate::engine::EngineSpec;
use crate::engine::encoding::pairings_with;
use crate::error::{Error, Result};
use crate::simd::Simd;

/// A race of engines, on one thread.
#[derive(Clone, Debug)]
pub struct Race {
    pub(crate) engines: Vec<EngineSpec>,
    pub(crate) simd: Simd,
    pub(crate) threads: usize,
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
    /// The median of the repeats.
    pub ns_per_board: f64,
    /// The slowest repeat less the fastest, over the median.
    pub spread: f64,
    /// States taken from the queue.
    pub expanded_per_board: Option<f64>,
    /// The width of the widest state.
    pub state_bits: Option<u32>,
    /// The size of the largest visited table.
    pub visited_bytes: Option<usize>,
}

const REPEATS: usize = 5;

impl Race {
    /// A race of all our engines, which takes about ten seconds at most.
    pub fn new(limit: Limit) -> Race {
        Race {
            engines: EngineSpec::all(),
            simd: Simd::best(),
            threads: 1,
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
        self.engines.extend(EngineSpec::pairings::<E>());
        self
    }

    /// Enters a visited table with each of our encodings.
    #[must_use]
    pub fn visited<V: Visited>(mut self) -> Race {
        self.engines.extend(pairings_with::<V>());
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

    /// Warms every engine up, then times them in turn, five times over.
    ///
    /// # Errors
    /// There is no board, or two engines disagree on one.
    pub fn run(&self, boards: &[Board]) -> Result<Vec<Standing>, Error> {
        if boards.is_empty() {
            return Err(Error::failed("there is no board to race on"));
        }
        let round = self.budget / (REPEATS as u32 + 2);
        let sample = self.sample(boards, round);
        let blocks = self.pack(&sample);
        let mut runners = self.runners();

        // A lap too short for the clock goes over the boards several times.
        let least_lap = (round / runners.len().max(1) as u32).min(Duration::from_millis(20));
        let mut passes = Vec::new();
        for runner in &mut runners {
            let warm_up = runner.lap(&blocks, 1).max(Duration::from_nanos(100));
            passes.push(least_lap.div_duration_f64(warm_up).ceil().max(1.0) as u32);
        }
        self.compare(&runners, &sample)?;

        let mut times = vec![[0.0; REPEATS]; runners.len()];
        for repeat in 0..REPEATS {
            for ((runner, times), &passes) in runners.iter_mut().zip(&mut times).zip(&passes) {
                let solved = f64::from(passes) * sample.len() as f64;
                times[repeat] = runner.lap(&blocks, passes).as_secs_f64() * 1e9 / solved;
            }
        }
        let entries = self.engines.iter().zip(&runners).zip(times);
        Ok(entries
            .map(|((spec, runner), times)| self.standing(spec, runner, times, sample.len()))
            .collect())
    }

    fn runners(&self) -> Vec<Runner> {
        let runner = |spec| Runner::new(spec, self.simd, self.threads, self.limit);
        self.engines.iter().map(runner).collect()
    }

    /// As many boards, evenly spaced, as all the engines together solve in one round's time.
    fn sample<'a>(&self, boards: &'a [Board], round: Duration) -> Vec<&'a Board> {
        let spaced = |count: usize| {
            (0..count).map(|at| &boards[at * boards.len() / count]).collect::<Vec<_>>()
        };
        let mut runners = self.runners();
        let mut count = 4;
        while count < boards.len() {
            let blocks = self.pack(&spaced(count));
            let time: Duration = runners.iter_mut().map(|runner| runner.lap(&blocks, 1)).sum();
            if time > round / 4 {
                count = (count as f64 * round.div_duration_f64(time)) as usize;
                break;
            }
            count *= 2;
        }
        spaced(count.clamp(1, boards.len()))
    }

    /// In blocks, at least one for each thread.
    fn pack(&self, boards: &[&Board]) -> Vec<Block> {
        boards
            .chunks(boards.len().div_ceil(self.threads).min(Block::CAPACITY))
            .map(Block::of)
            .collect()
    }

    fn compare(&self, runners: &[Runner], boards: &[&Board]) -> Result<()> {
        for (spec, runner) in self.engines.iter().zip(runners) {
            let mut answers = runners[0].answers().zip(runner.answers()).zip(boards);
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

    fn standing(
        &self,
        spec: &EngineSpec,
        runner: &Runner,
        mut times: [f64; REPEATS],
        boards: usize,
    ) -> Standing {
        times.sort_by(f64::total_cmp);
        let (median, effort) = (times[REPEATS / 2], runner.effort());
        Standing {
            engine: spec.name.clone(),
            encoding: spec.parts.map(|[encoding, _]| encoding),
            visited: spec.parts.map(|[_, visited]| visited),
            simd: spec.vectorized.then(|| self.simd.name()),
            boards,
            ns_per_board: median,
            spread: (times[REPEATS - 1] - times[0]) / median,
            expanded_per_board: effort
                .map(|effort| effort.expanded as f64 / runner.solved() as f64),
            state_bits: effort.map(|effort| effort.state_bits),
            visited_bytes: effort.map(|effort| effort.visited_bytes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Says that it has seen every state.
    #[derive(Default)]
    struct Jaded;

    impl Visited for Jaded {
        const NAME: &'static str = "jaded";
        fn prepare(&mut self, _: u32) {}
        fn insert(&mut self, _: u32) -> bool {
            false
        }
        fn clear(&mut self) {}
        fn bytes(&self) -> usize {
            0
        }
    }

    fn race() -> Race {
        Race::new(Limit::JUDGE).only(|name| name == "bitset").budget(Duration::from_millis(5))
    }

    #[test]
    fn a_wrong_engine_fails_the_race() {
        let boards = Board::parse_all("1 6\n.o#o..\n").unwrap();
        let error = race().visited::<Jaded>().run(&boards).unwrap_err().to_string();
        assert_eq!(
            error,
            "the engines disagree: bitset says 2, and packed/jaded says -1, on\n1 6\n.o#o.."
        );
    }

    #[test]
    fn a_standing_counts_one_pass_of_the_work() {
        let standings = race().run(&Board::parse_all("1 6\n.o#o..\n").unwrap()).unwrap();
        let [Standing { expanded_per_board, state_bits, visited_bytes, .. }] = standings[..] else {
            panic!()
        };
        assert_eq!((expanded_per_board, state_bits, visited_bytes), (Some(3.0), Some(6), Some(8)));
    }
}
