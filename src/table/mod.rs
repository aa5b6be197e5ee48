//! A table as named columns. Results, boards, sweeps, censuses and races are all written from one.

mod coded;
mod formula;
mod json;
mod kept;
mod text;
mod values;

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use serde_json::Value;

pub(crate) use coded::{CodedCells, MISSING, Meaning};
pub(crate) use formula::is_formula;
pub(crate) use json::{unescaped, without_lone_surrogates};
pub(crate) use kept::KeptColumns;
pub(crate) use text::TextCells;
pub use values::{Strings, Values};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// No values, as in a Parquet part of the null type. It fits beside any other kind.
    Null,
    /// Integers of 64 bits, with a sign.
    Integer,
    /// Integers from 0 to 2^64 - 1.
    Unsigned,
    /// Floats of 64 bits.
    Float,
    /// `true` or `false`.
    Boolean,
    /// Any text, such as a user's.
    Text,
    /// Text that no format needs to escape, such as a board or a path.
    Plain,
    /// Any JSON values. Formats other than JSON get them as text.
    Json,
}

/// Named columns, as every writer and the Python package take them.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// All columns have the same length.
    pub(crate) fields: Vec<Field>,
}

/// A column with its name.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: Cow<'static, str>,
    pub cells: Cells,
}

/// A column's values, in one of three forms.
#[derive(Clone, Debug)]
pub(crate) enum Cells {
    /// Consecutive integers.
    Sequence(Range<u64>),
    Coded(CodedCells),
    Text(TextCells),
}

impl Table {
    /// Builds a small table from its rows. `Null` is a missing value.
    pub fn from_rows(columns: &[(&str, Kind)], rows: &[Vec<Value>]) -> Table {
        let mut table = Table::default();
        for (column, &(name, kind)) in columns.iter().enumerate() {
            let values = rows.iter().map(|row| match &row[column] {
                Value::Null => None,
                Value::String(text) => Some(text.clone()),
                number => Some(number.to_string()),
            });
            table.add_values(name.into(), kind, values);
        }
        table
    }

    pub(crate) fn add(&mut self, name: impl Into<Cow<'static, str>>, cells: Cells) {
        self.fields.push(Field { name: name.into(), cells });
    }

    /// Adds the columns of a table with the same rows.
    pub fn join(&mut self, other: Table) {
        assert!(other.fields.iter().all(|field| field.cells.len() == self.len()), "rows differ");
        self.fields.extend(other.fields);
    }

    /// Gives the number of rows.
    pub fn len(&self) -> usize {
        self.fields.first().map_or(0, |field| field.cells.len())
    }

    /// Tells whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.fields.iter().map(|field| field.cells.kind())
    }

    /// Makes a table with the same columns, to which rows can be appended.
    pub fn without_rows(&self) -> Table {
        let mut table = Table::default();
        for Field { name, cells } in &self.fields {
            let cells = match cells {
                Cells::Sequence(_) => Cells::Sequence(0..0),
                Cells::Coded(cells) => Cells::Coded(CodedCells::new(cells.meaning.clone())),
                Cells::Text(cells) => Cells::Text(TextCells::new(cells.kind)),
            };
            table.add(name.clone(), cells);
        }
        table
    }

    /// Adds some rows of a table that has the same columns, and whose sequences continue these.
    pub fn append(&mut self, next: &Table, rows: Range<usize>) {
        for (field, next) in self.fields.iter_mut().zip(&next.fields) {
            match (&mut field.cells, &next.cells) {
                (Cells::Sequence(numbers), Cells::Sequence(next)) => {
                    let first = next.start + rows.start as u64;
                    *numbers = first - (numbers.end - numbers.start)..first + rows.len() as u64;
                }
                (Cells::Coded(cells), Cells::Coded(next)) => cells.append(next, rows.clone()),
                (Cells::Text(cells), Cells::Text(next)) => cells.append(next, rows.clone()),
                _ => unreachable!("a column keeps its form"),
            }
        }
    }

    /// Counts the bytes of all the text in these rows.
    pub fn text_bytes(&self, rows: Range<usize>) -> usize {
        self.fields.iter().map(|field| field.cells.text_bytes(rows.clone())).sum()
    }
}

impl Cells {
    pub fn len(&self) -> usize {
        match self {
            Cells::Sequence(numbers) => (numbers.end - numbers.start) as usize,
            Cells::Coded(cells) => cells.len(),
            Cells::Text(cells) => cells.len(),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Cells::Coded(CodedCells { meaning: Meaning::Words(_), .. }) => Kind::Text,
            Cells::Sequence(_) | Cells::Coded(_) => Kind::Integer,
            Cells::Text(cells) => cells.kind,
        }
    }

    /// Reads one value of a column that is kept as text.
    pub fn parse<T: FromStr>(&self, row: usize) -> Option<T> {
        let Cells::Text(cells) = self else { return None };
        cells.parse(row)
    }

    /// Reads one value of a column of integers.
    pub fn integer(&self, row: usize) -> Option<i64> {
        match self {
            Cells::Sequence(numbers) => Some((numbers.start + row as u64) as i64),
            Cells::Coded(cells) => cells.meaning.number(cells.code(row)),
            Cells::Text(cells) => cells.parse(row),
        }
    }

    /// Reads one value of a column of text.
    #[inline(always)]
    pub fn text(&self, row: usize) -> Option<Cow<'_, [u8]>> {
        match self {
            Cells::Sequence(_) => None,
            Cells::Coded(cells) => Some(cells.meaning.word(cells.code(row))?.as_bytes().into()),
            Cells::Text(cells) => cells.text(row),
        }
    }

    /// Counts the bytes that these rows take as text. Codes and sequences take none.
    pub fn text_bytes(&self, rows: Range<usize>) -> usize {
        match self {
            Cells::Sequence(_) | Cells::Coded(_) => 0,
            Cells::Text(cells) => cells.texts().joined(rows).len(),
        }
    }
}
