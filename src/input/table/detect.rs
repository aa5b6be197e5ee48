//! Tells from its start whether a text is a table, and where its columns are.
//!
//! It is one if it begins with JSON objects that have the board's key, or if a line near its start
//! names the board's column and what follows is no board file. The boards need not be good.

use super::columns::{LISTED, TableColumns, matches, why_not_found};
use super::csv::{self, CsvLayout, Extent, NO_DELIMITER};
use super::json::{JsonLayout, JsonShape};
use super::json_scanner::{JsonScanner, JsonValue};
use super::reader::TextTable;
use super::row::RowStatus;
use crate::input::bytes::Compression;
use crate::input::fault::Fault;
use crate::input::forgiving::{Line, LineKind};
use crate::input::line_end::{MAX_LINE, MAX_ROW, next_line, whole_lines};
use crate::input::options::ReadOptions;
use crate::input::origin::{NoTable, Preamble};
use crate::system::error::{Error, Place, Result};

/// A header is among this many filled lines.
const HEADER_LINES: usize = 20;
/// How far JSON is searched for a key, which a row may leave out.
const MOST_OBJECTS: usize = 10_000;

pub(in crate::input) enum Detected {
    /// Only more of the input can tell.
    TooEarly,
    Boards(Option<NoTable>),
    Table(TextTable, Preamble),
}

/// `start` is what has come of the input, and `is_whole` if that is all of it.
pub(in crate::input) fn detect(
    start: &[u8],
    is_whole: bool,
    input: &str,
    options: &ReadOptions,
) -> Result<Detected> {
    let shape = match start.trim_ascii_start() {
        [b'{', ..] => Some(JsonShape::Lines),
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [] | [b'{' | b']', ..]) => {
            Some(JsonShape::Array)
        }
        _ => None,
    };
    let most = if shape.is_some() { MAX_ROW } else { 2 * MAX_LINE };
    let detector = Detector {
        text: &start[..start.len().min(most)],
        is_all: is_whole || start.len() > most,
        input,
        wanted: TableColumns::of(options),
        is_forced: options.names_columns(),
    };
    match shape {
        Some(shape) => detector.find_keys(shape),
        None => detector.find_header(),
    }
}

struct Detector<'a> {
    text: &'a [u8],
    /// No more text will come, or be looked at.
    is_all: bool,
    input: &'a str,
    wanted: TableColumns<&'a str>,
    /// The options say that it is a table.
    is_forced: bool,
}

/// A line, split in the way that best makes it a header.
struct Candidate {
    delimiter: u8,
    names: Vec<String>,
    extent: Extent,
    /// The field with the name of the boards' column.
    board: Option<usize>,
}

/// What stands under a line that names the boards' column.
enum Below {
    TooEarly,
    Rows,
    /// Rows of one field that could as well be a board file under a title.
    RowsOrBoards,
    /// A board file or the real header, so the line is a title.
    Other,
}

impl Detector<'_> {
    fn find_keys(&self, shape: JsonShape) -> Result<Detected> {
        let mut names = Vec::new();
        let mut rest = self.text;
        let mut objects = 0;
        let mut has_rows = false;
        while objects < MOST_OBJECTS && self.wanted.find(&names, self.input).is_err() {
            let row =
                shape.row(rest, self.is_all, |key, value| self.add_name(key, value, &mut names));
            let row = match row.filter(|_| !rest.is_empty()) {
                Some(row) => row,
                None if self.is_all => break,
                None => return Ok(Detected::TooEarly),
            };
            has_rows |= !matches!(row.status, RowStatus::Filler);
            match row.status {
                RowStatus::Whole => objects += 1,
                RowStatus::Bad(_)
                    if !self.is_forced && begins_board(&Line::of(next_line(rest).0)) =>
                {
                    break;
                }
                RowStatus::Fatal(_) => break,
                _ => {}
            }
            rest = &rest[row.len..];
        }
        let keys = if !has_rows {
            self.wanted.map(|&name| name.into())
        } else if self.is_forced && names.is_empty() && objects == 0 {
            let cause = "it begins like JSON, but has no whole object in a line or in an array";
            return Err(Error::at(Place::input(self.input), cause));
        } else if self.is_forced || !matches(self.wanted.board(), &names).is_empty() {
            self.wanted.find(&names, self.input)?.map(|&at| names[at].clone())
        } else {
            return Ok(self.without_column(&names));
        };
        Ok(Detected::Table(TextTable::Json(JsonLayout { shape, keys }), Preamble::default()))
    }

    /// Adds a key, and the keys within its value after a dot. Past as many as a message lists,
    /// only the wanted ones matter.
    fn add_name(&self, key: &[u8], value: JsonValue<'_>, names: &mut Vec<String>) {
        // A copy, since the bytes of a mapped file could change after they were found UTF-8.
        let name = String::from_utf8_lossy(&Vec::from(key)).into_owned();
        let is_wanted = |wanted: &&str| wanted.to_lowercase() == name.to_lowercase();
        if (names.len() <= LISTED || self.wanted.all.iter().any(is_wanted))
            && !names.contains(&name)
        {
            names.push(name);
        }
        JsonScanner::new(value.raw).object(|inner, value| {
            self.add_name(&[key, b".", inner].concat(), value, names);
        });
    }

    fn find_header(&self) -> Result<Detected> {
        let text = if self.is_all { self.text } else { &self.text[..whole_lines(self.text)] };
        let mut preamble = Preamble::default();
        // The line that is most like a header, though it lacks the column.
        let mut likeliest: Option<Candidate> = None;
        let mut no_table = None;
        while preamble.text_lines < HEADER_LINES as u64 {
            let rest = &text[preamble.len..];
            match rest {
                [] if self.is_all => break,
                [] => return Ok(Detected::TooEarly),
                _ => {}
            }
            let (raw, len) = next_line(rest);
            if let Some(fault) = Fault::unreadable(preamble.lines + 1, raw) {
                return self
                    .unless_forced(None, || fault.into_error(self.input, Default::default()));
            }
            if self.has_board_key(raw) {
                let below = Detector { text: rest, wanted: self.wanted.clone(), ..*self };
                return Ok(match below.find_keys(JsonShape::Lines)? {
                    Detected::Table(table, _) => Detected::Table(table, preamble),
                    other => other,
                });
            }
            let line = Line::of(raw);
            // Excel reads a first line like `sep=;` as naming the delimiter.
            let is_filled = !matches!(line.kind, LineKind::Blank)
                && !matches!(raw, [b's', b'e', b'p', b'=', _]);
            match is_filled.then(|| self.candidate(rest)).flatten() {
                Some(header @ Candidate { board: Some(board), .. }) => {
                    match self.below(&header, board, &rest[header.extent.len..]) {
                        Below::TooEarly => return Ok(Detected::TooEarly),
                        Below::Rows => return self.table(header, rest, preamble),
                        Below::RowsOrBoards => {
                            no_table = Some(NoTable::Title(header.names[0].clone()))
                        }
                        Below::Other => {}
                    }
                }
                Some(other) if likeliest.as_ref().is_none_or(|it| other.score() > it.score()) => {
                    likeliest = Some(other);
                }
                _ => {}
            }
            if is_filled {
                preamble.add_text_line();
            }
            preamble.len += len;
            preamble.lines += 1;
            // The error lists this line's fields, which are sure only once more has come.
            let awaits_more = self.is_forced && preamble.len == text.len();
            if begins_board(&line) && !awaits_more {
                break;
            }
        }
        if self.is_forced && preamble.text_lines == 0 {
            let layout =
                CsvLayout { delimiter: NO_DELIMITER, fields: 1, columns: self.wanted.map(|_| 0) };
            return Ok(Detected::Table(TextTable::Csv(layout), preamble));
        }
        let is_header = likeliest.as_ref().is_some_and(|it| it.score() > 1);
        let why = why_not_found(self.wanted.board(), &likeliest.map_or(Vec::new(), |it| it.names));
        let no_table = no_table.or(is_header.then(|| NoTable::NoColumn(why.clone())));
        self.unless_forced(no_table, || {
            Error::at(Place::input(self.input), why)
                .with_hint(crate::system::error::Hint::BoardColumn)
        })
    }

    /// Whether a line is a row of JSON, which may stand under a title as a header may.
    fn has_board_key(&self, line: &[u8]) -> bool {
        let mut names = Vec::new();
        let object =
            JsonScanner::new(line).object(|key, value| self.add_name(key, value, &mut names));
        object.is_some() && !matches(self.wanted.board(), &names).is_empty()
    }

    fn unless_forced(
        &self,
        no_table: Option<NoTable>,
        error: impl FnOnce() -> Error,
    ) -> Result<Detected> {
        if self.is_forced { Err(error()) } else { Ok(Detected::Boards(no_table)) }
    }

    fn without_column(&self, names: &[String]) -> Detected {
        let why = || NoTable::NoColumn(why_not_found(self.wanted.board(), names));
        Detected::Boards((!names.is_empty()).then(why))
    }

    /// The text's first row, split by the delimiter that shows the column, or else the most fields.
    fn candidate(&self, text: &[u8]) -> Option<Candidate> {
        let split = |delimiter| {
            let (names, extent) = csv::names(text, delimiter, self.is_all)?;
            let board = matches(self.wanted.board(), &names).first().copied();
            let delimiter = if names.len() > 1 { delimiter } else { NO_DELIMITER };
            (!extent.is_broken).then_some(Candidate { delimiter, names, extent, board })
        };
        b"|\t;,"
            .iter()
            .copied()
            .filter_map(split)
            .max_by_key(|it| (it.board.is_some(), it.names.len()))
    }

    /// Goes by the first row that has one field, or something in the field `board`.
    fn below(&self, header: &Candidate, board: usize, mut rest: &[u8]) -> Below {
        let has_several = header.names.len() > 1;
        let is_csv = Compression::split_name(self.input).0.ends_with(".csv");
        let fields = loop {
            let row = csv::names(rest, header.delimiter, self.is_all).filter(|_| !rest.is_empty());
            let Some((fields, extent)) = row else {
                return match self.is_all {
                    true if has_several || is_csv || self.is_forced => Below::Rows,
                    true => Below::Other,
                    false => Below::TooEarly,
                };
            };
            let telling = if fields.len() == 1 { fields.first() } else { fields.get(board) };
            let is_header = self
                .candidate(rest)
                .is_some_and(|next| next.board.is_some() && next.score() > header.score());
            if is_header {
                return Below::Other;
            }
            if telling.is_some_and(|field| !field.is_empty()) {
                break fields;
            }
            rest = &rest[extent.len..];
        };
        let line = Line::of(next_line(rest).0);
        match line.kind {
            _ if self.is_forced => Below::Rows,
            LineKind::Header { has_remark: false, .. } if line.rows.is_empty() => Below::Other,
            _ if !has_several && is_csv => Below::Rows,
            _ if !has_several && line.is_whole_board() => Below::RowsOrBoards,
            // A spreadsheet has a field for each of a board's cells.
            LineKind::Row => Below::Other,
            // A row may leave out the fields at its end.
            LineKind::Rows if line.is_whole_board() && board == 0 => Below::Rows,
            _ if fields.len() == 1 => Below::Other,
            _ => Below::Rows,
        }
    }

    /// `text` begins with the header.
    fn table(&self, header: Candidate, text: &[u8], mut preamble: Preamble) -> Result<Detected> {
        let Candidate { delimiter, names, extent, .. } = header;
        preamble.len += extent.len;
        preamble.lines += extent.lines;
        // Markdown has a rule under its header.
        let (next, len) = next_line(&text[extent.len..]);
        if delimiter == b'|'
            && next.contains(&b'-')
            && next.iter().all(|byte| b"|-: ".contains(byte))
        {
            preamble.len += len;
            preamble.lines += 1;
        }
        let columns = self.wanted.find(&names, self.input)?;
        Ok(Detected::Table(
            TextTable::Csv(CsvLayout { delimiter, fields: names.len(), columns }),
            preamble,
        ))
    }
}

impl Candidate {
    /// How many of its fields look like the names of columns.
    fn score(&self) -> usize {
        let is_name = |name: &&String| {
            name.starts_with(|first: char| first.is_alphabetic() || first == '_')
                && name.len() > 1
                && !name.contains(['(', ')', '{', '[', '=', '#', '/'])
        };
        self.names.iter().filter(is_name).count()
    }
}

/// No header may follow such a line.
fn begins_board(line: &Line) -> bool {
    match line.kind {
        LineKind::Header { has_remark, .. } => !has_remark,
        LineKind::Row | LineKind::Rows => line.pieces() > 0,
        LineKind::Blank | LineKind::Text => line.is_zeros,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_column_is_not_told_before_the_line_is_whole() {
        let options = ReadOptions { guess_column: Some("guess".into()), ..ReadOptions::default() };
        assert!(matches!(detect(b"o./.o\r.", false, "input", &options), Ok(Detected::TooEarly)));
        let error = detect(b"o./.o\r", true, "input", &options).err().unwrap();
        assert!(error.to_string().contains("only `o./.o`"), "{error}");
    }
}
