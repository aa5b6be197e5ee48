//! Searches for the boards with the longest answers.
//!
//! Work goes in rounds in which each walker takes a fixed number of steps from a random stream of
//! its own, so a number of steps gives the same boards on any number of threads.

#[cfg(test)]
mod tests;
mod walker;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossbeam_queue::SegQueue;
use walker::Walker;

use crate::board::{Boards, Puzzle};
use crate::engine::retrograde::backward_search;
use crate::system::{Error, Flow, Monitor, Progress, Result, WorkerPool};
use crate::tools::generate::hardest::Hardest;
use crate::tools::generate::options::{default_size, require_room};

/// Searches for the boards whose shortest solution is longest, as `tiltmill mine` does.
///
/// ```
/// use tiltmill::{Limit, Mine, Puzzle, Solver};
///
/// let found = Mine::for_steps(Puzzle::Marbles, 50_000).size(5, 5).top(2).run()?;
/// assert_eq!(found.moves, [7, 7]);
/// for board in found.hardest.iter() {
///     assert_eq!(Solver::new(Limit::NONE).solve(&board).moves(), Some(7));
/// }
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Mine {
    pub(crate) puzzle: Puzzle,
    /// The most layouts to try.
    pub(crate) steps: u64,
    /// If this is set, it ends the search, and `steps` is too large to.
    pub(crate) time: Option<Duration>,
    /// The rows and the columns.
    pub(crate) size: (usize, usize),
    pub(crate) seed: u64,
    pub(crate) top: usize,
    pub(crate) threads: Option<NonZeroUsize>,
}

/// The key is a board's text, so that the order in which boards are found does not matter.
type Finds = Hardest<String>;

/// What a [`Mine`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MineResults {
    /// The boards, hardest first. None is a turn or mirror image of another. There is at least one,
    /// but there may be fewer than were asked for.
    pub hardest: Boards,
    /// Each board's answer with no limit.
    pub moves: Vec<u32>,
    /// The number of layouts that were tried.
    pub steps: u64,
}

impl Mine {
    /// More walkers would leave each too few steps in a short search.
    const WALKERS: usize = 12;

    /// Creates a search that tries this many layouts. Within a release, it finds the same boards on every
    /// run and with any number of threads, of which it can use twelve.
    pub fn for_steps(puzzle: Puzzle, steps: u64) -> Mine {
        let size = default_size(puzzle);
        Mine { puzzle, steps, time: None, size, seed: 0, top: 1, threads: None }
    }

    /// Creates a search that runs for this long.
    pub fn for_time(puzzle: Puzzle, time: Duration) -> Mine {
        Mine { time: Some(time), ..Mine::for_steps(puzzle, u64::MAX) }
    }

    /// Sets the size, border included. The default is the judge's largest.
    pub fn size(self, rows: usize, cols: usize) -> Mine {
        Mine { size: (rows, cols), ..self }
    }

    /// Sets the random seed. The default is 0.
    pub fn seed(self, seed: u64) -> Mine {
        Mine { seed, ..self }
    }

    /// Sets how many boards to keep, from 1, the default, to 100,000.
    pub fn top(self, top: usize) -> Mine {
        Mine { top, ..self }
    }

    /// Sets the number of worker threads. The default is all cores.
    pub fn threads(self, threads: NonZeroUsize) -> Mine {
        Mine { threads: Some(threads), ..self }
    }

    /// Runs the search.
    ///
    /// # Errors
    /// An option is out of its range, or the search is too short to find any board that can be won.
    pub fn run(&self) -> Result<MineResults, Error> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// Runs the search with a callback that can end it early. What was found by then is kept.
    /// Progress is in steps, or in milliseconds for [`Mine::for_time`].
    ///
    /// # Errors
    /// Fails as [`Mine::run`] does, or with the kind [`Stopped`](crate::ErrorKind::Stopped) if the
    /// callback ends the search before it has found anything.
    pub fn run_with(
        &self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<MineResults, Error> {
        let total = self.checked_total()?;
        let monitor = Monitor::new();
        self.search(&monitor, |_| monitor.report(Some(total), &mut progress))
    }

    /// Checks the options, and returns the budget in steps or in milliseconds.
    pub(crate) fn checked_total(&self) -> Result<u64> {
        require_room(self.puzzle, self.size.0, self.size.1)?;
        if !(1..=100_000).contains(&self.top) {
            let top = self.top;
            return Err(Error::usage(format!("cannot keep the top {top}: expected 1 to 100000")));
        }
        if self.steps == 0 || self.time == Some(Duration::ZERO) {
            return Err(Error::usage("a search needs at least one step, or some time"));
        }
        Ok(self.time.map_or(self.steps, |time| time.as_millis().try_into().unwrap_or(u64::MAX)))
    }

    /// Searches, and calls `on_progress` with the longest answer so far. If that fails, the search
    /// ends and keeps what it has found.
    pub(crate) fn search(
        &self,
        monitor: &Monitor,
        mut on_progress: impl FnMut(u32) -> Result<()>,
    ) -> Result<MineResults> {
        let Mine { puzzle, size, seed, top, .. } = *self;
        let total = self.checked_total()?;
        let pool = WorkerPool::up_to(self.threads)?;
        // Only a timed search may depend on the number of threads.
        let walkers = Mine::WALKERS.next_multiple_of(self.time.map_or(1, |_| pool.threads()));
        let mut walkers: Vec<_> =
            (0..walkers as u64).map(|stream| Walker::new(puzzle, size, seed, stream)).collect();
        // A walker's turn takes a few milliseconds. A step costs about the square of the cells.
        let steps_per_turn = (10_000_000 / (size.0 * size.1).pow(2) as u64).clamp(1, 1000);
        let searches = &SegQueue::new();
        let started = Instant::now();
        let mut finds = Finds::new(top, 0);
        let mut steps = 0;
        let mut go_on = Ok(());
        let mut flow = Flow::Continue;
        while flow == Flow::Continue {
            let (threshold, steps_left) = (finds.threshold, self.steps - steps);
            let round = walkers.iter_mut().zip(0..).map(|(walker, turn)| {
                let steps = steps_left.saturating_sub(turn * steps_per_turn).min(steps_per_turn);
                move || {
                    let mut search = searches.pop().unwrap_or_else(|| backward_search(puzzle));
                    let found = walker.walk(steps, &mut search, Finds::new(top, threshold));
                    searches.push(search);
                    (steps, found)
                }
            });
            flow = pool.in_order(round, |(taken, found)| {
                found.into_entries().for_each(|(moves, text, board)| finds.add(moves, text, board));
                steps += taken;
                let done =
                    self.time.map_or(steps, |_| total.min(started.elapsed().as_millis() as u64));
                monitor.advance(done - monitor.done());
                go_on = on_progress(finds.longest());
                Ok(if go_on.is_ok() && done < total { Flow::Continue } else { Flow::Stop })
            })?;
        }

        let (moves, hardest): (Vec<u32>, Boards) =
            finds.into_entries().map(|(moves, _, board)| (moves, board)).unzip();
        if moves.is_empty() {
            go_on?;
            return Err(Error::failed("no board that can be won was found; search for longer"));
        }
        Ok(MineResults { hardest, moves, steps })
    }
}
