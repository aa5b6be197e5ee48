//! What can be wrong with an input, and how that is told.

use std::fmt::Write;

use super::line_end::MAX_LINE;
use crate::board::packed::Damage;
use crate::board::{Judge, MAX_SIDE, Puzzle};
use crate::system::error::{Error, Hint, Place};
use crate::system::text::{counted, shown_characters};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    /// `swapped` if the header's two numbers the other way round would fit.
    RowWidth {
        found: usize,
        wanted: usize,
        by_header: bool,
        swapped: bool,
    },
    TooFewRows {
        found: usize,
        wanted: usize,
    },
    TooManyRows {
        wanted: usize,
    },
    /// One more row, after a pause in which the board was answered.
    LateRow,
    UnknownCell,
    EmptyCell,
    DoubleSlash,
    HiddenRows,
    Pictures,
    /// Extracting found a coins board with more cells beside it.
    PartOfBoard,
    /// Extracting saw the pieces of a board, and could not put it together.
    UnreadCells,
    Missing(Piece),
    /// A walled board with one hole or coin, and no other piece.
    MarblesMissing,
    Surplus(Piece),
    BorderGap,
    OtherPuzzle(Puzzle),
    HeaderSize,
    TooWide,
    TooTall,
    LongLine,
    Binary,
    NoBoard,
    /// A table's cell with nothing in it.
    BlankCell,
    TextCell,
    SeveralBoards(u64),
    FieldCount {
        found: usize,
        wanted: usize,
    },
    OpenQuote,
    /// Lines within quotes that look like rows.
    StrayQuote,
    BadJson,
    BrokenArray,
    LongRow,
    Packed(Damage),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Piece {
    Red,
    Blue,
    Hole,
    Coin,
}

/// A cause with its place. Lines count from 1 at the start of the reader's own text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub(super) line: u64,
    pub(super) column: u32,
    /// The characters of the line that come before the excerpt, and before that column's count.
    pub(super) indent: u32,
    pub(super) cause: Cause,
    pub(super) excerpt: Vec<u8>,
    /// In a table, this is the place, and the line and column are those within the cell.
    pub(super) row: Option<TableRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TableRow {
    /// From 0.
    pub index: u64,
    /// Where the row begins, if the table is text.
    pub line: Option<u64>,
}

/// How much of an input came before the reader's own text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Offset {
    pub lines: u64,
    pub rows: u64,
}

impl Fault {
    /// The most of a line that is kept to show.
    pub(super) const EXCERPT: usize = 16 << 10;

    pub(super) fn on_line(line: u64, column: u32, cause: Cause, text: &[u8]) -> Fault {
        let excerpt = text[..text.len().min(Fault::EXCERPT)].to_vec();
        Fault { line, column, indent: 0, cause, excerpt, row: None }
    }

    /// With no line to show.
    pub(super) fn of(cause: Cause) -> Fault {
        Fault::on_line(1, 1, cause, b"")
    }

    /// For an input whose first line of text is this one.
    pub fn no_board(line: u64) -> Fault {
        Fault::on_line(line, 1, Cause::NoBoard, b"")
    }

    pub(super) fn place(&self, input: &str, before: Offset) -> Place {
        match self.row {
            Some(TableRow { index, line }) => {
                let line = line.map(|line| before.lines + line);
                Place { line, ..Place::row(input, before.rows + index) }
            }
            None => {
                Place::line(input, before.lines + self.line, (self.indent + self.column).into())
            }
        }
    }

    pub(super) fn into_error(self, input: &str, before: Offset) -> Error {
        let error = Error::at(self.place(input, before), self.message());
        match self.cause {
            Cause::HiddenRows | Cause::NoBoard if self.row.is_none() => {
                error.with_hint(Hint::Extract)
            }
            _ => error,
        }
    }

    /// The cause, the line with a mark under the column, and the likely fix.
    pub(super) fn message(&self) -> String {
        let column = self.column as usize;
        // A long line is shown around the column.
        let skipped = if column > 72 { column - 40 } else { 0 };
        let mut characters: Vec<String> =
            shown_characters(&self.excerpt).skip(skipped).take(81).collect();
        if let Some(cut) = characters.get_mut(80) {
            *cut = "…".into();
        }
        if let Some(cut) = characters.first_mut().filter(|_| skipped > 0) {
            *cut = "…".into();
        }
        let (before, from) = characters.split_at((column - 1 - skipped).min(characters.len()));
        let (cause, fix) = self.cause.describe(from.first().map_or("", String::as_str));

        let mut text = cause;
        if !characters.is_empty() {
            let indent = before.iter().map(|shown| shown.chars().count()).sum();
            _ = write!(text, "\n  | {}\n  | {:indent$}^", characters.concat(), "");
        }
        if !fix.is_empty() {
            _ = write!(text, "\n  = {fix}");
        }
        text
    }
}

impl Cause {
    /// Why a line is not text at all, if so.
    pub fn unreadable(line: &[u8]) -> Option<Cause> {
        match memchr::memchr(0, line) {
            Some(_) => Some(Cause::Binary),
            None => (line.len() > MAX_LINE).then_some(Cause::LongLine),
        }
    }

    /// The cause and the likely fix. `here` is the character at fault.
    fn describe(self, here: &str) -> (String, String) {
        let cells = |count: usize| counted(count as u64, "cell");
        let rows = |count: usize| counted(count as u64, "row");
        let limit = format!("a board has 1 to {MAX_SIDE} cells a side");
        let (cause, fix): (String, &str) = match self {
            Cause::RowWidth { found, wanted, by_header, swapped } => {
                let source = if by_header { "the header says" } else { "the first row has" };
                let cause = format!("this row has {}, but {source} {wanted}", cells(found));
                if swapped {
                    return (
                        cause,
                        format!("rows and columns look swapped: write `{wanted} {found}`"),
                    );
                }
                (
                    cause,
                    if by_header {
                        ""
                    } else {
                        "if a new board starts here, put a blank line before it"
                    },
                )
            }
            Cause::TooFewRows { found, wanted } => (
                format!("the header says {}, but the board has {found}", rows(wanted)),
                "add the missing rows, or fix the header; a blank line or text ends a board",
            ),
            Cause::TooManyRows { wanted } => (
                format!("one row too many: the board is complete with {}", rows(wanted)),
                "fix the header, or put a header or a blank line before a new board",
            ),
            Cause::LateRow => (
                "one row too many, for a board that was answered when the input paused".into(),
                "disregard that board's answer, and fix its header",
            ),
            Cause::UnknownCell => (
                format!("unknown cell `{here}`"),
                "cells are `#` and `.`, with `R`, `B` and `O` for marbles, or two `o` for coins",
            ),
            Cause::EmptyCell => ("an empty cell between two others".into(), "write `.` for floor"),
            Cause::DoubleSlash => (
                "`//` among cells".into(),
                "separate rows by one `/`, and put remarks on a line of their own",
            ),
            Cause::HiddenRows => (
                "rows behind comment marks, in quotes or among text".into(),
                "leave the rows alone on their lines, or delete them",
            ),
            Cause::Pictures => (
                "pictures of boards side by side".into(),
                "put each board below the one before, with a blank line between them",
            ),
            Cause::PartOfBoard => (
                "this may be only part of a board, since other cells touch it".into(),
                "write all its rows alike, or put a header or blank lines around it",
            ),
            Cause::UnreadCells => (
                "these cells look like a board, in a form that is not read".into(),
                "give each row a line or a string of its own, or name a table's column",
            ),
            Cause::MarblesMissing => (
                "the marbles are missing from this board, or else its second coin is".into(),
                PIECES,
            ),
            Cause::Missing(Piece::Coin) => ("a coin is missing from this board".into(), PIECES),
            Cause::Missing(piece) => (format!("this board has no {}", piece.name()), PIECES),
            Cause::Surplus(Piece::Coin) => ("a third coin".into(), PIECES),
            Cause::Surplus(piece) => (format!("a second {}", piece.name()), PIECES),
            Cause::BorderGap => {
                ("a gap in the border".into(), "a marbles board has `#` all around")
            }
            Cause::OtherPuzzle(found) => {
                let judges = Judge::ALL.iter().filter(|judge| judge.puzzle == found);
                let numbers = judges.map(|judge| judge.number).collect::<Vec<_>>().join(", ");
                let cause = format!("a {found} board, which this judge does not take");
                return (cause, format!("the problems for {found} are: {numbers}"));
            }
            Cause::HeaderSize => ("the header's size is out of range".into(), &limit),
            Cause::TooWide => (format!("a row of more than {}", cells(MAX_SIDE)), &limit),
            Cause::TooTall => (
                format!("a board of more than {}", rows(MAX_SIDE)),
                "if these are several boards, put a header or a blank line before each",
            ),
            Cause::LongLine => ("a line of more than 1 MiB".into(), "is this a file of boards?"),
            Cause::NoBoard => (
                "there is text, but no board".into(),
                "a board is a line `ROWS COLS`, then rows of `#`, `.` and the pieces",
            ),
            Cause::FieldCount { found, wanted } => (
                format!("{}, but the header has {wanted}", counted(found as u64, "field")),
                if found > wanted {
                    "put a field that holds the delimiter in quotes"
                } else {
                    "is the file cut short?"
                },
            ),
            Cause::OpenQuote => (
                "a quote that is not closed at the end of its field".into(),
                "within quotes, write a quote twice",
            ),
            Cause::StrayQuote => (
                "a quoted field holds lines that look like rows; they are read as its text".into(),
                "if they are rows, remove the stray quote, or write the table with quoting",
            ),
            Cause::BadJson => ("this row is not one whole JSON object".into(), ""),
            Cause::BrokenArray => ("the JSON array is damaged or cut short".into(), ""),
            Cause::LongRow => {
                ("a row of more than 16 MiB".into(), "is a quote or a bracket left open?")
            }
            Cause::Packed(damage) => (damage.to_string(), ""),
            Cause::BlankCell => ("the board's cell is empty".into(), ONE_A_ROW),
            Cause::TextCell => ("the cell has text, but no board".into(), ONE_A_ROW),
            Cause::SeveralBoards(count) => {
                (format!("the cell has {}", counted(count, "board")), ONE_A_ROW)
            }
            Cause::Binary => (
                "binary data, not text".into(),
                "a compressed file must be named *.gz or *.zst, and UTF-16 needs a byte-order mark",
            ),
        };
        (cause, fix.into())
    }
}

const ONE_A_ROW: &str = "each row needs exactly one board";
const PIECES: &str = "marbles needs one each of `R`, `B` and `O`; coins needs two `o`";

impl Piece {
    fn name(self) -> &'static str {
        match self {
            Piece::Red => "red marble",
            Piece::Blue => "blue marble",
            Piece::Hole => "hole",
            Piece::Coin => "coin",
        }
    }
}
