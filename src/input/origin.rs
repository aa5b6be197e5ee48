//! Knows an input as a whole: its name, its lines that are in no chunk, and whether it changed.

use std::fs::{File, Metadata};
use std::io;

use super::fault::Fault;
use crate::system::{Error, Place, Result};

/// The input that a chunk comes from.
#[derive(Default)]
pub(crate) struct Origin {
    /// The input's name, as it is safe to show.
    pub name: String,
    /// Its size, if it is a regular file that is read as it is, from its start.
    pub size: Option<u64>,
    /// The lines of text above a table's header, by their numbers.
    pub title_lines: Vec<u64>,
    /// A note that the input may be a table, though it is not read as one.
    pub doubt: Option<String>,
    /// How many lines come before the first chunk: a table's header, and all above it.
    pub(super) lines_before: u64,
    /// The input has no lines, so its reader counts rows in their place.
    pub(super) is_binary: bool,
    /// The input if it is a regular file, and how that was when it was opened.
    pub(super) file: Option<(File, Metadata)>,
}

/// How much of an input was in earlier chunks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Offset {
    pub lines: u64,
    pub rows: u64,
}

impl Origin {
    pub(super) fn named(name: &str) -> Origin {
        Origin { name: name.into(), ..Origin::default() }
    }

    /// Makes an error about the input as a whole.
    pub(super) fn refuse(&self, cause: impl std::fmt::Display) -> Error {
        Error::at(Place::input(&self.name), cause)
    }

    pub(super) fn cannot_read(&self, mut cause: io::Error) -> Error {
        // These are zstd's words for a window that is past its decoder's limit.
        if cause.to_string().contains("too much memory for decoding") {
            cause = io::Error::other(
                "it was made with `zstd --long`; pipe it through `zstd -dc --long=31`",
            );
        }
        Error::io("read", &self.name, cause)
    }

    /// Fails if the file has another size or time of modification than when it was opened.
    pub fn check_unchanged(&self) -> Result<()> {
        let Some((file, before)) = &self.file else { return Ok(()) };
        let now = file.metadata().map_err(|cause| self.cannot_read(cause))?;
        if now.len() == before.len() && now.modified().ok() == before.modified().ok() {
            return Ok(());
        }
        let verb = if now.len() < before.len() { "shrank" } else { "changed" };
        Err(Error::failed(format!("{} {verb} while it was being read", self.name)))
    }

    /// Gives the place of the line that the readers count as this one.
    pub fn place_of(&self, line: u64) -> Place {
        match self.is_binary {
            true => Place::row(&self.name, line - 1),
            false => Place { line: Some(self.lines_before + line), ..Place::input(&self.name) },
        }
    }

    pub fn place(&self, fault: &Fault, before: Offset) -> Place {
        let row = fault.row.map(|row| before.rows + row);
        let column = row.is_none().then_some((fault.indent + fault.column).into());
        Place { row, column, ..self.place_of(before.lines + fault.line) }
    }

    pub fn error(&self, fault: &Fault, before: Offset) -> Error {
        let error = Error::at(self.place(fault, before), fault.message());
        if fault.suggests_other_format() { error.with_hint() } else { error }
    }
}
