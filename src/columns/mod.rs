//! What solving finds, as the columns of a table. `columns` defines each of them.

mod column;
mod fold;
pub(crate) mod guess;
mod labels;
mod passes;
mod solver;
mod values;

use std::fmt;

pub use column::Column;
pub(crate) use column::Columns;
pub use guess::{Grade, Verdict};
use labels::Labeller;
pub(crate) use passes::{Passes, Solved};
pub use solver::Solver;
pub use values::{Strings, Values};

use crate::board::{Answer, Block, Limit, Outcome, Texts};
use crate::system::error::Error;
use crate::table::{Cells, Table};

/// What solving found, a row to a board: the table of `tiltmill solve`, kept in compact columns.
///
/// ```
/// use tiltmill::{Batch, Column, Source, Values};
///
/// let results = Batch::default().solve(Source::texts(&[b"#..o.o..", b"#oo#"]))?;
/// assert_eq!(results.values(Column::Moves), Some(Values::Integers(vec![3, -1])));
/// assert_eq!(results.integers(Column::Cols), Some(vec![8, 4]));
/// assert_eq!(results.values(Column::Path), None);
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Default)]
pub struct Results {
    limit: Limit,
    pub(crate) answers: Vec<Answer>,
    columns: Vec<Column>,
    /// A field for each of `columns`, with a row for every board, bad ones included.
    pub(crate) table: Table,
    pub(crate) errors: Vec<Error>,
    pub(crate) odd_guesses: OddGuesses,
}

/// The guesses that a strict grade may do no justice.
#[derive(Clone, Copy, Default)]
pub(crate) struct OddGuesses {
    pub unreadable: u64,
    /// These count as claims that there is no win.
    pub blank: u64,
}

impl OddGuesses {
    pub fn add(&mut self, more: OddGuesses) {
        self.unreadable += more.unreadable;
        self.blank += more.blank;
    }
}

impl Results {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.answers.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    /// Each board's outcome, or `None` for a bad board that was passed over.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Option<Outcome>> {
        let outcome =
            |answer: Answer| (answer != Answer::INVALID).then(|| answer.outcome(self.limit));
        self.answers.iter().copied().map(outcome)
    }

    /// What is wrong with the bad boards that were passed over. Only a run's first 20 are told.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// The columns that there are, in the order of the command's tables.
    pub fn columns(&self) -> Vec<Column> {
        self.columns.clone()
    }

    /// With no rows yet.
    pub(crate) fn new(limit: Limit, wanted: Columns) -> Results {
        let mut results = Results { limit, columns: wanted.iter().collect(), ..Results::default() };
        for column in &results.columns {
            results.table.add(column.name(), column.empty_cells(limit));
        }
        results
    }

    /// Solves the block, and adds a row for each of its boards.
    pub(crate) fn add_block(&mut self, block: &Block, guesses: &[&[u8]], passes: &mut Passes) {
        let first = self.len();
        self.answers.resize(first + block.len(), Answer::NO_WIN);
        let mut solved = passes.solve(block, guesses, self.limit, &mut self.answers[first..]);
        for (column, field) in self.columns.iter().zip(&mut self.table.fields) {
            column.compute(&mut solved, &mut field.cells);
        }
        if solved.wanted.grade && !solved.wanted.free_text {
            let unreadable =
                solved.grades().iter().filter(|grade| grade.verdict == Verdict::Unreadable);
            let blank = guesses.iter().filter(|guess| guess::is_blank(guess));
            self.odd_guesses.add(OddGuesses {
                unreadable: unreadable.count() as u64,
                blank: blank.count() as u64,
            });
        }
    }

    pub(crate) fn add_bad_board(&mut self) {
        self.answers.push(Answer::INVALID);
        for (column, field) in self.columns.iter().zip(&mut self.table.fields) {
            column.add_without_boards(1, self.limit, &mut field.cells);
        }
    }

    /// Adds the rows that follow, which have the same columns.
    pub(crate) fn append(&mut self, next: Results) {
        self.table.append(&next.table, 0..next.len());
        self.errors.extend(next.errors);
        self.answers.extend(next.answers);
    }

    /// Gives the first row this index.
    pub(crate) fn number_from(&mut self, first: u64) {
        for field in &mut self.table.fields {
            if let Cells::Sequence(indices) = &mut field.cells {
                *indices = first..first + self.answers.len() as u64;
            }
        }
    }

    /// About how much memory the rows take.
    pub(crate) fn size_in_bytes(&self) -> usize {
        self.len() * size_of::<u32>() * self.columns.len() + self.table.text_bytes(0..self.len())
    }

    pub(crate) fn paths(&self) -> Option<&Texts> {
        let Cells::Text(paths) = self.cells(Column::Path)? else { return None };
        Some(paths.texts())
    }

    fn cells(&self, column: Column) -> Option<&Cells> {
        let place = self.columns.iter().position(|&other| other == column)?;
        Some(&self.table.fields[place].cells)
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut results = f.debug_struct("Results");
        results.field("len", &self.len()).field("columns", &self.columns()).finish_non_exhaustive()
    }
}
