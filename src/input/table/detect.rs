//! Tells from its start whether an input is a table, and where its columns are.
//!
//! The first line that has the name of the boards' column is the header, unless a board comes
//! before it or a board file follows it. JSON is a table if its objects have that key.

use super::columns::{self, Column, LISTED, Role, matches};
use super::csv::{self, CsvLayout};
use super::json;
use super::parquet::has_mark;
use super::reader::{TextFormat, TextTable};
use super::row::RowStatus;
use crate::input::fault::Fault;
use crate::input::forgiving::ascii::prefix_len;
use crate::input::forgiving::line::{Line, LineKind};
use crate::input::line_end::{MAX_LINE, MAX_ROW, count_line_ends, next_line, whole_lines};
use crate::input::options::ReadOptions;
use crate::input::origin::{Offset, Origin};
use crate::system::error::Result;
use crate::table::{Kind, without_lone_surrogates};

/// A header is among this many filled lines.
const HEADER_LINES: usize = 20;
/// This many rows of JSON are searched for a key, since a row may leave it out.
const SEARCHED_ROWS: usize = 10_000;

pub(in crate::input) enum Detected {
    /// Only more of the input can tell.
    TooEarly,
    Boards,
    Parquet,
    /// A table that is text, and the offset of its first row.
    Table(TextTable, usize),
}

/// `start` is what has come of the input, and `is_whole` says whether that is all of it. For a
/// table, `origin` learns of the lines before its first row.
pub(in crate::input) fn detect(
    start: &[u8],
    is_whole: bool,
    origin: &mut Origin,
    options: &ReadOptions,
) -> Result<Detected> {
    if has_mark(start, b"PAR1") {
        return Ok(Detected::Parquet);
    } else if has_mark(start, b"PARE") {
        return Err(origin.refuse("this Parquet file is encrypted; save a plain copy"));
    } else if has_mark(start, b"ARROW1") || has_mark(start, b"\xFF\xFF\xFF\xFF") {
        return Err(origin.refuse("this is an Arrow (Feather) file; save it as Parquet"));
    }
    let name = origin.name.to_lowercase();
    let mut detector = Detector {
        wanted: columns::wanted(options),
        is_forced: options.names_columns(),
        is_csv: [".csv", ".csv.gz", ".csv.zst"].iter().any(|ending| name.ends_with(ending)),
        ..Detector::default()
    };
    let Some(header) = detector.find_header(start, is_whole) else { return Ok(Detected::TooEarly) };
    let Detector { wanted, is_forced, title_lines, listed, has_lone_name, fault, .. } = detector;
    let Some(Header { format, names, end }) = header else {
        if has_lone_name {
            let doubt = "is not read as a table, since its first line could be a title";
            origin.doubt = Some(format!("{} {doubt}", origin.name));
        }
        return match fault {
            _ if !is_forced => Ok(Detected::Boards),
            Some(fault) => Err(origin.error(&fault, Offset::default())),
            None => Err(columns::missing(&wanted[0], &listed, origin)),
        };
    };
    let kind = if matches!(format, TextFormat::Csv(_)) { Kind::Text } else { Kind::Json };
    let mut columns = columns::find(&wanted, &names, origin)?;
    columns.iter_mut().for_each(|column| column.kind = kind);
    origin.title_lines = title_lines;
    origin.lines_before = count_line_ends(&start[..end]);
    Ok(Detected::Table(TextTable { format, columns }, end))
}

/// Searches for a header. Each of its methods gives `None` where only more input can tell.
#[derive(Default)]
struct Detector {
    wanted: Vec<Column>,
    /// The options say that the input is a table.
    is_forced: bool,
    /// The file's name says so.
    is_csv: bool,
    /// The numbers of the filled lines that were no header.
    title_lines: Vec<u64>,
    /// The names that an error lists if the column is missing.
    listed: Vec<String>,
    /// The column's name stood alone above boards of one line, and was taken for their title.
    has_lone_name: bool,
    /// The search ended at a line that is not text.
    fault: Option<Fault>,
}

struct Header {
    format: TextFormat,
    names: Vec<String>,
    /// The offset of the first row.
    end: usize,
}

impl Detector {
    fn find_header(&mut self, start: &[u8], is_whole: bool) -> Option<Option<Header>> {
        let (text, is_all) = window(start, is_whole, 2 * MAX_LINE);
        let text = if is_all { text } else { &text[..whole_lines(text)] };
        let mut at = 0;
        for number in 1.. {
            let rest = &start[at..];
            let header = match &rest[prefix_len(rest, |byte| byte == b' ')..] {
                [b'{', ..] => self.json_header(TextFormat::JsonLines, rest, is_whole)?,
                [b'[', inner @ ..]
                    if matches!(inner.trim_ascii_start(), [] | [b'{' | b']', ..]) =>
                {
                    self.json_header(TextFormat::JsonArray, rest, is_whole)?
                }
                _ => self.csv_header(&text[at..], is_all)?,
            };
            if let Some(header) = header {
                return Some(Some(Header { end: at + header.end, ..header }));
            } else if at == text.len() {
                let is_empty_table = self.is_forced && self.title_lines.is_empty();
                return is_all
                    .then(|| is_empty_table.then(|| self.as_named(TextFormat::JsonLines, at)));
            }
            let (raw, len) = next_line(&text[at..]);
            let line = Line::of(raw);
            // Excel reads a first line like `sep=;` as naming the delimiter.
            if line.kind != LineKind::Blank && !matches!(raw, [b's', b'e', b'p', b'=', _]) {
                self.title_lines.push(number);
            }
            self.fault = Fault::unreadable(number, raw);
            if self.fault.is_some() || self.title_lines.len() == HEADER_LINES || begins_board(&line)
            {
                break;
            }
            at += len;
        }
        Some(None)
    }

    /// Makes the header of a table that is taken to have the columns, without a look at it.
    fn as_named(&self, format: TextFormat, end: usize) -> Header {
        let named = self.wanted.iter().filter(|column| column.role != Role::Index);
        let mut names: Vec<_> = named.map(|column| column.name.clone()).collect();
        names.sort();
        names.dedup();
        Header { format, names, end }
    }

    /// Gathers the keys of the first objects, until it has those that are wanted.
    fn json_header(
        &mut self,
        format: TextFormat,
        start: &[u8],
        is_whole: bool,
    ) -> Option<Option<Header>> {
        let (text, is_all) = window(start, is_whole, MAX_ROW);
        let mut text = &without_lone_surrogates(text)[..];
        let mut names = Vec::new();
        let mut has_object = false;
        for _ in 0..SEARCHED_ROWS {
            let is_found =
                |it: &Column| it.role == Role::Index || !matches(&it.name, &names).is_empty();
            if has_object && self.wanted.iter().all(is_found) || text.is_empty() && is_all {
                break;
            }
            let add = |key: &[u8], value| self.add_key(key, value, &mut names);
            let row = match format {
                TextFormat::JsonArray => json::array_row(text, is_all, add),
                _ => json::line_row(text, is_all, add),
            };
            let row = row.filter(|_| !text.is_empty())?;
            match row.status {
                RowStatus::Whole => has_object = true,
                RowStatus::Bad(_) if !begins_board(&Line::of(next_line(text).0)) => {}
                RowStatus::Bad(_) | RowStatus::Fatal(_) => break,
                _ => {}
            }
            text = &text[row.len..];
        }
        // If no row is whole, the table's reader can best tell what is wrong with the first.
        let is_json = self.is_forced || matches!(start, [b'[', ..] | [b'{', b'"', ..]);
        if !has_object && is_json && self.title_lines.is_empty() {
            return Some(Some(self.as_named(format, 0)));
        }
        Some(self.has_board_column(&names).map(|_| Header { format, names, end: 0 }))
    }

    /// Adds a key, and the paths within its value if a wanted name leads there. Past as many names
    /// as a message lists, only the wanted ones matter.
    fn add_key(&self, key: &[u8], value: &[u8], names: &mut Vec<String>) {
        let name = String::from_utf8_lossy(key).into_owned();
        let is_on_path = |column: &Column| {
            (column.name.to_lowercase() + ".").starts_with(&(name.to_lowercase() + "."))
        };
        let is_wanted = self.wanted.iter().any(is_on_path);
        if (is_wanted || names.len() <= LISTED) && !names.contains(&name) {
            names.push(name);
        }
        if is_wanted {
            _ = json::members(value, |inner, value| {
                self.add_key(&[key, inner].join(&b'.'), value, names)
            });
        }
    }

    /// Gives the place of the boards' column among the names, and otherwise keeps them to list.
    fn has_board_column(&mut self, names: &[String]) -> Option<usize> {
        if self.listed.len() < 2 {
            self.listed = names.iter().filter(|name| !name.is_empty()).cloned().collect();
        }
        matches(&self.wanted[0].name, names).first().copied()
    }

    /// Splits the first line by the delimiter that shows the column, and sees what follows it.
    fn csv_header(&mut self, text: &[u8], is_all: bool) -> Option<Option<Header>> {
        let splits = b"|\t;,".iter().filter_map(|&it| Some((csv::names(text, it, is_all)?, it)));
        let best = splits.max_by_key(|((names, _), _)| {
            (matches(&self.wanted[0].name, names).len(), names.len())
        });
        // A title with an open quote must not keep a board file waiting.
        let Some(((names, extent), delimiter)) = best else {
            return (!self.is_forced).then_some(None);
        };
        let Some(board) = self.has_board_column(&names).filter(|_| !extent.is_broken) else {
            return Some(None);
        };
        let delimiter = if names.len() > 1 { delimiter } else { b'\n' };
        let layout = CsvLayout { delimiter, fields: names.len() };
        // Markdown has a rule under its header.
        let (next, len) = next_line(&text[extent.len..]);
        let is_rule = delimiter == b'|'
            && next.contains(&b'-')
            && next.iter().all(|byte| b"|-: ".contains(byte));
        let end = extent.len + if is_rule { len } else { 0 };
        let is_lone = names.iter().filter(|name| !name.is_empty()).count() == 1;
        let header = Header { format: TextFormat::Csv(layout), names, end };
        Some(self.are_rows(&text[end..], is_all, layout, board, is_lone)?.then_some(header))
    }

    /// Says whether the text under a line is its rows, and not a board file or the real header.
    /// The first row decides that has one field, or something in the field `board`.
    fn are_rows(
        &mut self,
        mut text: &[u8],
        is_all: bool,
        layout: CsvLayout,
        board: usize,
        is_lone: bool,
    ) -> Option<bool> {
        let may_be_table = layout.fields > 1 || self.is_csv || self.is_forced;
        let (fields, extent) = loop {
            if text.is_empty() {
                return is_all.then_some(may_be_table);
            }
            let (fields, extent) = csv::names(text, layout.delimiter, is_all)?;
            if !fields[board.min(fields.len() - 1)].is_empty() {
                break (fields, extent);
            }
            text = &text[extent.len..];
        };
        let raw = next_line(text).0;
        let name = &self.wanted[0].name;
        let mut words = raw.split(|byte| b"|\t;,\"".contains(byte));
        let line = Line::of(raw);
        Some(match line.kind {
            _ if is_lone && words.any(|word| word.eq_ignore_ascii_case(name.as_bytes())) => false,
            _ if self.is_forced => true,
            LineKind::Header { has_remark: false, .. } if line.rows.is_empty() => false,
            _ if layout.fields == 1 => {
                self.has_lone_name = !may_be_table && line.is_whole_board();
                may_be_table
            }
            // A spreadsheet has a field for each of a board's cells.
            LineKind::Row => false,
            // A row may leave out the fields at its end.
            _ => {
                fields.len() > 1
                    || extent.is_broken
                    || board == 0 && line.kind == LineKind::Rows && line.is_whole_board()
            }
        })
    }
}

/// Cuts the text to the most that is searched, and says whether that is all there is to search.
fn window(text: &[u8], is_whole: bool, most: usize) -> (&[u8], bool) {
    (&text[..text.len().min(most)], is_whole || text.len() > most)
}

/// Says whether the line is part of a board, so that no header may follow it.
fn begins_board(line: &Line) -> bool {
    match line.kind {
        LineKind::Header { has_remark, .. } => !has_remark,
        _ => !line.rows.is_empty() && line.pieces() > 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_column_is_not_told_before_the_line_is_whole() {
        let options = ReadOptions { guess_column: Some("guess".into()), ..ReadOptions::default() };
        let detect = |text, is_whole| detect(text, is_whole, &mut Origin::default(), &options);
        assert!(matches!(detect(b"o./.o\r.", false), Ok(Detected::TooEarly)));
        let error = detect(b"o./.o\r", true).err().unwrap();
        assert!(error.to_string().contains("only `o./.o`"), "{error}");
    }
}
