//! Who runs in a race and on what terms, and the steps of running it.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::board_set::{BoardSet, Sample};
use super::plan::{MOST_REPEATS, Speeds};
use super::schedule::Schedule;
use super::standing::Standing;
use super::workload::Workload;
use super::{Encoding, Queue, Solve, Visited, awkward};
use crate::board::{Board, Limit, Puzzle};
use crate::engine::EngineSpec;
use crate::system::error::{Error, Result};
use crate::system::parallel::WorkerPool;
use crate::system::progress::{Monitor, Progress};
use crate::system::simd::Simd;
use crate::system::text::shown;

/// A race of engines on the same boards.
#[derive(Clone, Debug)]
pub struct Race {
    pub(super) engines: Vec<EngineSpec>,
    /// The names that were asked for and match no engine.
    unknown: Vec<String>,
    baseline: Option<String>,
    pub(super) limit: Limit,
    budget: Duration,
    pub(super) count: Option<usize>,
    pub(super) threads: usize,
    pub(crate) simd: Simd,
}

impl Race {
    /// A race of all our engines on one thread, which takes about ten seconds at most.
    pub fn new(limit: Limit) -> Race {
        Race {
            engines: EngineSpec::all(),
            unknown: Vec::new(),
            baseline: None,
            limit,
            budget: Duration::from_secs(10),
            count: None,
            threads: 1,
            simd: Simd::best(),
        }
    }

    /// Keeps these of the engines entered so far, in this order. A name that matches none is an
    /// error when the race is run.
    #[must_use]
    pub fn engines(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Race {
        let entered = std::mem::take(&mut self.engines);
        for name in names {
            let name = name.as_ref();
            let before = self.engines.len();
            self.engines.extend(entered.iter().filter(|engine| engine.name == name).cloned());
            if self.engines.len() == before {
                self.unknown.push(name.into());
            }
        }
        self
    }

    /// Keeps the engines whose names pass.
    #[must_use]
    pub fn only(mut self, keep: impl Fn(&str) -> bool) -> Race {
        self.engines.retain(|engine| keep(&engine.name));
        self
    }

    /// Enters an encoding with each of our visited tables.
    #[must_use]
    pub fn encoding<E: Encoding>(self) -> Race {
        self.enter(EngineSpec::with_each_table::<E>())
    }

    /// Enters a visited table with each of our encodings.
    #[must_use]
    pub fn visited<V: Visited>(self) -> Race {
        self.enter(EngineSpec::with_each_encoding::<V>())
    }

    /// Enters a queue, as `packed/bitset/QUEUE`.
    #[must_use]
    pub fn queue<Q: Queue>(self) -> Race {
        self.enter([EngineSpec::with_queue::<Q>()])
    }

    /// Enters one encoding with one visited table.
    #[must_use]
    pub fn pairing<E: Encoding, V: Visited>(self) -> Race {
        self.enter([EngineSpec::pairing::<E, V>()])
    }

    /// Enters one encoding with one visited table and one queue.
    #[must_use]
    pub fn search<E: Encoding, V: Visited, Q: Queue>(self) -> Race {
        self.enter([EngineSpec::search::<E, V, Q>()])
    }

    /// Enters a whole solver.
    #[must_use]
    pub fn solver<S: Solve>(self) -> Race {
        self.enter([EngineSpec::solver::<S>()])
    }

    fn enter(mut self, engines: impl IntoIterator<Item = EngineSpec>) -> Race {
        self.engines.extend(engines);
        self
    }

    /// Sets about how long the race may take. If the boards are too many, it takes a sample.
    #[must_use]
    pub fn budget(self, budget: Duration) -> Race {
        Race { budget, ..self }
    }

    /// Times this many boards, however long that takes: spread evenly over those given, or all
    /// of them if they are fewer.
    #[must_use]
    pub fn count(self, count: u64) -> Race {
        Race { count: Some(count.try_into().unwrap_or(usize::MAX)), ..self }
    }

    /// Sets how many threads each engine runs on. No more run than there are cores.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Race {
        Race { threads: threads.get().min(WorkerPool::all_cores()), ..self }
    }

    /// Sets the engine that the others are compared with. One of ours that is not in the race
    /// joins it. The default is `bitset` if that is in the race, or else the first engine.
    #[must_use]
    pub fn baseline(self, engine: &str) -> Race {
        Race { baseline: Some(engine.into()), ..self }
    }

    /// Holds each engine to the plain rules, on these boards and on awkward ones of their
    /// puzzles, and times it.
    ///
    /// # Errors
    /// There is no board or no engine, a name matches no engine or two, or an engine panics or
    /// gives a wrong answer. The error then names the engine and shows the board.
    pub fn run(&self, boards: &[Board]) -> Result<Vec<Standing>, Error> {
        self.run_on(&[self.board_set(boards)], &Monitor::new())
    }

    /// The same, with progress in repeats.
    ///
    /// # Errors
    /// Those of [`Race::run`], or `progress` stopped the race.
    pub fn run_with(
        &self,
        boards: &[Board],
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Standing>, Error> {
        let sets = [self.board_set(boards)];
        Monitor::watch(Race::steps(&sets), progress, |monitor| self.run_on(&sets, monitor))
    }

    fn board_set(&self, boards: &[Board]) -> BoardSet {
        let mut sample = Sample::new(self.count);
        boards.iter().for_each(|board| sample.offer(board.grid()));
        BoardSet::read("<boards>", sample)
    }

    /// How far [`Race::run_on`] advances its monitor.
    pub(super) fn steps(sets: &[BoardSet]) -> u64 {
        (sets.len() * MOST_REPEATS) as u64
    }

    /// Races on each set. They share the budget, and what one leaves goes to the rest.
    pub(super) fn run_on(&self, sets: &[BoardSet], monitor: &Monitor) -> Result<Vec<Standing>> {
        let started = Instant::now();
        let (race, baseline) = self.checked()?;
        if sets.iter().all(|set| set.puzzles.is_empty()) {
            return Err(Error::failed("there is no board to race on"));
        }
        for puzzle in Puzzle::ALL {
            if sets.iter().any(|set| set.puzzles.contains(&puzzle)) {
                awkward::check(&race, puzzle, monitor)?;
            }
        }
        let mut standings = Vec::new();
        for (done, set) in sets.iter().enumerate() {
            let budget = self.budget.saturating_sub(started.elapsed()) / (sets.len() - done) as u32;
            standings.extend(race.time(set, baseline, budget, monitor)?);
        }
        Ok(standings)
    }

    /// This race with its baseline in it, and the baseline's place, if the options make sense.
    pub(crate) fn checked(&self) -> Result<(Race, usize)> {
        let named = |how_many: &str, name: &str| {
            Error::usage(format!("{how_many} named `{}`", shown(name.as_bytes())))
        };
        if let Some(name) = self.unknown.first() {
            return Err(named("no engine is", name));
        }
        let mut names = HashSet::new();
        if let Some(second) = self.engines.iter().find(|engine| !names.insert(&engine.name)) {
            return Err(named("two engines are", &second.name));
        }
        if self.count == Some(0) {
            return Err(Error::usage("a race needs a count of 1 or more"));
        }

        let mut race = self.clone();
        if let Some(name) = self.baseline.as_ref().filter(|name| !names.contains(name)) {
            race.engines.push(EngineSpec::named(name).ok_or_else(|| named("no engine is", name))?);
        }
        if race.engines.is_empty() {
            return Err(Error::usage("there is no engine in the race: no name matched"));
        }
        let baseline = self.baseline.as_deref().unwrap_or("bitset");
        let place = race.engines.iter().position(|engine| engine.name == baseline);
        Ok((race, place.unwrap_or(0)))
    }

    fn time(
        &self,
        set: &BoardSet,
        baseline: usize,
        budget: Duration,
        monitor: &Monitor,
    ) -> Result<Vec<Standing>> {
        let started = Instant::now();
        let speeds = Speeds::measure(self, set, budget, monitor)?;
        let count = self.count.unwrap_or_else(|| speeds.boards_within(budget));
        let mut schedule =
            Schedule::new(self, set.take(count, monitor)?, &speeds, baseline, budget);

        let mut repeats = Vec::new();
        while repeats.len() < schedule.repeats(started.elapsed() > budget) {
            repeats.push(schedule.repeat(repeats.len(), monitor)?);
            monitor.advance(1);
        }
        monitor.advance((MOST_REPEATS - repeats.len()) as u64);

        let workload = Workload::of(schedule.timed_boards(repeats.len()), self.limit);
        let standing = |engine: usize| {
            let grids = &mut schedule.timed_boards(repeats.len());
            let effort =
                self.engines[engine].parts.map(|parts| (parts.count)(self.simd, grids, self.limit));
            Standing::new(self, set, &workload, &repeats, engine, baseline, effort)
        };
        Ok((0..self.engines.len()).map(standing).collect())
    }
}
