//! The columns of results as users get them.

use std::fmt;

use crate::board::{Answer, Column, Outcome, Results, Value};
use crate::error::Error;

/// All the values of one [`Column`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// Counts and indices, with -1 for a missing one.
    Integers(Vec<i64>),
    /// ASCII text, with an empty string for a missing one.
    Strings(Strings),
}

/// Many strings in one buffer.
#[derive(Clone, PartialEq, Eq)]
pub struct Strings {
    text: String,
    offsets: Vec<i64>,
}

impl Results {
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
        self.columns.iter().collect()
    }

    /// Builds one column, or gives `None` if it was not asked for.
    pub fn values(&self, column: Column) -> Option<Values> {
        let cells = (0..self.len()).map(|row| self.value(column, row));
        self.columns.has(column).then(|| match column.is_text() {
            true => Values::Strings(Strings::of(cells.map(|cell| cell.and_then(Value::text)))),
            false => Values::Integers(
                cells.map(|cell| cell.and_then(Value::integer).unwrap_or(-1)).collect(),
            ),
        })
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut results = f.debug_struct("Results");
        results.field("len", &self.len()).field("columns", &self.columns()).finish_non_exhaustive()
    }
}

impl Strings {
    fn of<'a>(cells: impl ExactSizeIterator<Item = Option<&'a [u8]>>) -> Strings {
        let (mut bytes, mut offsets) = (Vec::new(), Vec::with_capacity(cells.len() + 1));
        offsets.push(0);
        for cell in cells {
            bytes.extend_from_slice(cell.unwrap_or_default());
            offsets.push(bytes.len() as i64);
        }
        Strings { text: String::from_utf8(bytes).expect("columns hold ASCII"), offsets }
    }

    /// The number of strings.
    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Whether there are no strings.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The string at this index, or `None` past the end.
    pub fn get(&self, index: usize) -> Option<&str> {
        let &[start, end] = self.offsets.get(index..)?.first_chunk()?;
        Some(&self.text[start as usize..end as usize])
    }

    /// Each string in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.offsets.windows(2).map(|ends| &self.text[ends[0] as usize..ends[1] as usize])
    }

    /// The strings end to end, and the offsets before, between and after them, as in Arrow.
    pub fn into_parts(self) -> (Vec<u8>, Vec<i64>) {
        (self.text.into_bytes(), self.offsets)
    }
}

impl fmt::Debug for Strings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
