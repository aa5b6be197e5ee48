//! What messages need to know of an input.

use std::io;

use super::fault::{Fault, Offset};
use crate::system::error::{Error, Hint, Place};

#[derive(Default)]
pub(crate) struct Origin {
    /// Safe to show.
    pub name: String,
    pub(super) preamble: Preamble,
    /// The input has no lines, so its reader counts rows in their place.
    pub(super) is_binary: bool,
    pub(super) no_table: Option<NoTable>,
}

/// A table's header and the lines above it, which are in no chunk.
#[derive(Default)]
pub(super) struct Preamble {
    pub len: usize,
    pub lines: u64,
    /// The lines of text above the header, and the number of the first.
    pub text_lines: u64,
    pub first_text_line: Option<u64>,
}

impl Preamble {
    /// Counts the next line as text.
    pub fn add_text_line(&mut self) {
        self.text_lines += 1;
        self.first_text_line.get_or_insert(self.lines + 1);
    }
}

/// Why an input is read as a board file, though it begins like a table.
pub(super) enum NoTable {
    /// With the reason in words.
    NoColumn(String),
    /// Its header would be this one name.
    Title(String),
}

impl NoTable {
    fn reason(&self) -> String {
        match self {
            NoTable::NoColumn(reason) => reason.clone(),
            NoTable::Title(name) => format!("its line `{name}` could be a title"),
        }
    }
}

impl Origin {
    pub(super) fn cannot_read(&self, cause: io::Error) -> Error {
        Error::io("read", &self.name, cause)
    }

    fn past_preamble(&self, before: Offset) -> Offset {
        Offset { lines: before.lines + self.preamble.lines, ..before }
    }

    pub fn error(&self, fault: Fault, before: Offset) -> Error {
        let before = self.past_preamble(before);
        let Some(reason) = self.no_table.as_ref().map(NoTable::reason) else {
            return fault.into_error(&self.name, before);
        };
        let message =
            format!("{}\n  = this is not read as a table, since {reason}", fault.message());
        Error::at(fault.place(&self.name, before), message).with_hint(Hint::BoardColumn)
    }

    /// A note on a table's row, or on what extracting passed over.
    pub fn warning(&self, fault: &Fault, before: Offset) -> String {
        let place = fault.place(&self.name, self.past_preamble(before));
        let verb = if fault.row.is_some() { "" } else { "skipped: " };
        format!("{place}: {verb}{}", fault.message())
    }

    /// Where the line is that the readers count as this one.
    pub fn place_of(&self, line: u64) -> Place {
        match self.is_binary {
            true => Place::row(&self.name, line - 1),
            false => Place { line: Some(self.preamble.lines + line), ..Place::input(&self.name) },
        }
    }

    /// How many lines of text stand above a table's header, and where the first is.
    pub fn title(&self) -> Option<(u64, Place)> {
        let line = Some(self.preamble.first_text_line?);
        Some((self.preamble.text_lines, Place { line, ..Place::input(&self.name) }))
    }

    /// A note that the input may well be a table, which is worth telling even if nothing fails.
    pub fn doubt(&self) -> Option<String> {
        let title = self.no_table.as_ref().filter(|it| matches!(it, NoTable::Title(_)))?;
        Some(format!("{} is not read as a table, since {}", self.name, title.reason()))
    }
}
