//! Classes one line as blank, a header, a row, several rows or text.

use std::fmt::Display;
use std::ops::Range;

use super::ascii::*;
use super::text::{TextClues, two_numbers};
use crate::input::fault::{Fault, HIDDEN_ROWS};
use crate::system::shown_characters;
use LineKind::*;

const DOUBLE_SLASH: &str =
    "`//` among cells\nseparate rows by one `/`, and put remarks on a line of their own";
const CELLS: &str =
    "cells are `#` and `.`, with `R`, `B` and `O` for marbles, or two `o` for coins";
const DAMAGED_ROWS: &str = "an unknown cell in the rows after the header";
const EMPTY_CELL: &str = "an empty cell between two others\nwrite `.` for floor";
pub const GAP_IN_ROW: &str =
    "a gap among a row's cells\nseparate all of them or none, and write `.` for floor";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum LineKind {
    #[default]
    Blank,
    /// Two numbers, perhaps followed by the board's rows. With a remark, as in `5x5 cases`, the
    /// line is only text unless rows follow it.
    Header {
        rows: usize,
        cols: usize,
        has_remark: bool,
    },
    Row,
    Rows,
    Text,
}

/// What can be said of a line without the lines around it. One value is reused for every line.
#[derive(Default)]
pub struct Line {
    pub ascii: AsciiLine,
    pub kind: LineKind,
    /// Where each row lies in the text, with any separators among its cells.
    pub rows: Vec<Range<usize>>,
    /// The offset at which the rows are badly separated, and the cause.
    pub flaw: Option<(usize, &'static str)>,
    /// How many cells the line has if it is taken as one row.
    pub width: usize,
    /// The line is two or more zeros. They are numbers, unless a board awaits a row as wide.
    pub is_zeros: bool,
    /// The line is a spreadsheet's empty row: nothing but the separators between its cells.
    pub is_empty_row: bool,
    /// These are all false or zero unless the line is text.
    pub clues: TextClues,
}

/// A line with its number and its bytes in the file.
#[derive(Clone, Copy)]
pub struct NumberedLine<'a> {
    pub number: u64,
    pub raw: &'a [u8],
    pub line: &'a Line,
}

impl NumberedLine<'_> {
    /// Makes a fault at this offset in the normalised text.
    pub fn fault(&self, at: usize, cause: impl Display) -> Fault {
        Fault::on_line(self.number, self.line.ascii.column(at), cause, self.raw)
    }

    /// Text in the place of a row is a row with an unknown cell, or else a row among other things.
    pub fn fault_in_text(&self) -> Fault {
        let is_unknown = |&byte: &u8| !is_cell(byte) && !is_separator_or_slash(byte);
        match self.line.text().iter().position(is_unknown).filter(|_| self.line.clues.is_one_row) {
            Some(at) => {
                let column = self.line.ascii.column(at) as usize;
                let cell = shown_characters(self.raw).nth(column - 1).unwrap_or_default();
                self.fault(at, format!("unknown cell `{cell}`\n{CELLS}"))
            }
            None => self.fault(0, HIDDEN_ROWS),
        }
    }
}

impl Line {
    pub fn of(raw: &[u8]) -> Line {
        let mut line = Line::default();
        line.load(raw);
        line
    }

    pub fn load(&mut self, raw: &[u8]) {
        self.ascii.load(raw);
        self.ascii.trim();
        self.rows.clear();
        self.flaw = None;
        self.width = self.text().len();
        self.is_zeros = false;
        self.is_empty_row = self.width == 0 && raw.iter().any(|byte| b",;\t".contains(byte));
        self.clues = TextClues::default();
        self.kind = self.classify();
    }

    pub fn text(&self) -> &[u8] {
        self.ascii.text()
    }

    pub fn pieces(&self) -> usize {
        count(self.text(), is_piece)
    }

    pub fn has_slash(&self) -> bool {
        self.text().contains(&b'/')
    }

    /// Says whether the line looks like a whole board, good or bad. A row with a blank in the
    /// place of a cell, such as `#. ..#`, does not.
    pub fn is_whole_board(&self) -> bool {
        match (self.kind, &self.rows[..]) {
            (Header { has_remark, .. }, rows) => !has_remark && !rows.is_empty(),
            (Rows, [first, second, rest @ ..]) => {
                let is_even = !rest.is_empty() || first.len() == second.len();
                self.has_slash() || first.len() > 1 && is_even && self.pieces() >= 2
            }
            (Row, _) => {
                let coins = count(self.text(), |byte| b"oO0".contains(&byte));
                coins == 2 && self.pieces() == 2 && self.flaw.is_none()
            }
            _ => self.clues.holds_board,
        }
    }

    /// Says whether the line is full-width cells with no piece, which people also draw rules with.
    pub fn is_wide_rule(&self) -> bool {
        let has_cells = matches!(self.kind, Row | Rows) || self.clues.holds_row;
        self.ascii.is_wide && has_cells && self.pieces() == 0
    }

    fn classify(&mut self) -> LineKind {
        let text = self.ascii.text();
        if text.is_empty() {
            return Blank;
        }
        let is_number = text.iter().all(|&byte| byte == b'0' || is_separator(byte));
        if !is_number && text.iter().fold(true, |cells, &byte| cells & is_cell(byte)) {
            self.rows.push(0..text.len());
            return Row;
        }
        if !text.windows(2).any(|pair| !is_separator(pair[0]) && !is_separator(pair[1])) {
            self.width -= count(text, is_separator);
        }
        if are_rows(text) {
            self.is_zeros = is_number && text.len() > 1;
            self.split(0, false);
            match self.rows.len() {
                _ if is_number => {}
                1 => return Row,
                _ => return Rows,
            }
        }
        self.classify_header().unwrap_or_else(|| {
            self.clues = TextClues::of(self.text(), self.width);
            Text
        })
    }

    fn classify_header(&mut self) -> Option<LineKind> {
        let text = self.ascii.text();
        let (rows, cols, after) = two_numbers(text)?;
        let (gap, rest) = after.split_at(prefix_len(after, is_separator_or_slash));
        let start = text.len() - rest.len();
        let len = rest.len() - count(rest, is_separator_or_slash);
        // An answer of `0`, or a remark such as `// b`, is made of cells but is no board.
        let is_comment = gap.trim_ascii().starts_with(b"//") && len != rows * cols;
        let has_remark = match rest {
            _ if self.is_zeros => true,
            [] => rows.min(cols) == 0,
            [_, _, ..] if !gap.is_empty() && are_rows(rest) && !is_comment => {
                self.split(start, cols == 1);
                false
            }
            // As many characters as the board has cells are its rows, with a slip among them.
            _ if len == rows * cols && 2 * count(rest, is_cell) >= len => {
                self.rows.push(start..text.len());
                self.flaw = Some((start, DAMAGED_ROWS));
                false
            }
            _ if TextClues::of(rest, 0).has_row_among_words => return None,
            _ => true,
        };
        Some(Header { rows, cols, has_remark })
    }

    /// Finds the rows in the text from `start` on. A slash always separates rows. Where all cells
    /// stand apart, the first other gap shows what separates cells, and a gap of any other kind
    /// separates rows, as in `#,#;o,o`.
    fn split(&mut self, start: usize, is_one_column: bool) {
        let text = self.ascii.text();
        let has_slash = text[start..].contains(&b'/');
        let is_spaced = !text[start..].windows(2).any(|pair| is_cell(pair[0]) && is_cell(pair[1]));
        let has_wide_gaps = is_spaced && is_evenly_split(&text[start..]);
        if text.starts_with(b"# ") && !is_spaced {
            self.flaw = Some((0, HIDDEN_ROWS));
        }
        let mut between_cells = None;
        let mut gap_start = start;
        for at in (start..=text.len()).filter(|&at| text.get(at).is_none_or(|&it| is_cell(it))) {
            let gap = &text[gap_start..at];
            let count = |marks: &[u8]| count(gap, |byte| marks.contains(&byte));
            let flaw = match (count(b"/"), count(b",;")) {
                (2.., _) => Some(DOUBLE_SLASH),
                (0, 2..) => Some(EMPTY_CELL),
                (0, 0) if is_spaced && count(b"\t") > 1 => Some(EMPTY_CELL),
                (0, commas) if !gap.is_empty() && !is_spaced && (has_slash || commas > 0) => {
                    Some(GAP_IN_ROW)
                }
                _ => None,
            };
            self.flaw = self.flaw.or(flaw.map(|cause| (gap_start, cause)));
            let separates_rows = match gap {
                [] => false,
                _ if gap.contains(&b'/') => true,
                _ if is_spaced && !is_one_column => {
                    let mark = b";,\t".iter().find(|mark| gap.contains(mark));
                    let kind = (mark, mark.is_none() && has_wide_gaps && gap.len() > 1);
                    *between_cells.get_or_insert(kind) != kind
                }
                _ => !has_slash,
            };
            match self.rows.last_mut() {
                _ if at == text.len() => {}
                Some(row) if !separates_rows => row.end = at + 1,
                _ => self.rows.push(at..at + 1),
            }
            gap_start = at + 1;
        }
    }
}

/// Says whether wider gaps cut spaced cells into equal rows, as in `o .  . o`. Gaps that are
/// uneven are only untidy.
fn is_evenly_split(text: &[u8]) -> bool {
    let len = memchr::memmem::find(text, b"  ").unwrap_or(0);
    let step = len + prefix_len(&text[len..], |byte| byte == b' ');
    len > 1 && text.chunks(step).all(|row| row.trim_ascii_end().len() == len)
}

/// Says whether the text is cells, with only separators or slashes among them.
fn are_rows(text: &[u8]) -> bool {
    is_cell(text[0]) && text.iter().all(|&byte| is_cell(byte) || is_separator_or_slash(byte))
}
