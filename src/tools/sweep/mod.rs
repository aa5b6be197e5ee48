//! Counts random boards by their answer, at each point of a grid of sizes and wall chances.

mod lists;
mod report;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

use itertools::{Itertools, iproduct};

use crate::board::{Answer, Board, Boards, Limit, Outcome, Puzzle};
use crate::columns::Results;
use crate::input::ReadRules;
use crate::pipeline::{Batch, Extent, Indexed, Loader, Solve, Source, Stretch};
use crate::system::{Error, Flow, Monitor, Progress, Result, WorkerPool};
use crate::tools::generate::hardest::Hardest;
use crate::tools::generate::options::{check_indices, default_size, require_room};
use crate::tools::generate::{GeneratorOptions, Random, Walls};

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
        check_indices(self.start, self.count)?;
        Ok(self.count.saturating_mul(self.points()?.len() as u64))
    }

    /// Lists the distinct points, with no counts yet, and the options that draw their boards.
    pub(crate) fn points(&self) -> Result<Vec<(SweepPoint, GeneratorOptions)>> {
        match self.sizes.len().saturating_mul(self.walls.len()) {
            0 => return Err(Error::usage("no size was given, or no chance of a wall")),
            points if points > MAX_POINTS => return Err(Error::usage(TOO_MANY_POINTS)),
            _ => {}
        }
        // Adding zero makes -0 the same chance as 0.
        let chances = self.walls.iter().map(|chance| chance + 0.0).unique_by(|it| it.to_bits());
        let mut points = Vec::new();
        for (&(rows, cols), wall_chance) in
            iproduct!(self.sizes.iter().unique(), chances.collect_vec())
        {
            require_room(self.puzzle, rows, cols)?;
            let mut options = GeneratorOptions::of_size(self.puzzle, (rows, cols));
            options.walls = Walls::new(wall_chance..=wall_chance)?.0;
            options.named_seed = self.seed;
            points.push((SweepPoint { rows, cols, wall_chance, counts: Vec::new() }, options));
        }
        Ok(points)
    }

    pub(crate) fn count_all(&self, monitor: &Monitor) -> Result<SweepResults> {
        let Sweep { puzzle, count, start, limit, top, .. } = *self;
        let (mut points, options): (Vec<_>, Vec<_>) = self.points()?.into_iter().unzip();
        let boards = PointBoards { options: &options, start, count, total: self.checked_total()? };
        // Each point has a count for each answer, in which those with no win come under 0.
        let mut counts = vec![Vec::new(); points.len()];
        // The key is a board's place among all, so that the earlier board wins a tie.
        let mut hardest = Hardest::new(top, 0);
        let mut tally = |results: Results, stretch: Stretch| {
            let point = (stretch.first / count) as usize;
            let counts = &mut counts[point];
            for (&Answer(moves), place) in results.answers.iter().zip(stretch.first..) {
                if counts.len() <= moves as usize {
                    counts.resize(moves as usize + 1, 0);
                }
                counts[moves as usize] += 1;
                if moves > hardest.threshold {
                    let random = &mut Random::new(options[point].seed(), start + place % count);
                    hardest.add(moves, place, Board::from_unpacked(&options[point].draw(random)));
                }
            }
            monitor.advance(results.len() as u64);
            Ok(Flow::Continue)
        };
        let pool = WorkerPool::up_to(self.threads)?;
        Source::indexed(boards).run(&Solve::new(Batch::new(limit)), &pool, monitor, &mut tally)?;

        for (point, counts) in points.iter_mut().zip(counts) {
            let outcomes = (0..).map(|moves| Answer(moves).outcome(limit));
            point.counts.extend(outcomes.zip(counts).filter(|&(_, boards)| boards > 0));
        }
        let (hardest_indices, hardest) =
            hardest.into_entries().map(|(_, place, board)| (start + place % count, board)).unzip();
        Ok(SweepResults { points, hardest, hardest_indices, puzzle, limit })
    }
}

/// The boards of all points end to end, as the pipeline takes them. No task spans two points.
struct PointBoards<'a> {
    options: &'a [GeneratorOptions],
    start: u64,
    count: u64,
    total: u64,
}

impl Indexed for PointBoards<'_> {
    fn indices(&self) -> Range<u64> {
        0..self.total
    }

    fn extent(&self, first: u64) -> Extent {
        let cells = self.options[(first / self.count) as usize].sizes.most_cells();
        Extent { boards: self.count - first % self.count, cells }
    }

    fn loader(&self, _: ReadRules, _: &Monitor) -> Loader<'_> {
        Box::new(|Range { start, end }, block| {
            let first = self.start + start % self.count;
            self.options[(start / self.count) as usize]
                .draw_indices(first..first + (end - start), block);
            Ok(())
        })
    }
}
