//! Counts random boards by their answer, at each point of a grid of sizes and wall chances.

mod lists;
mod report;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

use crate::board::{Answer, Board, Boards, Limit, Outcome, Puzzle};
use crate::system::{Error, Flow, Monitor, Progress, Result, ScratchPool, Simd, WorkerPool};
use crate::tools::generate::hardest::Hardest;
use crate::tools::generate::options::{default_size, indices, require_room};
use crate::tools::generate::{GeneratorOptions, Trials, Walls, chunks};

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
#[must_use]
pub struct Sweep {
    pub(crate) puzzle: Puzzle,
    pub(crate) count: u64,
    pub(crate) sizes: Vec<(usize, usize)>,
    pub(crate) walls: Vec<f64>,
    pub(crate) seed: Option<u64>,
    pub(crate) start: u64,
    pub(crate) limit: Limit,
    pub(crate) top: usize,
    pub(crate) threads: Option<NonZeroUsize>,
}

/// What a [`Sweep`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepResults {
    /// The points in the order given: every wall chance of the first size, then those of the next.
    pub points: Vec<SweepPoint>,
    /// The solved boards with the longest answers, at most [`Sweep::top`] of them. The longest comes
    /// first, and on a tie the earlier board.
    pub hardest: Boards,
    /// The index of each hardest board among the boards of its point.
    pub(crate) hardest_indices: Vec<u64>,
    puzzle: Puzzle,
    limit: Limit,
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
const TOO_MANY_POINTS: &str = "a sweep has a million points at most";

impl Sweep {
    /// Counts `count` boards at each point, with no limit on the moves. Until it is told otherwise,
    /// there is one point, with the judge's largest size and a wall chance of 0.25.
    pub fn new(puzzle: Puzzle, count: u64) -> Sweep {
        let (sizes, walls, limit) = (vec![default_size(puzzle)], vec![0.25], Limit::NONE);
        Sweep { puzzle, count, sizes, walls, seed: None, start: 0, limit, top: 0, threads: None }
    }

    /// Reads a list of sizes like `6..24:2,10x30`, in which a lone side is a square.
    ///
    /// # Errors
    /// The text is not such a list. A range must have a step.
    pub fn parse_sizes(list: &str) -> Result<Vec<(usize, usize)>, Error> {
        lists::sizes(list).map_err(Error::usage)
    }

    /// Reads a list of wall chances like `0..0.5:0.05,0.8`.
    ///
    /// # Errors
    /// The text is not such a list. A range must have a step.
    pub fn parse_walls(list: &str) -> Result<Vec<f64>, Error> {
        lists::walls(list).map_err(Error::usage)
    }

    /// Sets the sizes, as rows and columns. Repeats are left out.
    pub fn sizes(self, sizes: impl IntoIterator<Item = (usize, usize)>) -> Sweep {
        Sweep { sizes: sizes.into_iter().take(MAX_POINTS + 1).collect(), ..self }
    }

    /// Sets the chances of a wall. Repeats are left out.
    pub fn walls(self, chances: impl IntoIterator<Item = f64>) -> Sweep {
        Sweep { walls: chances.into_iter().take(MAX_POINTS + 1).collect(), ..self }
    }

    /// Sets the seed of every point. By default each point has its own, which is the default seed
    /// of a [`Generator`](crate::Generator) with that size and wall chance.
    pub fn seed(self, seed: u64) -> Sweep {
        Sweep { seed: Some(seed), ..self }
    }

    /// Sets the index of each point's first board.
    pub fn start(self, start: u64) -> Sweep {
        Sweep { start, ..self }
    }

    /// Sets the most moves that a win may take.
    pub fn limit(self, limit: Limit) -> Sweep {
        Sweep { limit, ..self }
    }

    /// Keeps this many of the boards with the longest answers.
    pub fn top(self, top: usize) -> Sweep {
        Sweep { top, ..self }
    }

    /// Sets the number of worker threads.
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

    /// Runs the sweep, and reports progress in boards.
    ///
    /// # Errors
    /// Fails as [`Sweep::run`] does, or if `progress` stops the run.
    pub fn run_with(
        &self,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<SweepResults, Error> {
        Monitor::watch(self.checked_total()?, progress, |monitor| self.count_all(monitor))
    }

    /// Checks the options, and returns the number of boards at all points together.
    pub(crate) fn checked_total(&self) -> Result<u64> {
        indices(self.start, self.count)?;
        Ok(self.count.saturating_mul(self.points()?.len() as u64))
    }

    /// Lists the distinct points, with no counts yet, and the options that draw their boards.
    fn points(&self) -> Result<Vec<(SweepPoint, GeneratorOptions)>> {
        match self.sizes.len().saturating_mul(self.walls.len()) {
            0 => return Err(Error::usage("a sweep needs a size and a chance of a wall")),
            points if points > MAX_POINTS => return Err(Error::usage(TOO_MANY_POINTS)),
            _ => {}
        }
        let mut seen = HashSet::new();
        let mut points = Vec::new();
        for &(rows, cols) in &self.sizes {
            require_room(self.puzzle, rows, cols)?;
            // Adding zero turns -0 into 0.
            let chances = self.walls.iter().map(|chance| chance + 0.0);
            for wall_chance in chances.filter(|chance| seen.insert((rows, cols, chance.to_bits())))
            {
                let mut options = GeneratorOptions::of_size(self.puzzle, (rows, cols));
                options.walls = Walls::new(wall_chance..=wall_chance)?.0;
                options.named_seed = self.seed;
                points.push((SweepPoint { rows, cols, wall_chance, counts: Vec::new() }, options));
            }
        }
        Ok(points)
    }

    pub(crate) fn count_all(&self, monitor: &Monitor) -> Result<SweepResults> {
        let Sweep { puzzle, limit, top, .. } = *self;
        let (mut points, options): (Vec<_>, Vec<_>) = self.points()?.into_iter().unzip();
        let indices = indices(self.start, self.count)?;
        let scratch = &ScratchPool::default();
        let threshold = &Cell::new(0);
        let tasks = options.iter().enumerate().flat_map(|(point, options)| {
            chunks(indices.clone(), boards_per_task(options)).map(move |indices| {
                let hardest = Hardest::new(top, threshold.get());
                let tally = Tally { point, limit, counts: Vec::new(), hardest };
                let count = move |trials: &mut _| tally.count(options, indices, trials, monitor);
                move || scratch.with(|| Trials::new(Simd::best()), count)
            })
        });
        let mut hardest = Hardest::new(top, 0);
        WorkerPool::up_to(self.threads)?.in_order(tasks, |tally| {
            let tally = tally?;
            monitor.advance(tally.counts.iter().sum());
            points[tally.point].add(&tally.counts, limit);
            hardest.merge(tally.hardest);
            threshold.set(hardest.threshold);
            Ok(Flow::Continue)
        })?;
        let (hardest_indices, hardest) =
            hardest.into_entries().map(|(_, (_, index), board)| (index, board)).unzip();
        Ok(SweepResults { points, hardest, hardest_indices, puzzle, limit })
    }
}

/// What one task finds among some boards of a point.
struct Tally {
    point: usize,
    limit: Limit,
    /// The number of boards with each answer. Those with no win count under 0.
    counts: Vec<u64>,
    /// The key is the point and the index, so that the earlier board wins a tie.
    hardest: Hardest<(usize, u64)>,
}

impl Tally {
    /// Draws, solves and counts the boards a block at a time, while the block is in the cache.
    fn count(
        mut self,
        options: &GeneratorOptions,
        indices: Range<u64>,
        trials: &mut Trials,
        monitor: &Monitor,
    ) -> Result<Tally> {
        for indices in chunks(indices, options.block_size()) {
            monitor.check()?;
            trials.block.clear();
            options.draw_indices(indices.clone(), &mut trials.block);
            trials.solve(self.limit);

            let longest = trials.answers.iter().map(|answer| answer.0).max().unwrap_or(0);
            self.counts.resize(self.counts.len().max(longest as usize + 1), 0);
            for (at, &Answer(moves)) in trials.answers.iter().enumerate() {
                self.counts[moves as usize] += 1;
                if moves > self.hardest.threshold {
                    let key = (self.point, indices.start + at as u64);
                    self.hardest.add(moves, key, Board::from_grid(trials.block.grid(at)));
                }
            }
        }
        Ok(self)
    }
}

impl SweepPoint {
    /// Adds the counts of a [`Tally`].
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

/// Returns enough boards for a millisecond or more. The deepest searches cost about the square of
/// the cells.
fn boards_per_task(options: &GeneratorOptions) -> u64 {
    let cells = options.sizes.most_cells() as u64;
    let boards = match options.puzzle {
        Puzzle::Marbles => (1 << 29) / (cells * cells),
        Puzzle::Coins => (1 << 23) / cells,
    };
    boards.min(1 << 16).next_multiple_of(options.block_size())
}
