//! Rows that are JSON objects, a line each or in one array.

use std::borrow::Cow;

use super::columns::{Role, TableColumns};
use super::json_scanner::{JsonScanner, JsonValue};
use super::row::{RowCells, RowStatus, TextRow};
use crate::input::fault::Fault;
use crate::input::line_end::{count_line_ends, first_line, settled};
use crate::input::list;

const BAD_JSON: &str = "this row is not one whole JSON object";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum JsonShape {
    Lines,
    Array,
}

pub(in crate::input) struct JsonLayout {
    pub(super) shape: JsonShape,
    /// As the table spells them.
    pub(super) keys: TableColumns<String>,
}

impl JsonLayout {
    /// Reads the first row of the text. `None` if it may go on past the text.
    #[inline]
    pub(super) fn row<'a>(
        &self,
        text: &'a [u8],
        is_last: bool,
        cells: &mut RowCells<'a>,
    ) -> Option<TextRow> {
        self.shape.row(text, is_last, |key, value| {
            for (at, name) in self.keys.all.iter().enumerate() {
                // A key of the whole name, dots and all, wins over one within an object.
                if let Some(found) = find(name.as_bytes(), key, value)
                    && (key.len() == name.len() || cells[at].is_none())
                {
                    cells[at] = cell_of(found, self.keys.role(at));
                }
            }
        })
    }
}

/// The value that `name` stands for in this member. `doc.board` is `board` within `doc`.
#[inline(always)]
fn find<'a>(name: &[u8], key: &[u8], value: JsonValue<'a>) -> Option<JsonValue<'a>> {
    match name.get(key.len()) {
        // Most keys differ at once, which saves a call.
        None if name.first() == key.first() && name == key => Some(value),
        Some(b'.') if name.starts_with(key) => find_within(&name[key.len() + 1..], value),
        _ => None,
    }
}

fn find_within<'a>(name: &[u8], object: JsonValue<'a>) -> Option<JsonValue<'a>> {
    let mut found = None;
    JsonScanner::new(object.raw).object(|key, value| found = find(name, key, value).or(found));
    found
}

#[inline]
fn cell_of(value: JsonValue<'_>, role: Role) -> Option<Cow<'_, [u8]>> {
    match (role, value.raw) {
        (_, b"null") | (Role::Board, b"NaN") => None,
        (Role::Guess, [b'[', ..]) => {
            Some(list::joined(value.raw, b',').map_or(value.text(), Cow::from))
        }
        // An array may be laid out over lines, which a line of JSONL cannot hold.
        (Role::Kept, raw) if memchr::memchr2(b'\n', b'\r', raw).is_some() => {
            let lines = raw.split(|byte| b"\r\n".contains(byte));
            Some(lines.flat_map(<[u8]>::trim_ascii).copied().collect())
        }
        (Role::Kept, raw) => Some(raw.into()),
        _ => Some(value.text()),
    }
}

impl JsonShape {
    /// Gives `each` the members of the text's first row. `None` if that may go on past the text.
    #[inline]
    pub fn row<'a>(
        self,
        text: &'a [u8],
        is_last: bool,
        each: impl FnMut(&[u8], JsonValue<'a>),
    ) -> Option<TextRow> {
        match self {
            JsonShape::Lines => line_row(text, is_last, each),
            JsonShape::Array => array_row(text, is_last, each),
        }
    }
}

#[inline]
fn line_row<'a>(
    text: &'a [u8],
    is_last: bool,
    each: impl FnMut(&[u8], JsonValue<'a>),
) -> Option<TextRow> {
    let (line, len) = match is_last {
        true => first_line(text).unwrap_or((text, text.len())),
        false => first_line(settled(text))?,
    };
    let line = without_marks(line);
    let mut scanner = JsonScanner::new(line);
    let status = if line.is_empty() {
        RowStatus::Filler
    } else if scanner.object(each).is_some() && without_marks(&line[scanner.at..]).is_empty() {
        RowStatus::Whole
    } else {
        RowStatus::Bad(fault_at(line, scanner.at, BAD_JSON))
    };
    Some(TextRow { len, lines_before: 0, lines: 1, status })
}

/// A row is a value with the `[` or `,` before it. It counts only once a `,` or `]` is seen to
/// follow, so an array that is cut short anywhere is an error.
fn array_row<'a>(
    text: &'a [u8],
    is_last: bool,
    each: impl FnMut(&[u8], JsonValue<'a>),
) -> Option<TextRow> {
    let mut scanner = JsonScanner::new(text);
    scanner.at = text.len() - without_marks(text).len();
    let mut start = scanner.at;
    let scan = || {
        if scanner.peek().is_none() || scanner.take(b']').is_some() {
            return Some(RowStatus::Filler);
        }
        scanner.take(b'[').or_else(|| scanner.take(b','))?;
        let first = scanner.peek()?;
        start = scanner.at;
        let status = match first {
            b']' => RowStatus::Filler,
            b'{' => scanner.object(each).map(|()| RowStatus::Whole)?,
            _ => RowStatus::Bad(fault_at(scanner.value()?.raw, 0, BAD_JSON)),
        };
        b",]".contains(&scanner.peek()?).then_some(status)
    };
    let status = match scan() {
        Some(status) => status,
        // A mark of three bytes may be cut too.
        None if !is_last && scanner.at + 2 >= text.len() => return None,
        None => {
            RowStatus::Fatal(fault_at(text, scanner.at, "the JSON array is damaged or cut short"))
        }
    };
    let lines_before = count_line_ends(&text[..start]);
    Some(TextRow {
        len: scanner.at,
        lines_before,
        lines: count_line_ends(&text[..scanner.at]),
        status,
    })
}

/// Files that were joined with `cat` have their byte-order marks and Ctrl-Z between rows.
#[inline]
fn without_marks(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text.trim_ascii_start() {
            [0xEF, 0xBB, 0xBF, rest @ ..] | [0x1A, rest @ ..] => rest,
            rest => return rest,
        }
    }
}

/// Shows the line that the offset is on.
#[cold]
fn fault_at(text: &[u8], at: usize, cause: &str) -> Box<Fault> {
    let start = memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1);
    let start = start.max(at.saturating_sub(Fault::EXCERPT / 2));
    let line = first_line(&text[start..]).map_or(&text[start..], |(line, _)| line);
    let column = text[start..at].iter().filter(|&&byte| byte & 0xC0 != 0x80).count() + 1;
    Box::new(Fault::on_line(1, column as u32, cause, line))
}
