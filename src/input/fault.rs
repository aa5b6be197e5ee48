//! Describes a fault in an input, and writes the message that reports it.

use std::fmt::{Display, Write};

use itertools::Itertools;

use super::line_end::MAX_LINE;
use crate::board::{Judge, Puzzle};
use crate::system::shown_characters;

pub(super) const HIDDEN_ROWS: &str = "rows behind comment marks, in quotes or among text\n\
    leave the rows alone on their lines, or delete them";
const NO_BOARD: &str = "there is text, but no board\n\
    a board is a line `ROWS COLS`, then rows of `#`, `.` and the pieces";
const BINARY: &str = "binary data, not text\n\
    a compressed file must be named *.gz or *.zst, and UTF-16 needs a byte-order mark";
const LONG_LINE: &str = "a line of more than 1 MiB\nis this a file of boards?";

/// A cause with its place. Lines count from 1 at the start of the reader's own text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    /// What is wrong. A second line, if there is one, gives the likely fix.
    pub(super) cause: String,
    pub(super) line: u64,
    /// The character at fault in the excerpt, from 1.
    pub(super) column: u32,
    /// How many characters of the line come before the excerpt.
    pub(super) indent: u32,
    pub(super) excerpt: Vec<u8>,
    /// The number of a table's row, from 0. The column is then only the one within the excerpt.
    pub(super) row: Option<u64>,
}

impl Fault {
    /// At most this many bytes of a line are kept to show.
    pub(super) const EXCERPT: usize = 16 << 10;

    pub(super) fn on_line(line: u64, column: u32, cause: impl Display, text: &[u8]) -> Fault {
        let excerpt = text[..text.len().min(Fault::EXCERPT)].to_vec();
        Fault { cause: cause.to_string(), line, column, indent: 0, excerpt, row: None }
    }

    /// Makes a fault that has no line to show.
    pub(super) fn of(cause: impl Display) -> Fault {
        Fault::on_line(1, 1, cause, b"")
    }

    /// Makes the fault of an input that has only text, which begins on this line.
    pub fn no_board(line: u64) -> Fault {
        Fault::on_line(line, 1, NO_BOARD, b"")
    }

    /// Makes the fault of a line that is not text at all, if this is one.
    pub(super) fn unreadable(line: u64, text: &[u8]) -> Option<Fault> {
        let (column, cause) = match memchr::memchr(0, text) {
            Some(at) => (shown_characters(&text[..at]).count() as u32 + 1, BINARY),
            None if text.len() > MAX_LINE => (1, LONG_LINE),
            None => return None,
        };
        Some(Fault::on_line(line, column, cause, text))
    }

    /// Says whether the input may be source code or a table, and not a board file at all.
    pub(super) fn suggests_other_format(&self) -> bool {
        self.row.is_none() && [HIDDEN_ROWS, NO_BOARD].contains(&&*self.cause)
    }

    /// Writes the cause, the line with a mark under the column, and the likely fix.
    pub fn message(&self) -> String {
        let column = self.column as usize;
        // A long line is shown around the column.
        let skipped = if column > 72 { column - 40 } else { 0 };
        let mut characters: Vec<String> =
            shown_characters(&self.excerpt).skip(skipped).take(81).collect();
        if let Some(cut) = characters.get_mut(80) {
            *cut = "…".into();
        }
        if let Some(cut) = characters.first_mut().filter(|_| skipped > 0) {
            *cut = "…".into();
        }
        let mut lines = self.cause.lines();
        let mut text = String::from_iter(lines.next());
        if !characters.is_empty() {
            let before = characters.iter().take(column - 1 - skipped);
            let indent = before.map(|shown| shown.chars().count()).sum();
            _ = write!(text, "\n  | {}\n  | {:indent$}^", characters.concat(), "");
        }
        lines.fold(text, |text, fix| text + "\n  = " + fix)
    }
}

/// Says that a board is of this puzzle, where the judge takes only the other.
pub(super) fn other_puzzle(found: Puzzle) -> String {
    let judges = Judge::ALL.iter().filter(|judge| judge.puzzle == found);
    let numbers = judges.map(|judge| judge.number).join(", ");
    format!(
        "a {found} board, which this judge does not take\nthe problems for {found} are: {numbers}"
    )
}
