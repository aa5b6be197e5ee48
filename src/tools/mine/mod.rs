//! Searches for the boards with the longest answers.
//!
//! Work goes in rounds in which each walker takes a fixed number of steps from a random stream of
//! its own, so a number of steps gives the same boards on any number of threads.

mod walker;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use walker::Walker;

use crate::board::{Boards, Puzzle};
use crate::engine::retrograde::{BackwardSearch, backward_search};
use crate::system::error::{Error, Result};
use crate::system::parallel::{Flow, ScratchPool, WorkerPool};
use crate::system::progress::{Monitor, Progress};
use crate::tools::generate::hardest::Hardest;
use crate::tools::generate::{Random, require_room};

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
pub struct Mine {
    puzzle: Puzzle,
    budget: Budget,
    rows: usize,
    cols: usize,
    seed: u64,
    top: usize,
    threads: Option<NonZeroUsize>,
}

/// By the text of their first images, so that the order of finding them does not matter.
type Finds = Hardest<String>;

#[derive(Clone, Copy, Debug)]
enum Budget {
    Steps(u64),
    Time(Duration),
}

/// What a [`Mine`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MineResults {
    /// Hardest first, and none a turn or mirror image of another. There is at least one, but there
    /// may be fewer than were asked for.
    pub hardest: Boards,
    /// Each board's answer with no limit.
    pub moves: Vec<u32>,
    /// The number of layouts that were tried.
    pub steps: u64,
}

impl Mine {
    pub(crate) const MAX_TOP: usize = 100_000;
    /// More would leave each too few steps in a short search.
    const WALKERS: usize = 12;

    /// A search that tries this many layouts. Within a release, it finds the same boards on every
    /// run and with any number of threads, of which it can use twelve.
    pub fn for_steps(puzzle: Puzzle, steps: u64) -> Mine {
        Mine::new(puzzle, Budget::Steps(steps))
    }

    /// A search that runs for this long.
    pub fn for_time(puzzle: Puzzle, time: Duration) -> Mine {
        Mine::new(puzzle, Budget::Time(time))
    }

    fn new(puzzle: Puzzle, budget: Budget) -> Mine {
        let side = *puzzle.judge_sides().end();
        Mine { puzzle, budget, rows: side, cols: side, seed: 0, top: 1, threads: None }
    }

    /// Sets the size, border included. The default is the judge's largest.
    #[must_use]
    pub fn size(self, rows: usize, cols: usize) -> Mine {
        Mine { rows, cols, ..self }
    }

    /// Sets the seed, which names the search. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Mine {
        Mine { seed, ..self }
    }

    /// Sets how many boards to keep, from 1, the default, to 100,000.
    #[must_use]
    pub fn top(self, top: usize) -> Mine {
        Mine { top, ..self }
    }

    /// Sets the number of worker threads. The default is all cores.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Mine {
        Mine { threads: Some(threads), ..self }
    }

    /// Searches.
    ///
    /// # Errors
    /// An option out of its range, or a search too short to find any board that can be won.
    pub fn run(&self) -> Result<MineResults, Error> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// The same, with a callback that can end the search early, which keeps what it has found.
    /// Progress is in steps, or in milliseconds for [`Mine::for_time`].
    ///
    /// # Errors
    /// Those of [`Mine::run`], and one of the kind [`Stopped`](crate::ErrorKind::Stopped) if the
    /// callback ends the search before it has found anything.
    pub fn run_with(
        &self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<MineResults, Error> {
        let monitor = Monitor::new();
        self.search(&monitor, |_| {
            if monitor.report(Some(self.total_progress()), &mut progress).is_err() {
                monitor.stop();
            }
        })
    }

    /// A stop keeps what was found. `on_advance` hears the longest answer so far.
    pub(crate) fn search(
        &self,
        monitor: &Monitor,
        mut on_advance: impl FnMut(u32),
    ) -> Result<MineResults> {
        self.validate()?;
        let started = Instant::now();
        let total = self.total_progress();
        let (finds, steps) = self.walk(&mut |steps, longest| {
            let done = match self.budget {
                Budget::Steps(_) => steps,
                Budget::Time(_) => milliseconds(started.elapsed()).min(total),
            };
            monitor.advance(done - monitor.done());
            on_advance(longest);
            if monitor.check().is_err() || done == total { Flow::Stop } else { Flow::Continue }
        })?;

        let (moves, boards): (Vec<u32>, Vec<_>) =
            finds.into_entries().map(|(moves, _, board)| (moves, board)).unzip();
        if moves.is_empty() {
            monitor.check()?;
            return Err(Error::failed("no board that can be won was found; search for longer"));
        }
        Ok(MineResults { hardest: boards.into_iter().collect(), moves, steps })
    }

    pub(crate) fn validate(&self) -> Result<()> {
        require_room(self.puzzle, self.rows, self.cols)?;
        if matches!(self.budget, Budget::Steps(0) | Budget::Time(Duration::ZERO)) {
            return Err(Error::usage("a search needs at least one step, or some time"));
        }
        if !(1..=Mine::MAX_TOP).contains(&self.top) {
            return Err(Error::usage(format!(
                "cannot keep the top {} boards: expected 1 to {}",
                self.top,
                Mine::MAX_TOP
            )));
        }
        Ok(())
    }

    /// In steps or in milliseconds.
    pub(crate) fn total_progress(&self) -> u64 {
        match self.budget {
            Budget::Steps(steps) => steps,
            Budget::Time(time) => milliseconds(time),
        }
    }

    /// Runs rounds until `report` says to stop. That hears the steps taken and the longest answer.
    fn walk(&self, report: &mut dyn FnMut(u64, u32) -> Flow) -> Result<(Finds, u64)> {
        let Mine { puzzle, rows, cols, seed, top, .. } = *self;
        let pool = WorkerPool::up_to(self.threads)?;
        let (steps, walkers) = match self.budget {
            Budget::Steps(steps) => (steps, Mine::WALKERS),
            Budget::Time(_) => (u64::MAX, Mine::WALKERS.next_multiple_of(pool.threads())),
        };
        let mut walkers: Vec<_> = (0..walkers as u64)
            .map(|number| Walker::new(puzzle, rows, cols, Random::new(seed, number)))
            .collect();
        // A few milliseconds' worth: a step's cost grows about as the square of the cells.
        let stride = (10_000_000 / (rows * cols).pow(2) as u64).clamp(1, 1000);
        let mut finds = Finds::new(top, 0);
        let mut taken = 0;
        let searches = &ScratchPool::default();
        loop {
            let bar = finds.threshold;
            let left = steps - taken;
            let tasks = walkers.iter_mut().zip(0..).map(|(walker, number)| {
                let own = left.saturating_sub(number * stride).min(stride);
                move || {
                    let mut found = Finds::new(top, bar);
                    let walk = |search: &mut Box<dyn BackwardSearch>| {
                        (0..own).for_each(|_| walker.step(&mut **search, &mut found))
                    };
                    searches.with(|| backward_search(puzzle), walk);
                    (found, own)
                }
            });
            let flow = pool.in_order(tasks, |(found, own)| {
                finds.merge(found);
                taken += own;
                Ok(report(taken, finds.longest()))
            })?;
            if flow == Flow::Stop {
                return Ok((finds, taken));
            }
        }
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
