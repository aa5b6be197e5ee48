//! Where a batch gets its boards.

use std::fmt;
use std::io::Read;
use std::path::Path;

use itertools::Itertools;

use super::files::{FileSettings, Files};
use super::indexed::{ByIndex, Indexed, IndexedSource, task_at};
use super::memory::{BoardTexts, CellArray};
use super::stages::{self, Consumer, Job};
use super::totals::Totals;
use crate::board::Boards;
use crate::input::{Input, ReadOptions};
use crate::system::{Error, Monitor, Result, WorkerPool};

/// Where a [`Batch`](crate::Batch) gets its boards: a file, a stream, strings, cells, or
/// [`Boards`].
///
/// ```
/// use tiltmill::{Batch, Source};
///
/// let code = "// A test:\n// 1 3\n// o.o\nint main() {}\n";
/// let boards = Batch::default().read(Source::reader(code.as_bytes()).extract(true))?;
/// assert_eq!(boards.get(0), Some("o.o".parse()?));
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[must_use]
pub struct Source<'a> {
    supply: Supply<'a>,
    pub(crate) settings: FileSettings,
    guesses: Option<&'a [&'a [u8]]>,
    on_note: Box<dyn FnMut(&str) + Send + 'a>,
}

enum Supply<'a> {
    Inputs(Vec<Input>),
    Indexed(Box<dyn Indexed + 'a>),
    /// The source's arguments are wrong. The run fails with this message.
    Refused(String),
}

impl<'a> Source<'a> {
    /// Reads a file in any form that `tiltmill solve` reads, or a folder of Parquet files. Parquet and
    /// compressed files need the `tables` feature. The file is [memory-mapped](Source::memory_map).
    pub fn file(path: impl AsRef<Path>) -> Source<'a> {
        Source::inputs(vec![Input::Path(path.as_ref().into())], ReadOptions::default())
    }

    /// Reads a stream in any form that a file may have, on a thread of its own.
    pub fn reader(reader: impl Read + Send + 'static) -> Source<'a> {
        Source::inputs(vec![Input::Reader(Box::new(reader))], ReadOptions::default())
    }

    /// Reads strings of exactly one board each, in any form that a file may have.
    pub fn texts(texts: &'a [&'a [u8]]) -> Source<'a> {
        Source::indexed(BoardTexts(texts))
    }

    /// Reads boards of `rows * cols` cells each, one after another, as
    /// [`Board::from_cells`](crate::Board::from_cells) takes them.
    pub fn cells(cells: &'a [u8], rows: usize, cols: usize) -> Source<'a> {
        let array = CellArray { cells, rows, cols };
        if array.indices().end as usize * rows * cols == cells.len() {
            return Source::indexed(array);
        }
        let count = cells.len();
        Source::new(Supply::Refused(format!("{count} cells are not whole boards of {rows}x{cols}")))
    }

    /// Sets whether a file may be memory-mapped, as it is by default. That is faster, but the process
    /// gets `SIGBUS` if another cuts the file short meanwhile.
    pub fn memory_map(mut self, allowed: bool) -> Self {
        self.settings.options.no_mapping = !allowed;
        self
    }

    /// Calls `on_note`, once all is read, with each remark that the commands would print, such
    /// as that lines of text were skipped.
    pub fn on_note(self, on_note: impl FnMut(&str) + Send + 'a) -> Self {
        Source { on_note: Box::new(on_note), ..self }
    }

    /// Finds the boards of a file or stream in any text, such as a program's comments and strings.
    pub fn extract(mut self, extract: bool) -> Self {
        self.settings.options.extract = extract;
        self
    }

    /// Reads a file or stream as a table, with its boards in this column.
    pub fn board_column(mut self, name: impl Into<String>) -> Self {
        self.settings.options.board_column = Some(name.into());
        self
    }

    /// Reads a file or stream as a table, and grades the moves in this column, as
    /// [`Solver::grade`](crate::Solver::grade) does. The batch must have no limit.
    pub fn grade_column(mut self, name: impl Into<String>) -> Self {
        self.settings.options.guess_column = Some(name.into());
        self
    }

    /// For boards in memory, grades one string of moves for each. The batch must have no limit.
    ///
    /// ```
    /// use tiltmill::{Batch, Column, Limit, Source, Values};
    ///
    /// let source = Source::texts(&[b".o..o", b".o..o"]).grade(&[b"R", b"LL"]);
    /// let results = Batch::new(Limit::NONE).solve(source)?;
    /// let Some(Values::Strings(verdicts)) = results.values(Column::Verdict) else { panic!() };
    /// assert!(verdicts.iter().eq(["optimal", "wins"]));
    /// assert_eq!(results.values(Column::Mistake), Some(Values::Integers(vec![-1, 1])));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn grade(self, guesses: &'a [&'a [u8]]) -> Self {
        Source { guesses: Some(guesses), ..self }
    }

    pub(crate) fn inputs(inputs: Vec<Input>, options: ReadOptions) -> Source<'a> {
        let mut source = Source::new(Supply::Inputs(inputs));
        source.settings.options = options;
        source
    }

    pub(crate) fn indexed(boards: impl Indexed + 'a) -> Source<'a> {
        Source::new(Supply::Indexed(Box::new(boards)))
    }

    fn new(supply: Supply<'a>) -> Source<'a> {
        let settings = FileSettings { chunk_size: 1 << 20, ..FileSettings::default() };
        Source { supply, settings, guesses: None, on_note: Box::new(|_| ()) }
    }

    pub(super) fn has_guesses(&self) -> bool {
        self.guesses.is_some() || self.settings.options.guess_column.is_some()
    }

    /// Gives the number of boards, if it is known beforehand.
    pub(super) fn len(&self) -> Option<u64> {
        let Supply::Indexed(boards) = &self.supply else { return None };
        Some(boards.indices().end - boards.indices().start)
    }

    /// Tells whether the whole job is one task, and so not worth a thread.
    pub(super) fn is_one_task(&self, job: &impl Job) -> bool {
        let Supply::Indexed(boards) = &self.supply else { return false };
        task_at(&**boards, boards.indices().start, &|cells| job.cost(cells)) == boards.indices()
    }

    /// Runs the job on all the boards, and gives the consumer its products in order.
    pub(crate) fn run<J: Job>(
        mut self,
        job: &J,
        pool: &WorkerPool,
        monitor: &Monitor,
        consumer: Consumer<'_, J::Product>,
    ) -> Result<Totals> {
        self.check().map_err(Error::usage)?;

        let totals = match self.supply {
            Supply::Refused(reason) => return Err(Error::usage(reason)),
            Supply::Inputs(inputs) => {
                let inputs = inputs.into_iter().map(Input::parts).flatten_ok().try_collect()?;
                let mut feed = Files::new(inputs, self.settings, pool, monitor);
                stages::run(job, &mut feed, pool, monitor, consumer)?;
                feed.finish()?
            }
            Supply::Indexed(boards) => {
                let (guesses, rules, loaders) =
                    (self.guesses, self.settings.rules, Default::default());
                let source = &IndexedSource { boards: &*boards, guesses, rules, monitor, loaders };
                let (cost, next) = (&|cells| job.cost(cells), boards.indices().start);
                let mut feed = ByIndex { source, cost, next, totals: Totals::default() };
                stages::run(job, &mut feed, pool, monitor, consumer)?;
                feed.totals
            }
        };
        totals.notes().iter().for_each(|note| (self.on_note)(note));
        Ok(totals)
    }

    fn check(&self) -> Result<(), String> {
        let options = &self.settings.options;
        match (self.len(), self.guesses) {
            (None, Some(_)) => Err("a file or a stream has its guesses in a column".into()),
            (Some(_), _) if options.names_columns() || options.extract => {
                Err("only a file or a stream has columns, or text to extract boards from".into())
            }
            (Some(boards), Some(guesses)) if guesses.len() as u64 != boards => {
                let guesses = guesses.len();
                Err(format!("each board needs one guess, but there are {guesses} for {boards}"))
            }
            _ => Ok(()),
        }
    }
}

impl<'a> From<&'a Boards> for Source<'a> {
    fn from(boards: &'a Boards) -> Source<'a> {
        Source::indexed(boards)
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("len", &self.len()).finish_non_exhaustive()
    }
}
