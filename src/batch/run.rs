//! The library's way to read and solve many boards on all cores.

use std::cell::RefCell;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use super::Source;
use super::memory::Cost;
use crate::batch::{Consumer, Job, KeepBoards, Pipeline, Solve, Totals};
use crate::board::{Boards, Columns, Limit, Outcome, Results};
use crate::error::{Error, Result};
use crate::input::ReadRules;
use crate::parallel::{Flow, Observer, WorkerPool};
use crate::progress::Progress;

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
pub struct Batch {
    pub(crate) job: Solve,
    pub(crate) rules: ReadRules,
    pub(crate) threads: Option<NonZeroUsize>,
}

impl Batch {
    /// A batch that looks for wins within the limit, on all cores.
    pub fn new(limit: Limit) -> Batch {
        Batch { job: Solve::within(limit), rules: ReadRules::default(), threads: None }
    }

    /// Sets the number of worker threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Batch {
        Batch { threads: Some(threads), ..self }
    }

    /// Adds the column [`Path`](crate::Column::Path).
    #[must_use]
    pub fn path(mut self, wanted: bool) -> Batch {
        self.job.columns.path = wanted;
        self
    }

    /// Adds the columns [`States`](crate::Column::States) and
    /// [`Solutions`](crate::Column::Solutions), which take a search of every state.
    #[must_use]
    pub fn stats(mut self, wanted: bool) -> Batch {
        self.job.columns.stats = wanted;
        self
    }

    /// Adds the column [`Board`](crate::Column::Board).
    #[must_use]
    pub fn board(mut self, wanted: bool) -> Batch {
        self.job.columns.board = wanted;
        self
    }

    /// Adds the column [`BestMoves`](crate::Column::BestMoves).
    #[must_use]
    pub fn best_moves(mut self, wanted: bool) -> Batch {
        self.job.columns.best_moves = wanted;
        self
    }

    /// Adds the column [`Canonical`](crate::Column::Canonical).
    #[must_use]
    pub fn canonical(mut self, wanted: bool) -> Batch {
        self.job.columns.canonical = wanted;
        self
    }

    /// Gives a bad board a row of its own in [`Results`], and goes on. The methods that have no
    /// place for such a row still end at the first.
    #[must_use]
    pub fn keep_going(mut self, keep_going: bool) -> Batch {
        self.rules.keep_going = keep_going;
        self
    }

    /// Reads all the boards into memory.
    ///
    /// # Errors
    /// A failed read, the first bad board, or options that do not suit the source.
    pub fn read<'a>(&self, source: impl Into<Source<'a>>) -> Result<Boards, Error> {
        self.read_with(source, |_| ControlFlow::Continue(()))
    }

    /// The same, with [`Progress`].
    ///
    /// # Errors
    /// As for [`read`](Batch::read), or that `progress` stopped it.
    pub fn read_with<'a>(
        &self,
        source: impl Into<Source<'a>>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Boards, Error> {
        let (source, mut all) = (source.into(), Boards::default());
        let total = source.len();
        let mut consumer = |(boards, ()), _| {
            all.append(boards);
            report(&mut progress, all.len(), total).map(|()| Flow::Continue)
        };
        let batch = self.clone().keep_going(false);
        batch.run(source, (KeepBoards(()), |cells| cells), &(), &mut consumer)?;
        Ok(all)
    }

    /// Solves all the boards, and keeps all the results in memory.
    ///
    /// # Errors
    /// A failed read, the first bad board, or options that do not suit the source.
    pub fn solve<'a>(&self, source: impl Into<Source<'a>>) -> Result<Results, Error> {
        self.solve_with(source, |_| ControlFlow::Continue(()))
    }

    /// The same, with [`Progress`].
    ///
    /// # Errors
    /// As for [`solve`](Batch::solve), or that `progress` stopped it.
    pub fn solve_with<'a>(
        &self,
        source: impl Into<Source<'a>>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Results, Error> {
        let source = source.into();
        let (total, job) = (source.len(), self.job_for(&source, true)?);
        let mut all = Results { limit: job.limit, columns: job.columns, ..Results::default() };
        self.stretches(source, |results| {
            all.append(results);
            report(&mut progress, all.len(), total).map(ControlFlow::Continue)
        })?;
        Ok(all)
    }

    /// Solves in flat memory: `each` gets the results a stretch at a time, in order, on the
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
    /// Those of `each`; or as for [`solve`](Batch::solve), after the results of all before.
    pub fn stream<'a, E: From<Error>>(
        &self,
        source: impl Into<Source<'a>>,
        mut each: impl FnMut(Results) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        self.stretches(source.into(), |results| {
            match results.is_empty() && results.errors.is_empty() {
                true => Ok(ControlFlow::Continue(())),
                false => each(results),
            }
        })
    }

    /// Calls `each` with every board's outcome, in order, on the calling thread.
    ///
    /// The file is memory-mapped, so the process gets `SIGBUS` if another cuts the file short
    /// meanwhile. Where that can happen, use [`Batch::solve_reader`].
    ///
    /// # Errors
    /// A failed read or the first bad board, after the outcomes of all before it.
    pub fn solve_file(
        &self,
        path: impl AsRef<Path>,
        each: impl FnMut(Outcome),
    ) -> Result<(), Error> {
        self.outcomes(Source::file(path), each)
    }

    /// The same for a stream, which a thread of its own reads.
    ///
    /// ```
    /// use tiltmill::{Batch, Limit, Outcome};
    ///
    /// let boards = "1 3\no.o\n3 5\n#####\n#RBO#\n#####\n";
    /// let mut outcomes = Vec::new();
    /// Batch::new(Limit::JUDGE).solve_reader(boards.as_bytes(), |outcome| outcomes.push(outcome))?;
    /// assert_eq!(outcomes, [Outcome::Solved(1), Outcome::Unsolved]);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    ///
    /// # Errors
    /// A failed read or the first bad board, after the outcomes of all before it.
    pub fn solve_reader(
        &self,
        reader: impl Read + Send + 'static,
        each: impl FnMut(Outcome),
    ) -> Result<(), Error> {
        self.outcomes(Source::reader(reader), each)
    }

    /// A stream that is silent gives empty stretches, which let `each` stop the run.
    fn stretches<E: From<Error>>(
        &self,
        source: Source<'_>,
        mut each: impl FnMut(Results) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let (job, skipped, mut end) = (self.job_for(&source, true)?, Skipped::default(), None);
        let (limit, columns) = (job.limit, job.columns);
        let mut consumer = |results: Results, first_index| {
            match each(Results { limit, columns, first_index, errors: skipped.0.take(), ..results })
            {
                Ok(ControlFlow::Continue(())) => return Ok(Flow::Continue),
                last => end = Some(last.map(drop)),
            }
            Ok(Flow::Stop)
        };
        let ran = self.run(source, (job, self.cost()), &skipped, &mut consumer);
        end.unwrap_or_else(|| Ok(ran.map(drop)?))
    }

    fn outcomes(&self, source: Source<'_>, mut each: impl FnMut(Outcome)) -> Result<()> {
        let plain = Batch { threads: self.threads, ..Batch::new(self.job.limit) };
        let mut consumer = |results: Results, _| {
            results.outcomes().flatten().for_each(&mut each);
            Ok(Flow::Continue)
        };
        plain.run(source, (plain.job.clone(), plain.cost()), &(), &mut consumer).map(drop)
    }

    /// `for_table` adds the columns that every table has.
    pub(super) fn job_for(&self, source: &Source<'_>, for_table: bool) -> Result<Solve> {
        let grade = source.has_guesses();
        if grade && self.job.limit != Limit::NONE {
            return Err(Error::usage("grading works with no limit on the moves"));
        }
        let columns = Columns { dimensions: for_table, grade, ..self.job.columns };
        Ok(Solve { columns, ..self.job.clone() })
    }

    pub(super) fn cost(&self) -> Cost {
        // A full search visits a share of all the pairs of cells.
        match self.job.limit.depth() {
            _ if self.job.columns.stats => |cells| cells * cells,
            13.. => |cells| cells * cells / 16,
            _ => |cells| 4 * cells,
        }
    }

    pub(super) fn pool(&self, source: &Source<'_>, cost: Cost) -> Result<WorkerPool> {
        if source.is_one_task(cost) { WorkerPool::new(1) } else { WorkerPool::up_to(self.threads) }
    }

    fn run<J: Job>(
        &self,
        source: Source<'_>,
        (job, cost): (J, Cost),
        observer: &dyn Observer,
        consumer: &mut impl Consumer<J::Product>,
    ) -> Result<Totals> {
        let pool = self.pool(&source, cost)?;
        let mut pipeline = Pipeline { rules: self.rules, ..Pipeline::new(&pool, observer) };
        if self.job.columns.stats {
            // A mebibyte of large boards would keep a callback waiting for seconds.
            pipeline.chunk_size = 32 << 10;
        }
        source.run(pipeline, (job, cost), consumer).map_err(Error::with_advice)
    }
}

impl Default for Batch {
    fn default() -> Batch {
        Batch::new(Limit::default())
    }
}

fn report(
    progress: impl FnOnce(Progress) -> ControlFlow<()>,
    done: usize,
    total: Option<usize>,
) -> Result<()> {
    match progress(Progress { done: done as u64, total: total.map(|total| total as u64) }) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(Error::stopped()),
    }
}

/// The errors of the bad boards that were passed over since the last stretch.
#[derive(Default)]
struct Skipped(RefCell<Vec<Error>>);

impl Observer for Skipped {
    fn bad_board_skipped(&self, error: &Error) {
        self.0.borrow_mut().push(error.without_source().with_advice());
    }
}
