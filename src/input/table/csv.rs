//! Splits CSV into rows and fields.
//!
//! A board's field is long, so its end is searched for with vectors, and it is never copied.

use memchr::{memchr, memchr_iter, memchr3};

use super::columns::TableColumns;
use crate::input::fault::Cause;
use crate::input::line_end::{line_end_len, settled};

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

/// Gives `each` the fields of the first row, without their outer quotes, and with their numbers.
/// `None` if the row may go on past the text.
#[inline]
pub(super) fn split<'a>(
    text: &'a [u8],
    delimiter: u8,
    is_last: bool,
    mut each: impl FnMut(usize, &'a [u8]),
) -> Option<Extent> {
    let text = if is_last || !text.ends_with(b"\r") { text } else { settled(text) };
    let mut row = Extent { len: 0, lines: 1, fields: 0, has_line_end: true, is_broken: false };
    loop {
        let rest = &text[row.len..];
        let blanks = rest.iter().take_while(|&&byte| byte == b' ').count();
        let (field, end) = if rest.get(blanks) == Some(&b'"') {
            let (inner, after) = quoted(&rest[blanks + 1..]);
            let line_breaks = memchr_iter(b'\n', inner).count() as u64;
            let (stray, end) = unquoted(after.unwrap_or_default(), delimiter);
            let end = rest.len() - after.map_or(0, <[u8]>::len) + end;
            let is_clean = after.is_some() && stray.trim_ascii().is_empty();
            row.is_broken |= after.is_none() || !is_clean && line_breaks > 0;
            row.lines += line_breaks;
            (if is_clean { inner } else { &rest[..end] }, end)
        } else {
            unquoted(rest, delimiter)
        };
        each(row.fields, field);
        (row.len, row.fields) = (row.len + end, row.fields + 1);
        match text.get(row.len) {
            None => return is_last.then_some(Extent { has_line_end: false, ..row }),
            Some(b'\n' | b'\r') => {
                return Some(Extent { len: row.len + line_end_len(&text[row.len..]), ..row });
            }
            Some(_) => row.len += 1,
        }
    }
}

/// The text up to the end of a field, and its length.
#[inline]
fn unquoted(text: &[u8], delimiter: u8) -> (&[u8], usize) {
    // Most fields are short, and one word finds their end sooner than a call would.
    const EACH: u64 = 0x0101_0101_0101_0101;
    let word = text.first_chunk().map(|&bytes| u64::from_le_bytes(bytes));
    let found = word.map_or(0, |word| {
        let zero_bytes = |unlike: u64| unlike.wrapping_sub(EACH) & !unlike & EACH << 7;
        let equal = |byte: u8| zero_bytes(word ^ (EACH * u64::from(byte)));
        equal(delimiter) | equal(b'\n') | equal(b'\r')
    });
    let end = match found {
        0 => memchr3(delimiter, b'\n', b'\r', text).unwrap_or(text.len()),
        _ => found.trailing_zeros() as usize / 8,
    };
    (&text[..end], end)
}

/// The text up to a closing quote, and what follows that, if there is one.
fn quoted(text: &[u8]) -> (&[u8], Option<&[u8]>) {
    let mut from = 0;
    while let Some(at) = memchr(b'"', &text[from..]).map(|at| from + at) {
        if text.get(at + 1) != Some(&b'"') {
            return (&text[..at], Some(&text[at + 1..]));
        }
        from = at + 2;
    }
    (text, None)
}

/// The first row's fields, as names of columns.
pub(super) fn names(text: &[u8], delimiter: u8, is_last: bool) -> Option<(Vec<String>, Extent)> {
    let mut names = Vec::new();
    let extent = split(text, delimiter, is_last, |_, field| {
        // A copy, since the bytes of a mapped file could change after they were found UTF-8.
        let field = Vec::from(field);
        names.push(String::from_utf8_lossy(&field).trim().replace("\"\"", "\""));
    })?;
    Some((names, extent))
}

/// A row's board and guess, or `None` for a line that is no row.
pub(super) type Cells<'a> = Option<Result<(&'a [u8], &'a [u8]), Cause>>;

impl CsvLayout {
    /// Reads the first row of the text. Fields that it lacks at its end are empty.
    #[inline]
    pub(super) fn row<'a>(&self, text: &'a [u8], is_last: bool) -> Option<(Cells<'a>, Extent)> {
        let (mut board, mut guess, mut has_surplus) = (&b""[..], &b""[..], false);
        let row = split(text, self.delimiter, is_last, |number, field| {
            if number == self.columns.board {
                board = field;
            }
            if Some(number) == self.columns.guess {
                // pandas writes a column of numbers with a gap in it so.
                guess = if field == b"-1.0" { b"-1" } else { field };
            }
            has_surplus |= number >= self.fields && !field.trim_ascii().is_empty();
        })?;
        let line = &text[..row.len];
        let is_cut_short = row.fields < self.fields && !row.has_line_end;
        let cells = if line.trim_ascii() == b"\x1A"
            || self.fields > 1 && row.fields == 1 && line.trim_ascii().is_empty()
        {
            None
        } else if row.is_broken {
            Some(Err(Cause::OpenQuote))
        } else if has_surplus || is_cut_short {
            Some(Err(Cause::FieldCount { found: row.fields, wanted: self.fields }))
        } else {
            Some(Ok((board, guess)))
        };
        Some((cells, row))
    }
}
