//! What `solve` can say of a board: its answer, labels, grades and fold, as the columns of a table.
//!
//! `column` names the columns, `passes` does the work that they need, and `rows` stores it.

mod column;
mod fold;
pub(crate) mod guess;
mod labels;
mod passes;
mod rows;
mod solver;

use std::fmt;

pub use column::Column;
pub(crate) use column::Columns;
pub use guess::{Grade, Verdict};
use labels::Labeller;
pub(crate) use passes::Passes;
pub use solver::Solver;

use crate::board::{Answer, Limit, Outcome, Texts};
use crate::system::Error;
use crate::table::{Cells, Strings, Table, Values};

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
    wanted: Columns,
    pub(crate) answers: Vec<Answer>,
    columns: Vec<Column>,
    /// A field for each of `columns`, with a row for every board, bad ones included.
    pub(crate) table: Table,
    pub(crate) errors: Vec<Error>,
    unreadable: u64,
}

impl Results {
    /// Counts the guesses whose verdict is [`Verdict::Unreadable`].
    pub fn unreadable(&self) -> u64 {
        self.unreadable
    }

    /// Gives the number of rows.
    pub fn len(&self) -> usize {
        self.answers.len()
    }

    /// Tells whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    /// Gives each board's outcome, or `None` for a bad board that was passed over.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Option<Outcome>> {
        let outcome =
            |answer: Answer| (answer != Answer::INVALID).then(|| answer.outcome(self.limit));
        self.answers.iter().copied().map(outcome)
    }

    /// Gives the errors of the bad boards that were passed over, at most the first 20 of a run.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// Lists the columns, in the order of the command's tables.
    pub fn columns(&self) -> Vec<Column> {
        self.columns.clone()
    }

    /// Builds one column, or gives `None` if it was not asked for.
    pub fn values(&self, column: Column) -> Option<Values> {
        self.cells(column).map(|cells| Values::of(cells, self.len()))
    }

    /// Builds a column of integers. Gives `None` if it was not asked for, or holds strings.
    pub fn integers(&self, column: Column) -> Option<Vec<i64>> {
        let Values::Integers(integers) = self.values(column)? else { return None };
        Some(integers)
    }

    /// Builds a column of strings. Gives `None` if it was not asked for, or holds integers.
    pub fn strings(&self, column: Column) -> Option<Strings> {
        let Values::Strings(strings) = self.values(column)? else { return None };
        Some(strings)
    }

    /// Gives up the table, for the Python package.
    #[doc(hidden)]
    pub fn into_table(self) -> Table {
        self.table
    }

    /// Makes results that have the wanted columns, and no rows yet.
    pub(crate) fn new(limit: Limit, wanted: Columns) -> Results {
        let mut results = Results { limit, wanted, ..Results::default() };
        results.add_rows(None, &Default::default());
        results
    }

    /// Adds the rows that follow, which have the same columns.
    pub(crate) fn append(&mut self, next: Results) {
        self.table.append(&next.table, 0..next.len());
        self.unreadable += next.unreadable;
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

    /// Estimates the memory that the rows take.
    pub(crate) fn size_in_bytes(&self) -> usize {
        self.len() * size_of::<u32>() * self.columns.len() + self.table.text_bytes(0..self.len())
    }

    pub(crate) fn paths(&self) -> Option<&Texts> {
        let Cells::Text(paths) = self.cells(Column::Path)? else { return None };
        Some(paths.texts())
    }

    fn cells(&self, column: Column) -> Option<&Cells> {
        Some(&self.table.fields[self.place(column)?].cells)
    }

    fn place(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|&other| other == column)
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut results = f.debug_struct("Results");
        results.field("len", &self.len()).field("columns", &self.columns()).finish_non_exhaustive()
    }
}
