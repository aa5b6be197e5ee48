//! Tells from its start whether an input is a table, and where its columns are.

use serde_json::{Map, Value};

use super::columns::{TableColumns, matches, why_not_found};
use super::csv::{self, CsvLayout, NO_DELIMITER};
use super::jsonl::{cell_text, replace_non_finite};
use super::parquet::begins_as_parquet;
use super::reader::TextTable;
use crate::board::Block;
use crate::error::{Error, Place, Result};
use crate::input::bytes::Compression;
use crate::input::cell::CellReader;
use crate::input::line_end::{MAX_ROW, first_line, settled, whole_lines};
use crate::input::options::{ReadOptions, ReadRules};
use crate::input::origin::NoTable;

pub(in crate::input) enum Detected {
    /// Only more of the input can tell.
    TooEarly,
    Boards(Option<NoTable>),
    Parquet,
    Table {
        table: TextTable,
        header_len: usize,
        header_lines: u64,
    },
}

/// The start of a text, from its first line that is not blank.
struct Start<'a> {
    /// Whole lines.
    text: &'a [u8],
    /// No more will come, or be looked at.
    is_all: bool,
    /// The bytes and the lines before it.
    skipped: (usize, u64),
    input: &'a str,
    wanted: TableColumns<&'a str>,
    /// The options say that it is a table.
    is_forced: bool,
}

pub(in crate::input) fn detect(
    start: &[u8],
    is_whole: bool,
    input: &str,
    options: &ReadOptions,
) -> Result<Detected> {
    if begins_as_parquet(start) {
        return Ok(Detected::Parquet);
    }
    let is_all = is_whole || start.len() > MAX_ROW;
    let start = &start[..if is_all { start.len().min(MAX_ROW) } else { whole_lines(start) }];
    let (mut text, mut lines) = (start, 0);
    // Excel reads a first line like `sep=;` as naming the delimiter.
    while let Some((line, len)) = first_line(text)
        && (line.trim_ascii().is_empty() || matches!(line, [b's', b'e', b'p', b'=', _]))
    {
        (text, lines) = (&text[len..], lines + 1);
    }
    let is_forced = options.board_column.is_some() || options.guess_column.is_some();
    let (skipped, wanted) = ((start.len() - text.len(), lines), TableColumns::of(options));
    let start = Start { text, is_all, skipped, input, wanted, is_forced };
    match text.trim_ascii_start() {
        [] if is_all => Ok(Detected::Boards(None)),
        [] => Ok(Detected::TooEarly),
        [b'{', ..] => start.as_jsonl(),
        [b'[', rest @ ..] if is_forced && matches!(rest.trim_ascii_start(), [] | [b'{', ..]) => {
            Err(Error::at(Place::input(input), "it is one JSON array; write an object a line"))
        }
        _ => start.as_csv(),
    }
}

impl Start<'_> {
    fn as_jsonl(&self) -> Result<Detected> {
        let (mut names, mut rest, mut objects) = (Vec::<String>::new(), self.text, 0);
        while !rest.is_empty() {
            let lines = if self.is_all { rest } else { settled(rest) };
            let (line, len) = first_line(lines).unwrap_or((rest, rest.len()));
            rest = &rest[len..];
            // A copy, since the bytes of a mapped file could change after they were found UTF-8.
            let mut line = Vec::from(line.trim_ascii());
            replace_non_finite(&mut line);
            let mut object = match serde_json::from_slice::<Map<String, Value>>(&line) {
                Ok(object) => object,
                Err(_) if line.is_empty() || self.is_forced => continue,
                Err(_) => return Ok(Detected::Boards(self.late_start())),
            };
            objects += 1;
            for key in object.keys() {
                if names.len() < MOST_KEYS && !names.contains(key) {
                    names.push(key.clone());
                }
            }
            let Ok(columns) = self.wanted.find(&names, self.input) else {
                if objects < MOST_OBJECTS {
                    continue;
                }
                return self.without_first_board(&names);
            };
            let keys = columns.try_map(|&at| Ok::<_, Error>(names[at].clone()))?;
            let board = cell_text(object.remove(&keys.board).unwrap_or_default(), "\n");
            if self.is_forced || !board.trim().is_empty() {
                return Ok(self.if_board(board.as_bytes(), TextTable::Jsonl(keys), (0, 0)));
            }
        }
        match self.is_all {
            true if self.is_forced && objects == 0 => {
                let cause = "it begins like JSON, but no line is one whole object";
                Err(Error::at(Place::input(self.input), cause))
            }
            true => self.without_first_board(&names),
            false => Ok(Detected::TooEarly),
        }
    }

    fn as_csv(&self) -> Result<Detected> {
        let has_column = |names: &[String]| !matches(self.wanted.board, names).is_empty();
        let headers =
            b"\t;,".map(|it| csv::names(self.text, it, self.is_all).map(|header| (it, header)));
        // Unless it must be a table, a title with one quote in it may not hold up typed boards.
        if self.is_forced && headers.iter().any(Option::is_none) {
            return Ok(Detected::TooEarly);
        }
        let best = headers
            .into_iter()
            .flatten()
            .max_by_key(|(_, (names, _))| (has_column(names), names.len()));
        let Some((delimiter, (names, header))) = best else { return Ok(Detected::Boards(None)) };
        let delimiter = if names.len() > 1 { delimiter } else { NO_DELIMITER };
        let mut rest = &self.text[header.len..];
        let columns = match self.wanted.find(&names, self.input) {
            Ok(columns) => columns,
            Err(error) if self.is_forced => return Err(error),
            Err(_) if self.has_rows(&names, delimiter, rest) => {
                return self.without_first_board(&names);
            }
            Err(_) => return Ok(Detected::Boards(self.late_start())),
        };

        let layout = CsvLayout { delimiter, fields: names.len(), columns };
        let mut first_board = &b""[..];
        while !self.is_forced && first_board.trim_ascii().is_empty() {
            let Some((cells, row)) = layout.row(rest, self.is_all).filter(|_| !rest.is_empty())
            else {
                return if self.is_all {
                    self.without_first_board(&names)
                } else {
                    Ok(Detected::TooEarly)
                };
            };
            first_board = cells.map_or(b"", |cells| cells.map_or(b"?", |(board, _)| board));
            rest = &rest[row.len..];
        }
        let detected =
            self.if_board(first_board, TextTable::Csv(layout), (header.len, header.lines));
        let may_be_title =
            names.len() == 1 && !Compression::split_name(self.input).0.ends_with(".csv");
        Ok(match detected {
            Detected::Table { .. } if may_be_title && !self.is_forced => {
                let reason = format!("its first line, `{}`, could be a title", self.wanted.board);
                Detected::Boards(Some(NoTable { reason, is_likely_wrong: true }))
            }
            Detected::Boards(_) if may_be_title => Detected::Boards(None),
            other => other,
        })
    }

    /// The reason to give if the column is named a few lines down, as under a title.
    fn late_start(&self) -> Option<NoTable> {
        let names_column = |line: &[u8]| {
            let is_column = |field: &[u8]| {
                let name = field.strip_prefix(b"\"").and_then(|name| name.strip_suffix(b"\""));
                name.unwrap_or(field).eq_ignore_ascii_case(self.wanted.board.as_bytes())
            };
            let fields = || line.split(|byte| b",;\t:{".contains(byte));
            fields().count() > 1 && fields().any(|field| is_column(field.trim_ascii()))
        };
        let start = &self.text[..self.text.len().min(2 << 10)];
        start.split(|&byte| byte == b'\n').take(8).any(names_column).then(|| NoTable {
            reason: "it does not begin with its header, or with a JSON object a line".into(),
            is_likely_wrong: false,
        })
    }

    /// Whether these look like the names of columns, and the next row has as many fields.
    fn has_rows(&self, names: &[String], delimiter: u8, rest: &[u8]) -> bool {
        let is_name = |name: &String| {
            name.chars().next().is_none_or(|first| first.is_alphabetic() || first == '_')
                && !name.contains(['(', '{', '[', '=', '#', '/'])
        };
        let next = csv::split(rest, delimiter, self.is_all, |_, _| ());
        names.iter().filter(|name| name.len() > 1).count() > 1
            && names.iter().all(is_name)
            && next.is_some_and(|row| row.fields == names.len())
    }

    /// The table, if it is forced to be one or its first filled cell is a board.
    fn if_board(&self, cell: &[u8], table: TextTable, (len, lines): (usize, u64)) -> Detected {
        let is_board =
            || CellReader::new(ReadRules::default()).push(cell, &mut Block::new()).is_ok();
        if self.is_forced || is_board() {
            let (header_len, header_lines) = (self.skipped.0 + len, self.skipped.1 + lines);
            return Detected::Table { table, header_len, header_lines };
        }
        let reason = format!("its first `{}` is no whole board", self.wanted.board);
        Detected::Boards(Some(NoTable { reason, is_likely_wrong: false }))
    }

    fn without_first_board(&self, names: &[String]) -> Result<Detected> {
        let reason = match self.wanted.find(names, self.input) {
            Err(error) if self.is_forced => return Err(error),
            Err(_) => why_not_found(self.wanted.board, names),
            Ok(_) => format!("it has nothing under `{}`", self.wanted.board),
        };
        Ok(Detected::Boards(Some(NoTable { reason, is_likely_wrong: false })))
    }
}

/// How far JSONL is searched for a key, which a row may leave out.
const MOST_OBJECTS: usize = 10_000;
const MOST_KEYS: usize = 1_000;
