//! The columns of results as users get them.

use std::fmt;
use std::ops::Range;

use super::{Column, Results};
use crate::system::error::Error;
use crate::system::memory::require_memory;
use crate::table::{Cells, Kind};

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
    /// Builds one column, or gives `None` if it was not asked for.
    pub fn values(&self, column: Column) -> Option<Values> {
        self.cells(column).map(|cells| Values::of(cells, 0..self.len()))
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

    /// Builds these rows of a column, as far as there are any.
    ///
    /// # Errors
    /// The column was not asked for, or the values do not fit in memory.
    pub fn try_values(&self, column: Column, rows: Range<usize>) -> Result<Values, Error> {
        let not_asked = || Error::usage(format!("the column `{column}` was not asked for"));
        let cells = self.cells(column).ok_or_else(not_asked)?;
        let end = rows.end.min(self.len());
        let rows = rows.start.min(end)..end;
        // A number, or an offset and a word that may be copied once as its buffer grows.
        let per_row = if cells.kind() == Kind::Integer { 8 } else { 32 };
        require_memory(per_row * rows.len() + cells.text_bytes(rows.clone()))?;
        Ok(Values::of(cells, rows))
    }
}

impl Values {
    fn of(cells: &Cells, rows: Range<usize>) -> Values {
        if cells.kind() == Kind::Integer {
            return Values::Integers(rows.map(|row| cells.integer(row).unwrap_or(-1)).collect());
        }
        let mut bytes = Vec::with_capacity(cells.text_bytes(rows.clone()));
        let mut offsets = Vec::with_capacity(rows.len() + 1);
        offsets.push(0);
        for row in rows {
            bytes.extend_from_slice(&cells.text(row).unwrap_or_default());
            offsets.push(bytes.len() as i64);
        }
        let text = String::from_utf8(bytes).expect("columns hold ASCII");
        Values::Strings(Strings { text, offsets })
    }
}

impl Strings {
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
