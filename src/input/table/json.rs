//! Reads rows that are JSON objects, a line each or in one array.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use super::columns::{Column, Role};
use super::row::{RowCells, RowStatus::*, TextFormat, TextRow, fault_at, is_filler};
use crate::input::fault::Fault;
use crate::input::line_end::{count_line_ends, first_line, settled};
use crate::table::unescaped;

const NO_OBJECT: &str = "this row is not one whole JSON object";
const BROKEN_ARRAY: &str = "the JSON array is damaged or cut short";
const TOO_DEEP: &str = "this row's JSON is nested more than 200 deep";

/// Checks the value that the text begins with, and gives its length. `each` gets the members of an
/// object as they are written, with their keys, or the items of a list with their numbers.
///
/// Python's `NaN` and `Infinity` count as numbers.
pub fn members<'a>(
    json: &'a [u8],
    mut each: impl FnMut(&[u8], &'a [u8]),
) -> Result<usize, JiterError> {
    let parser = &mut Jiter::new(json).with_allow_inf_nan();
    let value = |parser: &mut Jiter<'a>| {
        let kind = parser.peek()?;
        let start = parser.current_index();
        parser.known_skip(kind).map(|()| parser.slice_to_current(start))
    };
    // The parser lends a key only until its next step, so the key is looked up in the text.
    let with_quotes =
        |key: &[u8]| &json[key.as_ptr().addr() - json.as_ptr().addr() - 1..][..key.len() + 2];
    match parser.peek()? {
        Peek::Object => {
            let mut next = parser.next_object_bytes()?.map(with_quotes);
            while let Some(key) = next {
                each(&unescaped(key), value(parser)?);
                next = parser.next_key_bytes()?.map(with_quotes);
            }
        }
        Peek::Array => {
            let mut next = parser.known_array()?.map(|_| 0usize);
            while let Some(number) = next {
                each(number.to_string().as_bytes(), value(parser)?);
                next = parser.array_step()?.map(|_| number + 1);
            }
        }
        other => parser.known_skip(other)?,
    }
    Ok(parser.current_index())
}

/// Fills the cells of the columns that lie in this member of a row.
pub fn fill<'a>(columns: &[Column], key: &[u8], value: &'a [u8], cells: &mut RowCells<'a>) {
    for (Column { name, role, .. }, cell) in columns.iter().zip(cells) {
        // A key of the whole name, dots and all, wins over a path within an object.
        if let Some(found) = find(name.as_bytes(), key, value)
            && (key.len() == name.len() || cell.is_none())
        {
            *cell = cell_of(found, *role);
        }
    }
}

/// Gives the value that a path such as `doc.board` or `choices.0` stands for in this member.
fn find<'a>(path: &[u8], key: &[u8], value: &'a [u8]) -> Option<&'a [u8]> {
    // Most keys differ at once, which saves a call.
    match (path.first() == key.first()).then(|| path.strip_prefix(key))?? {
        [] => Some(value),
        [b'.', rest @ ..] => {
            let mut found = None;
            members(value, |key, value| found = find(rest, key, value).or(found)).ok()?;
            found
        }
        _ => None,
    }
}

/// A board's string loses its quotes. Any other value stays as it is written.
fn cell_of(value: &[u8], role: Role) -> Option<Cow<'_, [u8]>> {
    match (role, value) {
        (_, b"null") | (Role::Board | Role::Guess, b"NaN") => None,
        // A board need not be UTF-8, so one search shows that it can stay where it is.
        (Role::Board, [b'"', inner @ .., _]) if memchr::memchr(b'\\', inner).is_none() => {
            Some(inner.into())
        }
        (Role::Board, [b'"', ..]) => Some(unescaped(value)),
        // A value in an array may be laid out over lines, which a line of JSONL cannot hold.
        _ if memchr::memchr2(b'\n', b'\r', value).is_some() => {
            let lines = value.split(|byte| b"\r\n".contains(byte));
            Some(lines.flat_map(<[u8]>::trim_ascii).copied().collect())
        }
        _ => Some(value.into()),
    }
}

/// Gives `each` the members of the first row. `None` means that the row may go on past the text.
pub fn row<'a>(
    format: TextFormat,
    text: &'a [u8],
    is_last: bool,
    each: impl FnMut(&[u8], &'a [u8]),
) -> Option<TextRow> {
    if matches!(format, TextFormat::JsonArray) {
        return array_row(text, is_last, each);
    }
    let (line, len) = match is_last {
        true => first_line(text).unwrap_or((text, text.len())),
        false => first_line(settled(text))?,
    };
    let line = without_marks(line);
    let status = match members(line, each) {
        Ok(end) if line[0] == b'{' && without_marks(&line[end..]).is_empty() => Whole,
        _ if line.is_empty() || is_filler(line) => Filler,
        outcome => Bad(fault_of(outcome, line, NO_OBJECT)),
    };
    Some(TextRow { len, lines: 1, lines_before: 0, status })
}

/// In an array, a row is a value with the `[` or `,` before it. It counts only once a `,` or `]` is
/// seen to follow, so an array that is cut short anywhere is an error.
fn array_row<'a>(
    text: &'a [u8],
    is_last: bool,
    each: impl FnMut(&[u8], &'a [u8]),
) -> Option<TextRow> {
    let start = without_marks(text);
    let value = start.get(1..).unwrap_or_default().trim_ascii_start();
    let (status, rest) = match (start, value) {
        ([] | [b']' | b'`' | b'~', ..], _) | ([b'[', ..], [b']', ..]) => (Filler, value),
        _ => {
            let outcome = if b"[,".contains(&start[0]) { members(value, each) } else { Ok(0) };
            let end = outcome.as_ref().map_or_else(|error| error.index, |&end| end);
            match value[end.min(value.len())..].trim_ascii_start() {
                rest @ [b',' | b']', ..] if outcome.is_ok() && end > 0 => (
                    if value[0] == b'{' { Whole } else { Bad(fault_at(value, 0, NO_OBJECT)) },
                    rest,
                ),
                // A fault this near the end may be only a word or a byte-order mark that was cut.
                [] | [_] | [_, _] if !is_last => return None,
                _ => (Fatal(fault_of(outcome, value, BROKEN_ARRAY)), value),
            }
        }
    };
    let len = text.len() - rest.len();
    let lines_before = count_line_ends(&text[..text.len() - value.len()]);
    Some(TextRow { len, lines: count_line_ends(&text[..len]), lines_before, status })
}

/// Makes a fault where the parser failed, or else where the value ended.
fn fault_of(outcome: Result<usize, JiterError>, json: &[u8], cause: &str) -> Box<Fault> {
    let too_deep = JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded);
    match outcome {
        Err(error) if error.error_type == too_deep => fault_at(json, 0, TOO_DEEP),
        Ok(index) | Err(JiterError { index, .. }) => fault_at(json, index.min(json.len()), cause),
    }
}

/// Files that were joined with `cat` have their byte-order marks and Ctrl-Z between rows.
fn without_marks(mut text: &[u8]) -> &[u8] {
    while let [0xEF, 0xBB, 0xBF, rest @ ..] | [0x1A | b' ' | b'\t' | b'\n' | b'\r', rest @ ..] =
        text
    {
        text = rest;
    }
    text
}
