//! The engines and settings of a race.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::time::Duration;

use wildmatch::WildMatch;

use super::{Encoding, Queue, Solve, Visited};
use crate::board::{Limit, Puzzle};
use crate::engine::EngineSpec;
use crate::engine::registry::main_name;
use crate::system::{Error, Result, Simd, WorkerPool, shown};

/// A race of engines on the same boards.
#[derive(Clone, Debug)]
#[must_use]
pub struct Race {
    engines: Vec<EngineSpec>,
    /// Says whether the engines were chosen by name. If not, an engine with two names runs once.
    is_named: bool,
    /// The names that were asked for and match no engine.
    unknown: Vec<String>,
    baseline: Option<String>,
    pub(super) limits: Vec<Limit>,
    pub(super) budget: Duration,
    pub(super) count: Option<usize>,
    pub(super) threads: usize,
    pub(crate) simd: Simd,
}

impl Race {
    /// Makes a race of each distinct built-in engine, on one thread and with a budget of 25 seconds.
    pub fn new(limit: Limit) -> Race {
        Race {
            engines: EngineSpec::all(),
            is_named: false,
            unknown: Vec::new(),
            baseline: None,
            limits: vec![limit],
            budget: Duration::from_secs(25),
            count: None,
            threads: 1,
            simd: Simd::best(),
        }
    }

    /// Keeps these of the engines entered so far, in this order. A `*` in a name stands for any
    /// text, as in `packed/*`, and a `?` for one character. A name that matches no engine is an
    /// error when the race is run.
    pub fn engines(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Race {
        let mut entered = std::mem::take(&mut self.engines);
        for name in names {
            let pattern = WildMatch::new(name.as_ref());
            let is_meant = |engine: &EngineSpec| pattern.matches(&engine.name);
            self.engines.extend(entered.extract_if(.., |engine| is_meant(engine)));
            if !self.engines.iter().any(is_meant) {
                self.unknown.push(name.as_ref().into());
            }
        }
        Race { is_named: true, ..self }
    }

    /// Adds a further limit, with which all the boards are raced again.
    pub fn also_with(mut self, limit: Limit) -> Race {
        self.limits.extend((!self.limits.contains(&limit)).then_some(limit));
        self
    }

    /// Enters an encoding with each built-in visited table.
    pub fn encoding<E: Encoding>(self) -> Race {
        self.enter(EngineSpec::with_each_table::<E>())
    }

    /// Enters a visited table with each built-in encoding.
    pub fn visited<V: Visited>(self) -> Race {
        self.enter(EngineSpec::with_each_encoding::<V>())
    }

    /// Enters a queue, as `packed/bitset/QUEUE`.
    pub fn queue<Q: Queue>(self) -> Race {
        self.enter([EngineSpec::with_queue::<Q>()])
    }

    /// Enters one encoding with one visited table.
    pub fn pairing<E: Encoding, V: Visited>(self) -> Race {
        self.enter([EngineSpec::pairing::<E, V>()])
    }

    /// Enters one encoding with one visited table and one queue.
    pub fn search<E: Encoding, V: Visited, Q: Queue>(self) -> Race {
        self.enter([EngineSpec::search::<E, V, Q>()])
    }

    /// Enters a whole solver.
    pub fn solver<S: Solve>(self) -> Race {
        self.enter([EngineSpec::solver::<S>()])
    }

    fn enter(mut self, engines: impl IntoIterator<Item = EngineSpec>) -> Race {
        self.engines.extend(engines);
        self
    }

    /// Sets the most time that one engine may need for the boards of a verdict. An engine that is
    /// slower stops early, and gets a caution. A race of quick engines takes a fifth of this time.
    pub fn budget(self, budget: Duration) -> Race {
        Race { budget, ..self }
    }

    /// Times every engine on this many boards, however long that takes. They are a random sample
    /// of those given, or all of them if they are fewer.
    pub fn count(self, count: u64) -> Race {
        Race { count: Some(count.try_into().unwrap_or(usize::MAX)), ..self }
    }

    /// Sets how many threads each engine runs on. No more run than there are cores.
    pub fn threads(self, threads: NonZeroUsize) -> Race {
        Race { threads: threads.get().min(WorkerPool::all_cores()), ..self }
    }

    /// Sets the engine that the others are compared with. A built-in one that is not in the race
    /// joins it. The default is `bitset` if that is in the race, or else the first engine.
    pub fn baseline(self, engine: &str) -> Race {
        Race { baseline: Some(engine.into()), ..self }
    }

    /// Returns the engines that run on these puzzles, and the baseline's index among them.
    pub(super) fn entrants(&self, puzzles: &[Puzzle]) -> (Vec<&EngineSpec>, usize) {
        let baseline = self.baseline.as_deref().unwrap_or("bitset");
        // Of an engine's names, the baseline's is kept, or else the main one.
        let is_distinct = |name: &str| {
            name == baseline
                || (name == main_name(name, puzzles) && name != main_name(baseline, puzzles))
        };
        let engines =
            self.engines.iter().filter(|engine| self.is_named || is_distinct(&engine.name));
        let engines: Vec<&EngineSpec> = engines.collect();
        let index = engines.iter().position(|engine| engine.name == baseline);
        (engines, index.unwrap_or(0))
    }

    /// Checks the options, and returns this race with its baseline in it.
    pub(crate) fn checked(&self) -> Result<Race> {
        let unknown = |name: &str| {
            let name = shown(name.as_bytes());
            Error::usage(format!("no such engine: `{name}`; `tiltmill bench --list` names them"))
        };
        if let Some(name) = self.unknown.first() {
            return Err(unknown(name));
        }
        let mut names = HashSet::new();
        if let Some(second) = self.engines.iter().find(|engine| !names.insert(&engine.name)) {
            let name = shown(second.name.as_bytes());
            return Err(Error::usage(format!("two engines are named `{name}`")));
        }
        if self.count == Some(0) {
            return Err(Error::usage("a race needs a count of 1 or more"));
        }

        let mut race = self.clone();
        if let Some(name) = self.baseline.as_ref().filter(|name| !names.contains(name)) {
            race.engines.push(EngineSpec::named(name).ok_or_else(|| unknown(name))?);
        }
        if race.engines.is_empty() {
            return Err(Error::usage("there is no engine in the race: no name was given"));
        }
        Ok(race)
    }
}
