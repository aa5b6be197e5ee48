//! Splits CSV into rows and fields.
//!
//! A board's field is long, so its end is searched for with vectors, and it is never copied.

use std::borrow::Cow;

use memchr::memchr;

use super::columns::TableColumns;
use super::row::{RowCells, RowStatus, TextRow, find_any};
use crate::input::fault::Fault;
use crate::input::forgiving::{is_piece, is_wall_or_floor};
use crate::input::line_end::{count_line_ends, line_end_len, settled};
use crate::system::text::counted;

/// What a header says of the rows under it.
pub(in crate::input) struct CsvLayout {
    pub(super) delimiter: u8,
    pub(super) fields: usize,
    pub(super) columns: TableColumns<usize>,
}

/// The delimiter of a table of one column, whose lines are not split.
pub(super) const NO_DELIMITER: u8 = b'\n';

/// How far a row reaches.
pub(super) struct Extent {
    /// Its line end included.
    pub len: usize,
    pub lines: u64,
    pub fields: usize,
    pub has_line_end: bool,
    /// Some field's quotes do not match, so this may be several rows.
    pub is_broken: bool,
}

/// A field without its outer quotes.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    raw: &'a [u8],
    has_doubled_quotes: bool,
}

impl<'a> Field<'a> {
    #[inline]
    fn text(self) -> Cow<'a, [u8]> {
        if !self.has_doubled_quotes {
            return self.raw.into();
        }
        // Each part ends in a quote, so every second part is only the twin of the one before.
        self.raw.split_inclusive(|&byte| byte == b'"').step_by(2).flatten().copied().collect()
    }

    fn is_blank(self) -> bool {
        self.raw.trim_ascii().is_empty()
    }
}

/// Gives `each` the fields of the first row, with their numbers. `None` if the row may go on past
/// the text.
#[inline]
pub(super) fn split<'a>(
    text: &'a [u8],
    delimiter: u8,
    is_last: bool,
    mut each: impl FnMut(usize, Field<'a>),
) -> Option<Extent> {
    let text = if is_last || !text.ends_with(b"\r") { text } else { settled(text) };
    let field_end = |text| find_any(text, [delimiter, b'\n', b'\r']);
    let mut row = Extent { len: 0, lines: 1, fields: 0, has_line_end: true, is_broken: false };
    loop {
        let rest = &text[row.len..];
        let blanks = rest.iter().take_while(|&&byte| byte == b' ').count();
        let plain = |end| (Field { raw: &rest[..end], has_doubled_quotes: false }, end);
        let (field, end) = if rest.get(blanks) == Some(&b'"') {
            let (inner, closed) = quoted(&rest[blanks + 1..]);
            let after = closed.unwrap_or_default();
            let stray = &after[..field_end(after)];
            let end = rest.len() - after.len() + stray.len();
            let is_clean = closed.is_some() && stray.trim_ascii().is_empty();
            let line_ends = count_line_ends(inner.raw);
            row.is_broken |= closed.is_none() || !is_clean && line_ends > 0;
            row.lines += line_ends;
            if is_clean { (inner, end) } else { plain(end) }
        } else {
            plain(field_end(rest))
        };
        each(row.fields, field);
        row.len += end;
        row.fields += 1;
        match text.get(row.len) {
            None => return is_last.then_some(Extent { has_line_end: false, ..row }),
            Some(b'\n' | b'\r') => {
                return Some(Extent { len: row.len + line_end_len(&text[row.len..]), ..row });
            }
            Some(_) => row.len += 1,
        }
    }
}

/// The text up to a closing quote, and what follows that, if there is one.
fn quoted(text: &[u8]) -> (Field<'_>, Option<&[u8]>) {
    let mut from = 0;
    while let Some(at) = memchr(b'"', &text[from..]).map(|at| from + at) {
        if text.get(at + 1) != Some(&b'"') {
            let field = Field { raw: &text[..at], has_doubled_quotes: from > 0 };
            return (field, Some(&text[at + 1..]));
        }
        from = at + 2;
    }
    (Field { raw: text, has_doubled_quotes: false }, None)
}

/// The first row's fields, trimmed.
pub(super) fn names(text: &[u8], delimiter: u8, is_last: bool) -> Option<(Vec<String>, Extent)> {
    let mut names = Vec::new();
    let extent = split(text, delimiter, is_last, |_, field| {
        // A copy, since the bytes of a mapped file could change after they were found UTF-8.
        let field = field.text().into_owned();
        names.push(String::from_utf8_lossy(&field).trim().into());
    })?;
    Some((names, extent))
}

impl CsvLayout {
    /// Reads the first row of the text. `None` if it may go on past the text.
    #[inline]
    pub(super) fn row<'a>(
        &self,
        text: &'a [u8],
        is_last: bool,
        cells: &mut RowCells<'a>,
    ) -> Option<TextRow> {
        let mut has_surplus = false;
        let mut is_empty = true;
        let row = split(text, self.delimiter, is_last, |number, field| {
            for (cell, &column) in cells.iter_mut().zip(&self.columns.all) {
                if column == number && !field.raw.is_empty() {
                    *cell = Some(field.text());
                }
            }
            has_surplus |= number >= self.fields && !field.is_blank();
            is_empty = is_empty && field.is_blank();
        })?;
        let line = &text[..row.len];
        let bad = |cause: &str| RowStatus::Bad(Box::new(Fault::of(cause)));
        let status = if row.fields == 1 && line.trim_ascii() == b"\x1A" {
            RowStatus::Filler
        } else if row.is_broken {
            bad("a quote that is not closed at the end of its field")
        } else if is_empty && self.fields > 1 {
            RowStatus::Empty
        } else if has_surplus || row.fields < self.fields && !row.has_line_end {
            bad(&format!(
                "{}, but the header has {}",
                counted(row.fields as u64, "field"),
                self.fields
            ))
        } else if row.lines > 1 && self.fields > 1 && self.holds_other_rows(line) {
            RowStatus::SwallowsRows
        } else {
            RowStatus::Whole
        };
        Some(TextRow { len: row.len, lines_before: 0, lines: row.lines, status })
    }

    /// Whether some line after a row's first, were quotes plain text, would be a row with a board.
    fn holds_other_rows(&self, row: &[u8]) -> bool {
        let is_board = |field: &[u8]| {
            let is_other = |byte: u8| is_wall_or_floor(byte) || b"/ ,;".contains(&byte);
            field.iter().all(|&byte| is_piece(byte) || is_other(byte))
                && field.iter().filter(|&&byte| is_piece(byte)).count() > 1
        };
        row.split(|byte| b"\r\n".contains(byte)).skip(1).any(|line| {
            let mut fields = line.split(|&byte| byte == self.delimiter);
            fields.clone().count() == self.fields
                && fields.nth(*self.columns.board()).is_some_and(is_board)
        })
    }
}
