//! The library's way to read and solve many boards on all cores.

use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::ControlFlow;

use super::{Consumer, Job, KEEP_BOARDS, Solve, Source, Stretch};
use crate::board::{Boards, Limit};
use crate::columns::{Columns, Results};
use crate::engine::EngineSpec;
use crate::input::ReadRules;
use crate::system::{Error, Flow, Monitor, Progress, Result, WorkerPool, require_memory};

/// Reads and solves boards in parallel, from any [`Source`], into the columns of [`Results`].
///
/// Each run starts threads of its own, and leaves rayon's global pool alone.
///
/// ```
/// use tiltmill::{Batch, Column, Generator, Limit, Puzzle, Values};
///
/// let boards = Generator::new(Puzzle::Marbles, 1000).run()?;
/// let results = Batch::new(Limit::NONE).path(true).solve(&boards)?;
/// let Some(Values::Strings(paths)) = results.values(Column::Path) else { panic!() };
/// for (outcome, path) in results.outcomes().flatten().zip(paths.iter()) {
///     assert_eq!(outcome.moves().unwrap_or(0) as usize, path.len());
/// }
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch {
    pub(crate) engine: EngineSpec,
    pub(crate) limit: Limit,
    pub(crate) columns: Columns,
    pub(crate) rules: ReadRules,
    pub(crate) threads: Option<NonZeroUsize>,
}

impl Batch {
    /// Makes a batch that looks for wins within the limit, on all cores.
    pub fn new(limit: Limit) -> Batch {
        Batch {
            engine: EngineSpec::auto(),
            limit,
            columns: Columns::default(),
            rules: ReadRules::default(),
            threads: None,
        }
    }

    /// Sets the number of worker threads.
    pub fn threads(self, threads: NonZeroUsize) -> Batch {
        Batch { threads: Some(threads), ..self }
    }

    /// Adds the column [`Path`](crate::Column::Path).
    pub fn path(mut self, wanted: bool) -> Batch {
        self.columns.path = wanted;
        self
    }

    /// Adds the columns [`States`](crate::Column::States) and
    /// [`Solutions`](crate::Column::Solutions), which take a search of every state.
    pub fn stats(mut self, wanted: bool) -> Batch {
        self.columns.stats = wanted;
        self
    }

    /// Adds the column [`Board`](crate::Column::Board).
    pub fn board(mut self, wanted: bool) -> Batch {
        self.columns.board = wanted;
        self
    }

    /// Adds the column [`BestMoves`](crate::Column::BestMoves).
    pub fn best_moves(mut self, wanted: bool) -> Batch {
        self.columns.best_moves = wanted;
        self
    }

    /// Adds the column [`Canonical`](crate::Column::Canonical).
    pub fn canonical(mut self, wanted: bool) -> Batch {
        self.columns.canonical = wanted;
        self
    }

    /// Reads the guesses as a model's replies, by the rules of
    /// [`Solver::read_as`](crate::Solver::read_as), and adds the column
    /// [`ReadAs`](crate::Column::ReadAs). The source must have guesses.
    pub fn free_text(mut self, wanted: bool) -> Batch {
        self.columns.free_text = wanted;
        self
    }

    /// Adds the columns from [`MovesD`](crate::Column::MovesD) to
    /// [`MovesU`](crate::Column::MovesU).
    pub fn move_values(mut self, wanted: bool) -> Batch {
        self.columns.move_values = wanted;
        self
    }

    /// Adds the column [`SoloMoves`](crate::Column::SoloMoves).
    pub fn solo(mut self, wanted: bool) -> Batch {
        self.columns.solo = wanted;
        self
    }

    /// Adds the column [`Fold`](crate::Column::Fold), with this many folds.
    pub fn folds(mut self, folds: NonZeroU32) -> Batch {
        self.columns.folds = Some(folds);
        self
    }

    /// Gives a bad board a row of its own in [`Results`], and goes on. [`read`](Batch::read) has no
    /// place for such a row, so it still ends at the first.
    pub fn keep_going(mut self, keep_going: bool) -> Batch {
        self.rules.keep_going = keep_going;
        self
    }

    /// Reads all the boards into memory.
    ///
    /// # Errors
    /// A failed read, the first bad board, options that do not suit the source, or more than fits
    /// in memory.
    pub fn read<'a>(&self, source: impl Into<Source<'a>>) -> Result<Boards, Error> {
        self.collect_boards(source.into(), &Monitor::new())
    }

    /// Reads all the boards into memory, and reports its [`Progress`].
    ///
    /// # Errors
    /// As for [`read`](Batch::read), or that `progress` stopped it.
    pub fn read_with<'a>(
        &self,
        source: impl Into<Source<'a>>,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Boards, Error> {
        let work = |source, monitor: &Monitor| self.collect_boards(source, monitor);
        watch(source.into(), &KEEP_BOARDS, progress, work)
    }

    /// Solves all the boards, and keeps all the results in memory.
    ///
    /// # Errors
    /// A failed read, the first bad board, options that do not suit the source, or more than fits
    /// in memory.
    pub fn solve<'a>(&self, source: impl Into<Source<'a>>) -> Result<Results, Error> {
        self.collect_results(source.into(), &Monitor::new())
    }

    /// Solves all the boards, and reports its [`Progress`].
    ///
    /// # Errors
    /// As for [`solve`](Batch::solve), or that `progress` stopped it.
    pub fn solve_with<'a>(
        &self,
        source: impl Into<Source<'a>>,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Results, Error> {
        let work = |source, monitor: &Monitor| self.collect_results(source, monitor);
        watch(source.into(), &Solve::new(self.clone()), progress, work)
    }

    /// Solves in flat memory: `each` gets the results a batch of rows at a time, in order, on the
    /// calling thread. It ends the run early by returning `Break`, or an error of its own.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tiltmill::{Batch, Error, Source};
    ///
    /// let source = Source::reader("1 3\no.o\n1 3\no?o\n1 4\n#oo#\n".as_bytes());
    /// let (mut boards, mut bad_lines) = (0, Vec::new());
    /// Batch::default().keep_going(true).stream(source, |results| {
    ///     boards += results.len();
    ///     bad_lines.extend(results.errors().iter().filter_map(|error| error.place()?.line));
    ///     Ok::<_, Error>(ControlFlow::Continue(()))
    /// })?;
    /// assert_eq!((boards, bad_lines), (3, vec![4]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// An error that `each` returns, or one of [`solve`](Batch::solve). `each` has by then had the
    /// results of all earlier boards.
    pub fn stream<'a, E: From<Error>>(
        &self,
        source: impl Into<Source<'a>>,
        mut each: impl FnMut(Results) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let source = source.into();
        let job = self.job_for(&source, true)?;
        let mut failure = None;
        let mut consumer = |mut results: Results, stretch| {
            place(&mut results, stretch);
            if results.is_empty() && results.errors.is_empty() {
                return Ok(Flow::Continue);
            }
            let flow = each(results).unwrap_or_else(|error| {
                failure = Some(error);
                ControlFlow::Break(())
            });
            Ok(if flow.is_break() { Flow::Stop } else { Flow::Continue })
        };
        let outcome = self.run(source, &job, &Monitor::new(), &mut consumer);
        failure.map_or_else(|| Ok(outcome?), Err)
    }

    pub(crate) fn collect_boards(&self, source: Source<'_>, monitor: &Monitor) -> Result<Boards> {
        let mut all = Boards::default();
        let mut consumer = |boards: Boards, _| {
            if !all.is_empty() {
                require_memory(0)?;
            }
            monitor.advance(boards.len() as u64);
            all.append(boards);
            Ok(Flow::Continue)
        };
        self.clone().keep_going(false).run(source, &KEEP_BOARDS, monitor, &mut consumer)?;
        Ok(all)
    }

    fn collect_results(&self, source: Source<'_>, monitor: &Monitor) -> Result<Results> {
        let job = self.job_for(&source, true)?;
        let mut all = job.no_results();
        let mut consumer = |mut results: Results, stretch| {
            if !all.is_empty() {
                // A column that grows may be copied.
                require_memory(all.size_in_bytes())?;
            }
            monitor.advance(results.len() as u64);
            place(&mut results, stretch);
            all.append(results);
            Ok(Flow::Continue)
        };
        self.run(source, &job, monitor, &mut consumer)?;
        Ok(all)
    }

    /// Checks the settings against the source, and makes the job. `for_table` adds the columns
    /// that every table has.
    pub(super) fn job_for(&self, source: &Source<'_>, for_table: bool) -> Result<Solve> {
        let grade = source.has_guesses();
        if grade && self.limit != Limit::NONE {
            return Err(Error::usage("grading works with no limit on the moves"));
        }
        if self.columns.free_text && !grade {
            return Err(Error::usage("free text is a way to read guesses, and there are none"));
        }
        let columns = Columns { table: for_table, grade, ..self.columns };
        Ok(Solve::new(Batch { columns, ..self.clone() }))
    }

    /// Passes on the settings that concern the reading.
    pub(super) fn configure(&self, source: &mut Source<'_>) {
        source.settings.rules = self.rules;
        source.settings.options.free_text = self.columns.free_text;
    }

    fn run<J: Job>(
        &self,
        mut source: Source<'_>,
        job: &J,
        monitor: &Monitor,
        consumer: Consumer<'_, J::Product>,
    ) -> Result<()> {
        let threads = if source.is_one_task(job) { Some(NonZeroUsize::MIN) } else { self.threads };
        self.configure(&mut source);
        if self.columns.stats {
            // A mebibyte of large boards would keep a callback waiting for seconds.
            source.settings.chunk_size = 32 << 10;
        }
        source.run(job, &WorkerPool::up_to(threads)?, monitor, consumer).map(drop)
    }
}

impl Default for Batch {
    fn default() -> Batch {
        Batch::new(Limit::default())
    }
}

/// Does the work and reports its progress. A single task is too short to be worth a thread.
fn watch<'a, T: Send>(
    source: Source<'a>,
    job: &impl Job,
    progress: impl FnMut(Progress) -> ControlFlow<()>,
    work: impl FnOnce(Source<'a>, &Monitor) -> Result<T> + Send,
) -> Result<T> {
    let total = source.len();
    if !source.is_one_task(job) {
        return Monitor::watch(total, progress, |monitor| work(source, monitor));
    }
    let monitor = Monitor::new();
    let product = work(source, &monitor)?;
    monitor.report(total, progress).map(|()| product)
}

/// Gives one task's results their indices and their errors.
fn place(results: &mut Results, stretch: Stretch) {
    results.number_from(stretch.first);
    results.errors = stretch.errors;
}
