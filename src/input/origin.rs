//! What messages need to know of an input.

use std::io;

use super::fault::{Fault, Offset};
use crate::error::{Error, Hint, Place};

#[derive(Default)]
pub(crate) struct Origin {
    /// Safe to show.
    pub name: String,
    /// The lines of a table's header, which are in no chunk.
    pub(super) header_lines: u64,
    /// The input has no lines, so its reader counts rows in their place.
    pub(super) is_binary: bool,
    /// Why the input is read as a board file, though it begins like a table.
    pub(super) no_table: Option<NoTable>,
}

pub(super) struct NoTable {
    pub reason: String,
    /// It may well be one, so this is worth telling even if nothing fails.
    pub is_likely_wrong: bool,
}

impl Origin {
    pub(super) fn cannot_read(&self, cause: io::Error) -> Error {
        Error::io("read", &self.name, cause)
    }

    pub fn error(&self, fault: Fault, before: Offset) -> Error {
        let before = Offset { lines: before.lines + self.header_lines, ..before };
        match &self.no_table {
            None => fault.into_error(&self.name, before),
            Some(NoTable { reason, .. }) => {
                let message =
                    format!("{}\n  = this is not read as a table, since {reason}", fault.message());
                Error::at(fault.place(&self.name, before), message).with_hint(Hint::BoardColumn)
            }
        }
    }

    /// A note on what extracting passed over.
    pub fn skipped(&self, fault: &Fault, before: Offset) -> String {
        format!("{}: skipped: {}", fault.place(&self.name, before), fault.message())
    }

    /// Where the line is that the readers count as this one.
    pub fn place_of(&self, line: u64) -> Place {
        match self.is_binary {
            true => Place::row(&self.name, line - 1),
            false => Place { line: Some(self.header_lines + line), ..Place::input(&self.name) },
        }
    }

    /// A warning that the input may be a table.
    pub fn doubt(&self) -> Option<String> {
        let NoTable { reason, .. } = self.no_table.as_ref().filter(|it| it.is_likely_wrong)?;
        Some(format!("{} is not read as a table, since {reason}", self.name))
    }
}
