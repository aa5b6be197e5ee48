//! Runs a race on some boards, on several inputs, or along sizes and chances of a wall.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::board_set::{BoardSet, InputSampler};
use super::measure::measure;
use super::{Race, Standing, awkward, rounds};
use crate::board::{Board, Boards, Puzzle};
use crate::pipeline::{KEEP_BOARDS, Source, Totals};
use crate::system::{Error, Flow, Monitor, Progress, Result, WorkerPool, counted, shown};
use crate::tools::sweep::Sweep;

/// Runs, as `tiltmill bench` does, a [`Race`] for each puzzle of each input, and for each size and
/// chance of a wall of random boards.
///
/// ```
/// use std::time::Duration;
/// use tiltmill::lab::{self, Bench, Race};
/// use tiltmill::{Limit, Puzzle};
///
/// let race = Race::new(Limit::JUDGE).engines(["bitset", "contest"]).count(100);
/// let bench = Bench::new(race.budget(Duration::ZERO));
/// let standings = bench.random(Puzzle::Marbles, &[(6, 6), (8, 8)], &[0.25], 0)?.run()?;
/// assert_eq!(standings.len(), 4);
/// print!("{}", lab::report(&standings));
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Bench {
    race: Race,
    sets: Vec<BoardSet>,
}

impl Bench {
    /// Each race takes a fraction of a second or more, whatever the budget.
    const MOST_POINTS: usize = 10_000;

    /// Makes a bench with no boards yet.
    pub fn new(race: Race) -> Bench {
        Bench { race, sets: Vec::new() }
    }

    /// Adds a race for each puzzle among these boards. `input` names them in the standings.
    pub fn boards(mut self, input: &str, boards: &Boards) -> Bench {
        for mut sampler in self.samplers(0) {
            sampler.offer(boards);
            self.sets.extend(sampler.finish(&shown(input.as_bytes())));
        }
        self
    }

    /// Adds a race for each size, as rows and columns, with each chance of a wall. Its boards are
    /// the first of a [`Generator`](crate::Generator) with these options, and with its default
    /// seed if `seed` is `None`. A point that comes again is left out.
    ///
    /// # Errors
    /// A size has no room for the pieces or a side past 64, a chance is not from 0 to 1, or there
    /// are no points or over 10,000.
    pub fn random(
        mut self,
        puzzle: Puzzle,
        sizes: &[(usize, usize)],
        wall_chances: &[f64],
        seed: impl Into<Option<u64>>,
    ) -> Result<Bench, Error> {
        if sizes.len().saturating_mul(wall_chances.len()) > Bench::MOST_POINTS {
            let most = counted(Bench::MOST_POINTS as u64, "point");
            return Err(Error::usage(format!("a bench has {most} at most")));
        }
        let sweep = Sweep::new(puzzle, 0).sizes(sizes.to_vec()).walls(wall_chances.to_vec());
        for (point, options) in (Sweep { seed: seed.into(), ..sweep }).points()? {
            self.sets.push(BoardSet::drawn(point.wall_chance, options));
        }
        Ok(self)
    }

    /// Runs the races, and gives their standings one race after another.
    ///
    /// # Errors
    /// It fails as [`Race::run`] does.
    pub fn run(&self) -> Result<Vec<Standing>, Error> {
        self.run_under(&Monitor::new())
    }

    /// Runs the races as [`Bench::run`] does, and reports the progress in hundredths of a race.
    ///
    /// # Errors
    /// It fails as [`Race::run`] does, or if `progress` stops it.
    pub fn run_with(
        &self,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Standing>, Error> {
        Monitor::watch(self.steps(), progress, |monitor| self.run_under(monitor))
    }

    /// Adds races as [`Bench::boards`] does, in bounded memory. `input` is already safe to show.
    pub(crate) fn read(
        &mut self,
        input: &str,
        source: Source<'_>,
        seed: u64,
        pool: &WorkerPool,
        monitor: &Monitor,
    ) -> Result<Totals> {
        let mut samplers = self.samplers(seed);
        let totals = source.run(&KEEP_BOARDS, pool, monitor, &mut |boards: Boards, _| {
            samplers.iter_mut().for_each(|sampler| sampler.offer(&boards));
            Ok(Flow::Continue)
        })?;
        self.sets.extend(samplers.into_iter().filter_map(|sampler| sampler.finish(input)));
        Ok(totals)
    }

    /// Returns how far a run advances its monitor.
    pub(crate) fn steps(&self) -> u64 {
        self.races() as u64 * rounds::STEPS
    }

    pub(crate) fn run_under(&self, monitor: &Monitor) -> Result<Vec<Standing>> {
        let race = self.race.checked()?;
        if self.sets.is_empty() {
            return Err(Error::failed("there is no board to race on"));
        }
        // A shared machine has slow spells of seconds, in which ratios move too.
        let least_time = race.budget / (2 * self.races()).max(5) as u32;
        let puzzles = self.sets.iter().flat_map(|set| &set.puzzles).unique();
        let mut standings = Vec::new();
        for &limit in &race.limits {
            for &puzzle in puzzles.clone() {
                awkward::check(&race, puzzle, limit, monitor)?;
            }
            for set in &self.sets {
                standings.extend(measure(&race, set, limit, least_time, monitor)?);
            }
        }
        Ok(standings)
    }

    fn races(&self) -> usize {
        self.sets.len() * self.race.limits.len()
    }

    fn samplers(&self, seed: u64) -> [InputSampler; 2] {
        Puzzle::ALL.map(|puzzle| InputSampler::new(&[puzzle], self.race.count, seed))
    }
}

impl Race {
    /// Checks each engine on awkward boards of these boards' puzzles, and then times it on a sample
    /// of these boards, with every answer checked.
    ///
    /// # Errors
    /// There is no board or no engine, a name matches no engine or two, or an engine panics or
    /// gives a wrong answer. The error then names the engine and shows the board.
    pub fn run(&self, boards: &[Board]) -> Result<Vec<Standing>, Error> {
        self.bench(boards).run()
    }

    /// Runs the race as [`Race::run`] does, and reports its progress in hundredths of a race.
    ///
    /// # Errors
    /// It fails as [`Race::run`] does, or if `progress` stops it.
    pub fn run_with(
        &self,
        boards: &[Board],
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Standing>, Error> {
        self.bench(boards).run_with(progress)
    }

    /// Unlike [`Bench::boards`], this makes one race of both puzzles.
    fn bench(&self, boards: &[Board]) -> Bench {
        let mut sampler = InputSampler::new(&Puzzle::ALL, self.count, 0);
        sampler.offer(&boards.iter().cloned().collect());
        Bench { race: self.clone(), sets: Vec::from_iter(sampler.finish("<boards>")) }
    }
}
