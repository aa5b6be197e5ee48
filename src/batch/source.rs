//! Where a batch gets its boards.

use std::fmt;
use std::io::Read;
use std::path::Path;

use super::memory::{Cost, Memory};
use crate::batch::{Consumer, Job, Pipeline, Totals};
use crate::board::Boards;
use crate::error::{Error, Hint, Result};
use crate::input::{Input, ReadOptions};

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
pub struct Source<'a> {
    origin: Origin<'a>,
    options: ReadOptions,
    guesses: Option<&'a [&'a [u8]]>,
    on_note: Box<dyn FnMut(&str) + Send + 'a>,
}

enum Origin<'a> {
    Inputs(Vec<Input>),
    Memory(Memory<'a>),
}

impl<'a> Source<'a> {
    /// A file in any form that `tiltmill solve` reads. Tables need the `tables` feature.
    /// It is [memory-mapped](Source::memory_map).
    pub fn file(path: impl AsRef<Path>) -> Source<'a> {
        Source::inputs(vec![Input::Path(path.as_ref().into())], ReadOptions::default())
    }

    /// The same from a stream, which a thread of its own reads.
    pub fn reader(reader: impl Read + Send + 'static) -> Source<'a> {
        Source::inputs(vec![Input::Reader(Box::new(reader))], ReadOptions::default())
    }

    /// Strings of exactly one board each, in any form that a file may have.
    pub fn texts(texts: &'a [&'a [u8]]) -> Source<'a> {
        Source::memory(Memory::Texts(texts))
    }

    /// Boards of `rows * cols` cells each, one after another, as
    /// [`Board::from_cells`](crate::Board::from_cells) takes them.
    pub fn cells(cells: &'a [u8], rows: usize, cols: usize) -> Source<'a> {
        Source::memory(Memory::Cells { cells, rows, cols })
    }

    /// Whether a file may be memory-mapped, as it is by default. That is faster, but the process
    /// gets `SIGBUS` if another cuts the file short meanwhile.
    #[must_use]
    pub fn memory_map(mut self, allowed: bool) -> Self {
        self.options.no_mapping = !allowed;
        self
    }

    /// Calls `on_note`, once all is read, with each remark that the commands would print, such
    /// as that lines of text were skipped.
    #[must_use]
    pub fn on_note(self, on_note: impl FnMut(&str) + Send + 'a) -> Self {
        Source { on_note: Box::new(on_note), ..self }
    }

    /// Finds the boards of a file or stream in any text, such as a program's comments and strings.
    #[must_use]
    pub fn extract(mut self, extract: bool) -> Self {
        self.options.extract = extract;
        self
    }

    /// Reads a file or stream as a table, with its boards in this column.
    #[must_use]
    pub fn board_column(mut self, name: impl Into<String>) -> Self {
        self.options.board_column = Some(name.into());
        self
    }

    /// Reads a file or stream as a table, and grades the moves in this column, as
    /// [`Solver::grade`](crate::Solver::grade) does. The batch must have no limit.
    #[must_use]
    pub fn grade_column(mut self, name: impl Into<String>) -> Self {
        self.options.guess_column = Some(name.into());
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
    #[must_use]
    pub fn grade(self, guesses: &'a [&'a [u8]]) -> Self {
        Source { guesses: Some(guesses), ..self }
    }

    pub(crate) fn inputs(inputs: Vec<Input>, options: ReadOptions) -> Source<'a> {
        Source { origin: Origin::Inputs(inputs), options, guesses: None, on_note: Box::new(|_| ()) }
    }

    fn memory(memory: Memory<'a>) -> Source<'a> {
        Source {
            origin: Origin::Memory(memory),
            ..Source::inputs(Vec::new(), ReadOptions::default())
        }
    }

    pub(super) fn has_guesses(&self) -> bool {
        self.guesses.is_some() || self.options.guess_column.is_some()
    }

    /// The number of boards, if it is known beforehand.
    pub(super) fn len(&self) -> Option<usize> {
        match &self.origin {
            Origin::Inputs(_) => None,
            Origin::Memory(memory) => Some(memory.len()),
        }
    }

    /// Whether threads would have nothing to do.
    pub(super) fn is_one_task(&self, cost: Cost) -> bool {
        matches!(&self.origin, Origin::Memory(memory) if memory.tasks(cost).nth(1).is_none())
    }

    pub(super) fn run<J: Job>(
        mut self,
        pipeline: Pipeline<'_>,
        (job, cost): (J, Cost),
        consumer: &mut impl Consumer<J::Product>,
    ) -> Result<Totals> {
        self.check().map_err(Error::usage)?;
        match self.origin {
            Origin::Inputs(inputs) => {
                let totals =
                    Pipeline { options: self.options, ..pipeline }.run(inputs, job, consumer)?;
                for note in totals.notes() {
                    (self.on_note)(&(note.text + note.hint.map_or("", Hint::advice)));
                }
                Ok(totals)
            }
            Origin::Memory(memory) => memory.run(self.guesses, &pipeline, (job, cost), consumer),
        }
    }

    fn check(&self) -> Result<(), String> {
        let is_table = self.options.board_column.is_some() || self.options.guess_column.is_some();
        match (&self.origin, self.guesses) {
            (Origin::Inputs(_), Some(_)) => {
                Err("a file or a stream has its guesses in a column".into())
            }
            (Origin::Inputs(_), _) if is_table && self.options.extract => {
                Err("boards are extracted from text or read from a column, not both".into())
            }
            (Origin::Memory(_), _) if is_table || self.options.extract => {
                Err("only a file or a stream has columns, or text to extract boards from".into())
            }
            (Origin::Memory(memory @ Memory::Cells { cells, rows, cols }), _)
                if memory.len() * rows * cols != cells.len() =>
            {
                Err(format!("{} cells are not whole boards of {rows}x{cols}", cells.len()))
            }
            (Origin::Memory(memory), Some(guesses)) if guesses.len() != memory.len() => {
                let (boards, guesses) = (memory.len(), guesses.len());
                Err(format!("each board needs one guess, but there are {guesses} for {boards}"))
            }
            _ => Ok(()),
        }
    }
}

impl<'a> From<&'a Boards> for Source<'a> {
    fn from(boards: &'a Boards) -> Source<'a> {
        Source::memory(Memory::Boards(boards))
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("len", &self.len()).finish_non_exhaustive()
    }
}
