//! A column as users get it: an array of numbers, or strings in one buffer.

use std::fmt::{self, Display};

use super::{Cells, Kind, Table, TextCells};
use crate::system::{Result, require_memory};

/// All the values of one [`Column`](crate::Column).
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

/// The Python package reads and builds tables with these methods. A column is named by its place.
impl Table {
    /// Lists the columns' names.
    pub fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.name.to_string()).collect()
    }

    /// Builds the first `rows` of a column of floats, with NaN for what is missing.
    pub fn floats(&self, column: usize, rows: usize) -> Option<Vec<f64>> {
        let cells = Some(&self.fields[column].cells).filter(|cells| cells.kind() == Kind::Float)?;
        Some((0..rows).map(|row| cells.parse(row).unwrap_or(f64::NAN)).collect())
    }

    /// Builds the first `rows` of any other column, unless they do not fit in memory.
    pub fn values(&self, column: usize, rows: usize) -> Result<Values> {
        let cells = &self.fields[column].cells;
        // A row takes a number, or an offset and a word that may be copied as its buffer grows.
        let per_row = if cells.kind() == Kind::Integer { 8 } else { 32 };
        require_memory(per_row * rows + cells.text_bytes(0..rows))?;
        Ok(Values::of(cells, rows))
    }

    /// Adds a column of values in their usual spelling. `None` is a missing value.
    pub fn add_values(
        &mut self,
        name: String,
        kind: Kind,
        values: impl Iterator<Item = Option<impl Display>>,
    ) {
        let mut cells = TextCells::new(kind);
        for value in values {
            cells.push(value.map(|value| value.to_string()).as_deref().map(str::as_bytes));
        }
        self.add(name, Cells::Text(cells));
    }
}

impl Values {
    pub(crate) fn of(cells: &Cells, rows: usize) -> Values {
        let rows = 0..rows;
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
        let text = String::from_utf8(bytes).expect("columns hold UTF-8");
        Values::Strings(Strings { text, offsets })
    }
}

impl Strings {
    /// Gives the number of strings.
    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Tells whether there are no strings.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Gives the string at this index, or `None` past the end.
    pub fn get(&self, index: usize) -> Option<&str> {
        let &[start, end] = self.offsets.get(index..)?.first_chunk()?;
        Some(&self.text[start as usize..end as usize])
    }

    /// Gives each string in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.offsets.windows(2).map(|ends| &self.text[ends[0] as usize..ends[1] as usize])
    }

    /// Gives the strings end to end, and the offsets around them, as Arrow holds them.
    #[doc(hidden)]
    pub fn into_parts(self) -> (Vec<u8>, Vec<i64>) {
        (self.text.into_bytes(), self.offsets)
    }
}

impl fmt::Debug for Strings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
