//! Tells from its start whether a text is a table, and where its columns are.
//!
//! The first line that has the name of the boards' column is the header, unless a board comes
//! before it or a board file follows it. JSON is a table if its objects have that key.
//!
//! Each function here gives `None` where only more of the input can tell.

use super::columns::{self, Column, LISTED, Role, matches};
use super::reader::TextTable;
use super::row::{RowStatus::*, TextFormat};
use super::{csv, json};
use crate::input::fault::Fault;
use crate::input::forgiving::line::{Line, LineKind};
use crate::input::line_end::{MAX_LINE, MAX_ROW, count_line_ends, next_line, whole_lines};
use crate::input::options::ReadOptions;
use crate::input::origin::Origin;
use crate::system::{Result, shown};
use crate::table::{Kind, without_lone_surrogates};

/// A header is among this many filled lines.
const HEADER_LINES: usize = 20;
/// This many rows of JSON are searched for a key, since a row may leave it out.
const SEARCHED_ROWS: usize = 10_000;

/// Gives the table, if the input is one. `start` is what has come of the input, and `is_whole` says
/// whether that is all of it. `origin` learns of the lines that are before the table's first row.
pub fn detect(
    start: &[u8],
    is_whole: bool,
    origin: &mut Origin,
    options: &ReadOptions,
) -> Option<Result<Option<TextTable>>> {
    let mut wanted = columns::wanted(options);
    let is_forced = options.names_columns();
    let (text, is_all) = window(start, is_whole, 2 * MAX_LINE);
    let text = if is_all { text } else { &text[..whole_lines(text)] };
    // An error lists these names if the column is missing.
    let mut listed = Vec::new();
    let mut title_lines = Vec::new();
    let mut at = 0;
    let mut number = 0;
    let (format, names) = loop {
        let rest = &text[at..];
        let (raw, len) = next_line(rest);
        let mut names = Vec::new();
        if let Some(format) = json_format(&start[at..]) {
            let has_object = add_json_keys(format, &start[at..], is_whole, &wanted, &mut names)?;
            // If no row is whole, the table's reader can best tell what is wrong with the first.
            let is_json = is_forced || matches!(start[at..], [b'[', ..] | [b'{', b'"', ..]);
            if !has_object && is_json && title_lines.is_empty() {
                break (format, None);
            } else if !matches(&wanted[0].name, &names).is_empty() {
                break (format, Some(names));
            }
        } else if let Some(header) = csv::Header::of(rest, is_all, &wanted[0].name) {
            if are_rows(&header, &rest[header.len..], is_all, is_forced, origin)? {
                at += header.len;
                break (TextFormat::Csv(header.layout), Some(header.names));
            }
            names = header.names;
        } else if is_forced {
            // Otherwise a title with an open quote would keep a board file waiting.
            return None;
        }
        if listed.len() < 2 {
            listed = names.into_iter().filter(|name| !name.is_empty()).collect();
        }
        at += len;
        number += 1;
        let line = Line::of(raw);
        // Excel reads a first line like `sep=;` as naming the delimiter.
        if line.kind != LineKind::Blank && !matches!(raw, [b's', b'e', b'p', b'=', _]) {
            title_lines.push(number);
        }
        match Fault::unreadable(number, raw) {
            None if len == 0 && !is_all => return None,
            None if len > 0 && title_lines.len() < HEADER_LINES && !begins_board(&line) => {}
            _ if !is_forced => return Some(Ok(None)),
            None if title_lines.is_empty() => break (TextFormat::JsonLines, None),
            None => return Some(Err(columns::missing(&wanted[0], &listed, origin))),
            Some(fault) => return Some(Err(origin.error(&fault, Default::default()))),
        }
    };
    origin.title_lines = title_lines;
    origin.lines_before = count_line_ends(&start[..at]);
    origin.doubt = None;
    if !matches!(format, TextFormat::Csv(_)) {
        wanted.iter_mut().for_each(|column| column.kind = Kind::Json);
    }
    let columns = names.map_or(Ok(wanted.clone()), |names| columns::find(&wanted, &names, origin));
    Some(columns.map(|columns| Some(TextTable { format, columns, start: at })))
}

/// Says whether the text under a line is its rows, and not a board file or the real header. The
/// first row decides that has one field, or something in the boards' column.
fn are_rows(
    header: &csv::Header,
    mut text: &[u8],
    is_all: bool,
    is_forced: bool,
    origin: &mut Origin,
) -> Option<bool> {
    let csv::Header { names, layout, board: Some(board), .. } = header else { return Some(false) };
    let is_named_csv =
        [".csv", ".csv.gz", ".csv.zst"].iter().any(|it| origin.name.to_lowercase().ends_with(it));
    let may_be_table = names.len() > 1 || is_named_csv || is_forced;
    let (fields, extent) = loop {
        if text.is_empty() {
            return is_all.then_some(may_be_table);
        }
        let (fields, extent) = csv::names(text, layout.delimiter, is_all)?;
        if !fields[(fields.len() - 1).min(*board)].is_empty() {
            break (fields, extent);
        }
        text = &text[extent.len..];
    };
    let line = Line::of(next_line(text).0);
    let is_lone_name = names.concat() == names[*board];
    Some(match line.kind {
        _ if is_lone_name && csv::Header::of(text, is_all, &names[*board])?.board.is_some() => {
            false
        }
        _ if is_forced => true,
        LineKind::Header { has_remark: false, .. } if line.rows.is_empty() => false,
        _ if names.len() == 1 => {
            let doubt = format!(
                "{} is not read as a table, since `{}` could be a title",
                origin.name,
                shown(names[0].as_bytes())
            );
            origin.doubt = line.is_whole_board().then_some(doubt);
            may_be_table
        }
        // A spreadsheet has a field for each of a board's cells.
        LineKind::Row => false,
        // A row may leave out the fields at its end.
        LineKind::Rows if *board == 0 && line.is_whole_board() => true,
        _ => fields.len() > 1 || extent.is_broken,
    })
}

/// Gives the kind of JSON that the text begins as, if any.
fn json_format(text: &[u8]) -> Option<TextFormat> {
    match text.iter().position(|&byte| byte != b' ').map(|at| &text[at..])? {
        [b'{', ..] => Some(TextFormat::JsonLines),
        [b'[', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'{' | b']', ..])
            .then_some(TextFormat::JsonArray),
        _ => None,
    }
}

/// Gathers the keys of the first objects until it has all that are wanted, and says whether any
/// object was whole.
fn add_json_keys(
    format: TextFormat,
    text: &[u8],
    is_whole: bool,
    wanted: &[Column],
    names: &mut Vec<String>,
) -> Option<bool> {
    let (text, is_all) = window(text, is_whole, MAX_ROW);
    let mut text = &without_lone_surrogates(text)[..];
    let mut has_object = false;
    for _ in 0..SEARCHED_ROWS {
        let is_found = |it: &Column| it.role == Role::Index || !matches(&it.name, names).is_empty();
        if has_object && wanted.iter().all(is_found) || text.is_empty() && is_all {
            break;
        }
        let row = json::row(format, text, is_all, |key, value| add_key(key, value, wanted, names));
        let row = row.filter(|_| !text.is_empty())?;
        match row.status {
            Whole => has_object = true,
            Bad(_) if begins_board(&Line::of(next_line(text).0)) => break,
            Fatal(_) => break,
            _ => {}
        }
        text = &text[row.len..];
    }
    Some(has_object)
}

/// Adds a key, and the paths within its value if a wanted name leads there. Past as many names as
/// a message lists, only the wanted ones matter.
fn add_key(key: &[u8], value: &[u8], wanted: &[Column], names: &mut Vec<String>) {
    let name = String::from_utf8_lossy(key).into_owned();
    let path = name.to_lowercase() + ".";
    let is_wanted = wanted.iter().any(|it| (it.name.to_lowercase() + ".").starts_with(&path));
    if (is_wanted || names.len() <= LISTED) && !names.contains(&name) {
        names.push(name);
    }
    if is_wanted {
        _ = json::members(value, |inner, value| {
            add_key(&[key, inner].join(&b'.'), value, wanted, names)
        });
    }
}

/// Cuts the text to the most that is searched, and says whether that is all there is to search.
fn window(text: &[u8], is_whole: bool, most: usize) -> (&[u8], bool) {
    (&text[..text.len().min(most)], is_whole || text.len() > most)
}

/// Says whether the line is part of a board, so that no header may follow it.
fn begins_board(line: &Line) -> bool {
    matches!(line.kind, LineKind::Header { has_remark: false, .. })
        || !line.rows.is_empty() && line.pieces() > 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_column_is_not_told_before_the_line_is_whole() {
        let options = ReadOptions { guess_column: Some("guess".into()), ..ReadOptions::default() };
        let detect = |text, is_whole| detect(text, is_whole, &mut Origin::default(), &options);
        assert!(detect(b"o./.o\r.", false).is_none());
        let error = detect(b"o./.o\r", true).unwrap().err().unwrap();
        assert!(error.to_string().contains("only `o./.o`"), "{error}");
    }
}
