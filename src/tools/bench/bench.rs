//! One race on several inputs, or along sizes and densities.

use std::ops::ControlFlow;

use super::board_set::{BoardSet, Sample};
use super::{Race, Standing};
use crate::board::{Boards, Puzzle};
use crate::pipeline::{KeepBoards, Source, Totals};
use crate::system::error::{Error, Result};
use crate::system::parallel::{Flow, WorkerPool};
use crate::system::progress::{Monitor, Progress};
use crate::system::text::{counted, shown};

/// What `tiltmill bench` does: a [`Race`] for each puzzle of each input, and for each size and
/// density of random boards. The race's budget is for all of them together.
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
pub struct Bench {
    race: Race,
    sets: Vec<BoardSet>,
}

impl Bench {
    /// Each race takes a part of a second at the least, whatever the budget.
    const MOST_POINTS: usize = 10_000;

    /// A bench with no boards yet.
    pub fn new(race: Race) -> Bench {
        Bench { race, sets: Vec::new() }
    }

    /// Adds a race for each puzzle among these boards. `input` names them in the standings.
    #[must_use]
    pub fn boards(mut self, input: &str, boards: &Boards) -> Bench {
        let mut samples = self.samples();
        offer(&mut samples, boards);
        self.add(&shown(input.as_bytes()), samples);
        self
    }

    /// Adds a race for each size, as rows and columns, with each chance of a wall. Its boards are
    /// the first of a [`Generator`](crate::Generator) with these options. A point that comes
    /// again is left out.
    ///
    /// # Errors
    /// A size has no room for the pieces or a side past 64, a chance is not from 0 to 1, or there
    /// are over 10,000 points.
    pub fn random(
        mut self,
        puzzle: Puzzle,
        sizes: &[(usize, usize)],
        wall_chances: &[f64],
        seed: u64,
    ) -> Result<Bench, Error> {
        if sizes.len().saturating_mul(wall_chances.len()) > Bench::MOST_POINTS {
            let most = counted(Bench::MOST_POINTS as u64, "point");
            return Err(Error::usage(format!("a bench has {most} at most")));
        }
        for size in first_of_each(sizes) {
            for wall_chance in first_of_each(wall_chances) {
                self.sets.push(BoardSet::drawn(puzzle, size, wall_chance, seed)?);
            }
        }
        Ok(self)
    }

    /// Runs the races, and gives their standings one race after another.
    ///
    /// # Errors
    /// Those of [`Race::run`].
    pub fn run(&self) -> Result<Vec<Standing>, Error> {
        self.run_under(&Monitor::new())
    }

    /// The same, with progress in repeats.
    ///
    /// # Errors
    /// Those of [`Race::run`], or `progress` stopped the run.
    pub fn run_with(
        &self,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Standing>, Error> {
        Monitor::watch(self.steps(), progress, |monitor| self.run_under(monitor))
    }

    /// As [`Bench::boards`], in bounded memory. `input` is safe to show already.
    pub(crate) fn read(
        &mut self,
        input: &str,
        source: Source<'_>,
        pool: &WorkerPool,
        monitor: &Monitor,
    ) -> Result<Totals> {
        let mut samples = self.samples();
        let totals = source.run(&KeepBoards, pool, monitor, &mut |boards: Boards, _| {
            offer(&mut samples, &boards);
            Ok(Flow::Continue)
        })?;
        self.add(input, samples);
        Ok(totals)
    }

    /// How far a run advances its monitor.
    pub(crate) fn steps(&self) -> u64 {
        Race::steps(&self.sets)
    }

    pub(crate) fn run_under(&self, monitor: &Monitor) -> Result<Vec<Standing>> {
        self.race.run_on(&self.sets, monitor)
    }

    fn samples(&self) -> [Sample; 2] {
        Puzzle::ALL.map(|_| Sample::new(self.race.count))
    }

    fn add(&mut self, input: &str, samples: [Sample; 2]) {
        let sets = samples.into_iter().map(|sample| BoardSet::read(input, sample));
        self.sets.extend(sets.filter(|set| !set.puzzles.is_empty()));
    }
}

fn offer(samples: &mut [Sample; 2], boards: &Boards) {
    boards.grids().for_each(|grid| samples[grid.puzzle() as usize].offer(grid));
}

fn first_of_each<T: Copy + PartialEq>(values: &[T]) -> impl Iterator<Item = T> {
    (0..values.len()).filter(|&at| !values[..at].contains(&values[at])).map(|at| values[at])
}
