//! Counts random boards by their answer, at each point of a grid of sizes and wall chances.

mod lists;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::HashSet;
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

use crate::board::{Answer, Board, Boards, Limit, Outcome, Puzzle};
use crate::system::error::{Error, Result};
use crate::system::parallel::{Flow, ScratchPool, WorkerPool};
use crate::system::progress::{Monitor, Progress};
use crate::system::simd::Simd;
use crate::system::text::counted;
use crate::tools::generate::hardest::Hardest;
use crate::tools::generate::options::{chance, indices, require_room};
use crate::tools::generate::{BoardSource, GeneratorOptions, Trials, stretches};

/// Draws and solves boards at each size with each wall chance, on all cores and in flat memory,
/// and counts them by answer.
///
/// A point's boards are those of a [`Generator`](crate::Generator) with the same options, so
/// sweeps with different starts add up.
///
/// ```
/// use tiltmill::{Puzzle, Sweep};
///
/// let sweep = Sweep::new(Puzzle::Marbles, 1000).sizes([(6, 6), (8, 8)]).walls([0.1, 0.3]);
/// let results = sweep.top(2).run()?;
/// for point in &results.points {
///     let wins = point.counts.iter().filter(|(outcome, _)| outcome.moves().is_some());
///     let solved: u64 = wins.map(|(_, boards)| boards).sum();
///     println!("{}x{}, {}: {solved} solvable", point.rows, point.cols, point.wall_chance);
/// }
/// assert_eq!((results.points.len(), results.hardest.len()), (4, 2));
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    puzzle: Puzzle,
    count: u64,
    sizes: Vec<(usize, usize)>,
    walls: Vec<f64>,
    seed: Option<u64>,
    start: u64,
    limit: Limit,
    top: usize,
    threads: Option<NonZeroUsize>,
}

/// What a [`Sweep`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepResults {
    /// In the order given, sizes outermost.
    pub points: Vec<SweepPoint>,
    /// As many solved boards as [`Sweep::top`] asked for, if there are so many: the longest
    /// answer first, and the earlier board on a tie.
    pub hardest: Boards,
    /// The index of each in its point's stream.
    pub(crate) hardest_indices: Vec<u64>,
}

/// The counts at one size and wall chance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepPoint {
    /// The height, border included.
    pub rows: usize,
    /// The width, border included.
    pub cols: usize,
    /// The chance that a cell is a wall.
    pub wall_chance: f64,
    /// Each outcome that occurs, with its number of boards: no win first, then by moves.
    pub counts: Vec<(Outcome, u64)>,
}

/// Keeps a mistyped step from filling the memory.
const MAX_POINTS: usize = 1_000_000;

fn too_many_points() -> String {
    format!("a sweep has {} at most", counted(MAX_POINTS as u64, "point"))
}

impl Sweep {
    /// `count` boards at each point, with no limit. The one point at first has the
    /// judge's largest size and a quarter walls.
    pub fn new(puzzle: Puzzle, count: u64) -> Sweep {
        let side = *puzzle.judge_sides().end();
        Sweep {
            puzzle,
            count,
            sizes: vec![(side, side)],
            walls: vec![0.25],
            seed: None,
            start: 0,
            limit: Limit::NONE,
            top: 0,
            threads: None,
        }
    }

    /// Reads a list of sizes like `6..24:2,10x30`, in which a lone side is a square.
    ///
    /// # Errors
    /// It is no such list. A range must have a step.
    pub fn parse_sizes(list: &str) -> Result<Vec<(usize, usize)>, Error> {
        lists::sizes(list).map_err(Error::usage)
    }

    /// Reads a list of wall chances like `0..0.5:0.05,0.8`.
    ///
    /// # Errors
    /// It is no such list. A range must have a step.
    pub fn parse_walls(list: &str) -> Result<Vec<f64>, Error> {
        lists::walls(list).map_err(Error::usage)
    }

    /// Sets the sizes, as rows and columns. One that comes again is left out.
    #[must_use]
    pub fn sizes(self, sizes: impl IntoIterator<Item = (usize, usize)>) -> Sweep {
        Sweep { sizes: distinct(sizes, |&size| size), ..self }
    }

    /// Sets the chances of a wall. One that comes again is left out.
    #[must_use]
    pub fn walls(self, chances: impl IntoIterator<Item = f64>) -> Sweep {
        // The sum turns -0 into 0.
        let chances = chances.into_iter().map(|chance| chance + 0.0);
        Sweep { walls: distinct(chances, |chance| chance.to_bits()), ..self }
    }

    /// Sets the seed of every point. By default each point has its own, which is the default seed
    /// of a [`Generator`](crate::Generator) with that size and wall chance.
    #[must_use]
    pub fn seed(self, seed: u64) -> Sweep {
        Sweep { seed: Some(seed), ..self }
    }

    /// Begins each point with this board of the stream.
    #[must_use]
    pub fn start(self, start: u64) -> Sweep {
        Sweep { start, ..self }
    }

    /// Sets the most moves that a win may take.
    #[must_use]
    pub fn limit(self, limit: Limit) -> Sweep {
        Sweep { limit, ..self }
    }

    /// Keeps this many of the boards with the longest answers.
    #[must_use]
    pub fn top(self, top: usize) -> Sweep {
        Sweep { top, ..self }
    }

    /// Sets the number of worker threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Sweep {
        Sweep { threads: Some(threads), ..self }
    }

    /// Runs the sweep.
    ///
    /// # Errors
    /// A size has no room for the pieces or a side past 64, a chance is not from 0 to 1, an index
    /// is past 2⁶³ − 1, or there are no points or over a million.
    pub fn run(&self) -> Result<SweepResults, Error> {
        self.count_all(&Monitor::default())
    }

    /// The same, with progress in boards.
    ///
    /// # Errors
    /// Those of [`Sweep::run`], or `progress` stopped the run.
    pub fn run_with(
        &self,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<SweepResults, Error> {
        Monitor::watch(self.checked_total()?, progress, |monitor| self.count_all(monitor))
    }

    /// The boards of all points, if the options make sense.
    pub(crate) fn checked_total(&self) -> Result<u64> {
        self.sizes.iter().try_for_each(|&(rows, cols)| require_room(self.puzzle, rows, cols))?;
        self.walls.iter().try_for_each(|&walls| chance(walls).map(drop))?;
        indices(self.start, self.count)?;
        match self.sizes.len().saturating_mul(self.walls.len()) {
            0 => Err(Error::usage("a sweep needs a size and a chance of a wall")),
            points if points > MAX_POINTS => Err(Error::usage(too_many_points())),
            points => Ok(self.count.saturating_mul(points as u64)),
        }
    }

    pub(crate) fn count_all(&self, monitor: &Monitor) -> Result<SweepResults> {
        self.checked_total()?;
        let pool = WorkerPool::up_to(self.threads)?;
        let mut points = Vec::new();
        let mut options = Vec::new();
        for &(rows, cols) in &self.sizes {
            for &wall_chance in &self.walls {
                let walls = chance(wall_chance)?;
                points.push(SweepPoint { rows, cols, wall_chance, counts: Vec::new() });
                options.push(GeneratorOptions {
                    rows: rows..=rows,
                    cols: cols..=cols,
                    walls: walls..=walls,
                    named_seed: self.seed,
                    ..GeneratorOptions::standard(self.puzzle)
                });
            }
        }

        let indices = indices(self.start, self.count)?;
        let workers = &ScratchPool::default();
        let bar = Cell::new(0);
        let tasks = options.iter().enumerate().flat_map(|(point, options)| {
            stretches(indices.clone(), per_task(options)).map(move |own| (point, options, own))
        });
        let tasks = tasks.map(|(point, options, own)| {
            let hardest = Hardest::new(self.top, bar.get());
            let mut tally = Tally { point, limit: self.limit, counts: Vec::new(), hardest };
            let new_worker = || (BoardSource::default(), Trials::new(Simd::best()));
            move || {
                workers
                    .with(new_worker, |worker| tally.count(options, own, worker, monitor))
                    .map(|()| tally)
            }
        });
        let mut hardest = Hardest::new(self.top, 0);
        pool.in_order(tasks, |tally| {
            let tally = tally?;
            monitor.advance(tally.counts.iter().sum());
            points[tally.point].add(&tally.counts, self.limit);
            hardest.merge(tally.hardest);
            bar.set(hardest.bar());
            Ok(Flow::Continue)
        })?;
        let (hardest_indices, boards): (_, Vec<_>) =
            hardest.into_entries().map(|(_, (_, index), board)| (index, board)).unzip();
        Ok(SweepResults { points, hardest: boards.into_iter().collect(), hardest_indices })
    }
}

/// What one task finds among some boards of a point.
struct Tally {
    point: usize,
    limit: Limit,
    /// By moves. The boards with no win count under 0.
    counts: Vec<u64>,
    /// By point and index, so that the earlier board is ahead on a tie.
    hardest: Hardest<(usize, u64)>,
}

impl Tally {
    /// Each block is drawn, solved and counted while it is in the cache.
    fn count(
        &mut self,
        options: &GeneratorOptions,
        indices: Range<u64>,
        (source, trials): &mut (BoardSource, Trials),
        monitor: &Monitor,
    ) -> Result<()> {
        for indices in stretches(indices, options.block_size()) {
            trials.block.clear();
            source.fill(options, indices.clone(), &mut trials.block, monitor)?;
            trials.solve(self.limit);

            let answers = trials.answers();
            let longest = answers.iter().map(|answer| answer.0).max().unwrap_or(0);
            self.counts.resize(self.counts.len().max(longest as usize + 1), 0);
            answers.iter().for_each(|answer| self.counts[answer.0 as usize] += 1);
            if longest <= self.hardest.bar() {
                continue;
            }
            for ((grid, answer), index) in trials.block.grids().zip(answers).zip(indices) {
                if answer.0 > self.hardest.bar() {
                    self.hardest.add(answer.0, (self.point, index), Board::from_grid(grid));
                }
            }
        }
        Ok(())
    }
}

impl SweepPoint {
    /// `counts` is indexed by moves.
    fn add(&mut self, counts: &[u64], limit: Limit) {
        for (answer, &boards) in (0..).map(Answer).zip(counts).filter(|&(_, &boards)| boards > 0) {
            let outcome = answer.outcome(limit);
            match self.counts.binary_search_by_key(&outcome.moves(), |(known, _)| known.moves()) {
                Ok(at) => self.counts[at].1 += boards,
                Err(at) => self.counts.insert(at, (outcome, boards)),
            }
        }
    }
}

/// A millisecond's boards or more. The deepest searches cost about the square of the cells.
fn per_task(options: &GeneratorOptions) -> u64 {
    let cells = (options.rows.end() * options.cols.end()) as u64;
    let boards = match options.puzzle {
        Puzzle::Marbles => (1 << 29) / (cells * cells),
        Puzzle::Coins => (1 << 23) / cells,
    };
    boards.min(1 << 16).next_multiple_of(options.block_size())
}

fn distinct<T, K: Eq + Hash>(values: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut seen = HashSet::new();
    values.into_iter().filter(|value| seen.insert(key(value))).take(MAX_POINTS + 1).collect()
}
