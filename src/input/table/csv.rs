//! Splits CSV into rows and fields.
//!
//! A board's field is long, so its end is searched for with vectors, and it is never copied.

use std::borrow::Cow;

use super::columns::{Column, matches};
use super::row::{CsvLayout, RowCells, RowStatus::*, TextRow, fault_at, is_filler};
use crate::input::fault::Fault;
use crate::input::forgiving::ascii::prefix_len;
use crate::input::forgiving::line::{Line, LineKind};
use crate::input::forgiving::text::is_word;
use crate::input::line_end::{count_line_ends, line_end_len, next_line, settled};
use crate::system::counted;
use crate::table::is_formula;

const OPEN_QUOTE: &str =
    "a quote that is not closed at the end of its field\nwithin quotes, write a quote twice";
const STRAY_QUOTE: &str = "a quoted field swallows lines that look like rows\n\
    remove the stray quote, or write the table with quoting";

/// How far a row reaches.
#[derive(Default)]
pub struct Extent {
    /// How many bytes it has, with its line end.
    pub len: usize,
    /// How many line ends lie within its quotes.
    pub inner_lines: u64,
    fields: usize,
    /// The text ends before the row's line does.
    is_cut: bool,
    /// Some field's quotes do not match, so this may be several rows.
    pub is_broken: bool,
    /// The offset of the last quote that is not closed on its own line.
    long_quote: usize,
}

/// Gives `each` the fields of the first row, with their numbers and whether they were quoted.
/// `None` means that the row may go on past the text.
fn split<'a>(
    text: &'a [u8],
    delimiter: u8,
    is_last: bool,
    mut each: impl FnMut(usize, &'a [u8], bool),
) -> Option<Extent> {
    let text = if is_last || !text.ends_with(b"\r") { text } else { settled(text) };
    let mut row = Extent::default();
    loop {
        let rest = &text[row.len..];
        let blanks = prefix_len(rest, |byte| byte == b' ');
        let (end, quoted) = if let [b'"', inner @ ..] = &rest[blanks..] {
            let (inner, after) = inner.split_at(closing_quote(inner));
            let tail = &after[..field_end(after, delimiter)];
            let is_clean = tail.trim_ascii_end() == b"\"";
            let line_ends = count_line_ends(inner);
            if !row.is_broken && (line_ends > 0 || after.is_empty()) {
                row.long_quote = row.len + blanks;
                row.is_broken = !is_clean;
            }
            row.inner_lines += line_ends;
            (rest.len() - after.len() + tail.len(), is_clean.then_some(inner))
        } else {
            (field_end(rest, delimiter), None)
        };
        each(row.fields, quoted.unwrap_or(&rest[..end]), quoted.is_some());
        row.len += end;
        row.fields += 1;
        match &text[row.len..] {
            [] => return is_last.then_some(Extent { is_cut: true, ..row }),
            end @ [b'\n' | b'\r', ..] => {
                return Some(Extent { len: row.len + line_end_len(end), ..row });
            }
            _ => row.len += 1,
        }
    }
}

/// Gives the offset of the first delimiter or line end, or else the text's length.
#[inline(always)]
fn field_end(text: &[u8], delimiter: u8) -> usize {
    memchr::memchr3(delimiter, b'\n', b'\r', text).unwrap_or(text.len())
}

/// Gives the offset of the first quote that is not doubled, or else the text's length.
fn closing_quote(text: &[u8]) -> usize {
    let mut quotes = memchr::memchr_iter(b'"', text);
    while let Some(at) = quotes.next() {
        if text.get(at + 1) != Some(&b'"') {
            return at;
        }
        quotes.next();
    }
    text.len()
}

/// Gives a field's value: a doubled quote is one, and the apostrophe before a formula goes.
fn value_of(mut field: &[u8], is_quoted: bool) -> Cow<'_, [u8]> {
    // The field is copied first, since a mapped file could change after it was found UTF-8.
    if field.first() == Some(&b'\'') && is_formula(&String::from_utf8_lossy(&Vec::from(field))) {
        field = &field[1..];
    }
    if !is_quoted || !field.contains(&b'"') {
        return field.into();
    }
    // Each part ends in a quote, so every second part is only the twin of the one before.
    field.split_inclusive(|&byte| byte == b'"').step_by(2).flatten().copied().collect()
}

/// Gives the first row's fields, trimmed.
pub fn names(text: &[u8], delimiter: u8, is_last: bool) -> Option<(Vec<String>, Extent)> {
    let mut names = Vec::new();
    let extent = split(text, delimiter, is_last, |_, field, is_quoted| {
        let name = value_of(field, is_quoted).into_owned();
        names.push(String::from_utf8_lossy(&name).trim().into());
    })?;
    Some((names, extent))
}

/// A line that is taken for a header.
pub struct Header {
    pub names: Vec<String>,
    pub layout: CsvLayout,
    /// The place of the boards' column, if it has that.
    pub board: Option<usize>,
    /// How many bytes it has, with the rule that Markdown puts under it.
    pub len: usize,
}

impl Header {
    /// Splits the text's first row by the delimiter that shows this name, or else the most fields.
    pub fn of(text: &[u8], is_last: bool, name: &str) -> Option<Header> {
        let split_by = |&delimiter: &u8| {
            let (names, Extent { len, is_broken, .. }) = names(text, delimiter, is_last)?;
            let board = matches(name, &names).pop().filter(|_| !is_broken);
            let delimiter = if names.len() > 1 { delimiter } else { b'\n' };
            let (next, next_len) = next_line(&text[len..]);
            let is_rule = delimiter == b'|'
                && next.contains(&b'-')
                && next.iter().all(|byte| b"|-: ".contains(byte));
            let len = if is_rule { len + next_len } else { len };
            Some(Header { layout: CsvLayout { delimiter, fields: names.len() }, names, board, len })
        };
        b"|\t;,".iter().filter_map(split_by).max_by_key(|it| (it.board.is_some(), it.names.len()))
    }
}

impl CsvLayout {
    /// Reads the first row of the text. `None` means that it may go on past the text.
    pub fn row<'a>(
        self,
        columns: &[Column],
        text: &'a [u8],
        is_last: bool,
        cells: &mut RowCells<'a>,
    ) -> Option<TextRow> {
        let mut has_surplus = false;
        let mut is_empty = true;
        let row = split(text, self.delimiter, is_last, |number, field, is_quoted| {
            for (cell, column) in cells.iter_mut().zip(columns) {
                // Empty text is quoted, which tells it from a missing value.
                if column.at == number && (is_quoted || !field.is_empty()) {
                    *cell = Some(value_of(field, is_quoted));
                }
            }
            has_surplus |= number >= self.fields && !field.trim_ascii().is_empty();
            is_empty = is_empty && field.trim_ascii().is_empty();
        })?;
        let bytes = &text[..row.len];
        let mut lines_before = 0;
        let status = if row.fields == 1 && is_filler(bytes) {
            Filler
        } else if row.is_broken
            || row.inner_lines > 0 && self.has_other_rows(bytes, columns[0].at, cells[0].as_deref())
        {
            lines_before = count_line_ends(&text[..row.long_quote]);
            let cause = if row.is_broken { OPEN_QUOTE } else { STRAY_QUOTE };
            Bad(fault_at(text, row.long_quote, cause))
        } else if is_empty && self.fields > 1 {
            Empty
        } else if has_surplus || row.fields < self.fields && row.is_cut {
            let found = counted(row.fields as u64, "field");
            let fix = if has_surplus {
                "put a field that holds the delimiter in quotes"
            } else {
                "is the file cut short?"
            };
            let cause = format!("{found}, but the header has {}\n{fix}", self.fields);
            Bad(Box::new(Fault::of(cause)))
        } else {
            Whole
        };
        Some(TextRow { len: row.len, lines: row.inner_lines + 1, lines_before, status })
    }

    /// Says whether some line of a row, if quotes were plain text, would be a whole row with a
    /// board in the field `at` that is not the row's `own`.
    fn has_other_rows(self, row: &[u8], at: usize, own: Option<&[u8]>) -> bool {
        let is_other_board = |field: &[u8]| {
            let line = Line::of(field);
            let is_own = own.is_some_and(|own| own.as_ptr_range().contains(&field.as_ptr()));
            !is_own && line.is_whole_board() && line.kind != LineKind::Text && !is_word(line.text())
        };
        self.fields > 1
            && row.split(|byte| b"\r\n".contains(byte)).any(|line| {
                let mut fields = line.split(|&byte| byte == self.delimiter);
                fields.clone().count() == self.fields && fields.nth(at).is_some_and(is_other_board)
            })
    }
}
