//! Describes a table that is text and one of its rows, in the same way for CSV and JSON.

use std::borrow::Cow;

use crate::input::fault::Fault;
use crate::input::line_end::first_line;

/// A row's cell in each column that is read, or `None` where it has none.
pub type RowCells<'a> = [Option<Cow<'a, [u8]>>];

#[derive(Clone, Copy)]
pub enum TextFormat {
    Csv(CsvLayout),
    JsonLines,
    JsonArray,
}

/// What a header says of the rows under it.
#[derive(Clone, Copy)]
pub struct CsvLayout {
    /// It is a newline in a table of one column, whose lines are not split.
    pub delimiter: u8,
    pub fields: usize,
}

/// The first row of a text.
pub struct TextRow {
    /// How many bytes it has, with its line end.
    pub len: usize,
    /// How many line ends those bytes have.
    pub lines: u64,
    /// How many of them come before the place that a message should point at.
    pub lines_before: u64,
    pub status: RowStatus,
}

pub enum RowStatus {
    Whole,
    /// Its fields are all empty, so it is no row.
    Empty,
    /// It is only blanks, punctuation between rows, or the fence that closes a Markdown block.
    Filler,
    Bad(Box<Fault>),
    /// It is so bad that the next row cannot be found.
    Fatal(Box<Fault>),
}

/// Says whether a line holds nothing of a table: a closing fence, or the Ctrl-Z that ends a file.
pub fn is_filler(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), b"```" | b"~~~" | b"\x1A")
}

/// Makes a fault that shows the line which this offset is on.
#[cold]
pub fn fault_at(text: &[u8], at: usize, cause: &str) -> Box<Fault> {
    let start = memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1);
    let start = start.max(at.saturating_sub(Fault::EXCERPT / 2));
    let line = first_line(&text[start..]).map_or(&text[start..], |(line, _)| line);
    let column = text[start..at].iter().filter(|&&byte| byte & 0xC0 != 0x80).count() + 1;
    Box::new(Fault::on_line(1, column as u32, cause, line))
}
