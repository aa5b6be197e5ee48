//! What a line is, as far as the line alone can tell.

use std::ops::Range;

use super::ascii::{AsciiLine, is_cell, is_piece, is_quote, is_separator, is_wall_or_floor};
use super::header::{Header, Tail, separates_numbers, two_numbers};
use super::text_line::{Hides, TextLine, holds_rows};
use crate::input::fault::Cause;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::input) enum Kind {
    #[default]
    Blank,
    Header(Header),
    /// The cells of one row.
    Row,
    /// Several rows. `whole` if they look like a board and not like one row with a blank in it.
    Rows {
        whole: bool,
    },
    Text(TextLine),
}

/// A line, read. One is reused for every line.
#[derive(Default)]
pub(in crate::input) struct Line {
    pub ascii: AsciiLine,
    pub kind: Kind,
    /// Where in the bytes each row lies, separators among its cells included.
    pub rows: Vec<Range<usize>>,
    /// Why the rows cannot be taken, and at which byte.
    pub flaw: Option<(usize, Cause)>,
    /// The line is two or more zeros: numbers, unless a board awaits a row as wide.
    pub zeros: bool,
    /// The line is a spreadsheet's empty row: blank, but for the marks between its cells.
    pub is_empty_row: bool,
    /// The line has full-width cells or may hide some, but no piece.
    pub is_wide_rule: bool,
}

/// A line with its source.
#[derive(Clone, Copy)]
pub(in crate::input) struct NumberedLine<'a> {
    pub number: u64,
    pub raw: &'a [u8],
    pub line: &'a Line,
}

impl Line {
    pub fn of(raw: &[u8]) -> Line {
        let mut line = Line::default();
        line.load(raw);
        line
    }

    pub fn load(&mut self, raw: &[u8]) {
        self.ascii.load(raw);
        self.rows.clear();
        self.flaw = None;
        self.zeros = false;
        self.kind = self.classify();
        let has_cells = match self.kind {
            Kind::Blank | Kind::Header(_) => false,
            Kind::Row | Kind::Rows { .. } => true,
            Kind::Text(text) => !matches!(text.hides, Hides::Nothing | Hides::Perhaps),
        };
        self.is_wide_rule = self.ascii.is_wide
            && has_cells
            && !self.ascii.text().iter().any(|&byte| is_piece(byte));
        self.is_empty_row =
            matches!(self.kind, Kind::Blank) && raw.iter().any(|byte| b",;\t".contains(byte));
    }

    /// The number of cells in the line.
    pub fn width(&self) -> usize {
        self.letters().count()
    }

    /// Whether it looks like a board of one line, good or bad.
    pub fn is_whole_board(&self) -> bool {
        match self.kind {
            Kind::Header(header) => header.tail == Tail::Rows,
            Kind::Rows { whole } => whole,
            _ => self.is_one_row_board(),
        }
    }

    /// One row with both coins is a board by itself.
    pub fn is_one_row_board(&self) -> bool {
        let pieces = || self.letters().filter(|&cell| is_piece(cell));
        matches!(self.kind, Kind::Row)
            && self.flaw.is_none()
            && pieces().count() == 2
            && pieces().all(|piece| b"oO0".contains(&piece))
    }

    /// The line without what separates its cells.
    pub fn letters(&self) -> impl Iterator<Item = u8> {
        self.ascii.text().iter().copied().filter(|&byte| !is_separator(byte))
    }

    fn classify(&mut self) -> Kind {
        let text = self.ascii.text();
        if text.is_empty() {
            return Kind::Blank;
        }
        let numbers = text.iter().all(|&byte| byte == b'0' || is_separator(byte));
        if !numbers && text.iter().fold(true, |cells, &byte| cells & is_cell(byte)) {
            self.rows.push(0..text.len());
            return Kind::Row;
        }
        if !numbers && are_rows(text) {
            let is_commented = text.starts_with(b"# ");
            self.split(0, false);
            if is_commented
                && self.rows.len() > 1
                && self.rows.iter().any(|row| row.len() > 1)
                && (self.rows[0].len() == 1 || self.flaw.is_some())
            {
                self.flaw = Some((0, Cause::HiddenRows));
            }
            return if self.rows.len() > 1 {
                Kind::Rows { whole: self.is_whole() }
            } else {
                Kind::Row
            };
        }
        if numbers {
            self.zeros = text.len() > 1;
            self.split(0, false);
        }
        let text = self.ascii.text();
        let Some((rows, cols, end)) = two_numbers(text) else { return self.classify_text() };
        let start = end + text[end..].iter().take_while(|&&byte| separates_numbers(byte)).count();
        let rest = &text[start..];
        let tail = if numbers || rows.min(cols) == 0 && rest.is_empty() {
            Tail::Remark
        } else if rest.is_empty() {
            Tail::Bare
        } else if start > end && are_rows(rest) && !is_short_remark(&text[end..], rest) {
            self.split(start, cols == 1);
            Tail::Rows
        } else if holds_rows(rest) {
            Tail::RowsAndText
        } else if are_damaged_rows(rest, rows, cols) {
            Tail::Bare
        } else {
            Tail::Remark
        };
        Kind::Header(Header { rows, cols, tail })
    }

    /// Rows joined by `/` with a wrong character among them are a bad board of one line.
    fn classify_text(&mut self) -> Kind {
        let bytes = self.ascii.text();
        let text = TextLine::of(bytes);
        let is_joined =
            joins_cells(bytes) && (text.hides == Hides::DamagedRow || is_damaged_board(bytes));
        let wrong = |&byte: &u8| !is_cell(byte) && !separates_numbers(byte);
        if !is_joined {
            return Kind::Text(text);
        }
        let at = bytes.iter().position(wrong).unwrap_or(0);
        self.rows = vec![0..at, at..bytes.len()];
        self.flaw = Some((at, Cause::UnknownCell));
        Kind::Rows { whole: true }
    }

    fn is_whole(&self) -> bool {
        let text = self.ascii.text();
        let first = self.rows[0].len();
        let even = self.rows.len() > 2 || self.rows[1].len() == first;
        let pieces = text.iter().filter(|&&byte| is_piece(byte)).count();
        text.contains(&b'/') || first > 1 && even && pieces >= 2
    }

    /// Finds the rows in the bytes from `start` on. A slash always separates rows. Where all cells
    /// stand apart, the first other gap is of the kind that separates cells, and any other kind
    /// separates rows: `#,#;o,o`.
    fn split(&mut self, start: usize, one_column: bool) {
        let text = self.ascii.text();
        let slashed = text[start..].contains(&b'/');
        let spaced = !text[start..].windows(2).any(|pair| is_cell(pair[0]) && is_cell(pair[1]));
        let has_wide_gaps = spaced && is_evenly_split(&text[start..]);
        let mut between_cells = None;
        let mut gap_start = start;
        for at in (start..text.len()).filter(|&at| is_cell(text[at])) {
            let gap = &text[gap_start..at];
            let count = |marks: &[u8]| gap.iter().filter(|byte| marks.contains(byte)).count();
            let slashes = count(b"/");
            let commas = count(b",;");
            let separates_rows = match gap {
                [] => false,
                _ if slashes > 0 => true,
                _ if spaced && !one_column => {
                    let mark = b";,\t".iter().find(|mark| gap.contains(mark));
                    let kind = (mark, mark.is_none() && has_wide_gaps && gap.len() > 1);
                    *between_cells.get_or_insert(kind) != kind
                }
                _ => !slashed,
            };
            let flaw = match slashes {
                2.. => Some(Cause::DoubleSlash),
                0 if commas > 1 || commas == 0 && count(b"\t") > 1 && spaced => {
                    Some(Cause::EmptyCell)
                }
                0 if !gap.is_empty() && !spaced && (slashed || commas > 0) => {
                    Some(Cause::UnknownCell)
                }
                _ => None,
            };
            self.flaw = self.flaw.or(flaw.map(|cause| (gap_start, cause)));
            match self.rows.last_mut() {
                Some(row) if !separates_rows => row.end = at + 1,
                _ => self.rows.push(at..at + 1),
            }
            gap_start = at + 1;
        }
        if text[gap_start..].iter().filter(|&&byte| byte == b'/').count() > 1 {
            self.flaw = self.flaw.or(Some((gap_start, Cause::DoubleSlash)));
        }
    }
}

/// Whether two or more blanks cut the text into equal parts of several cells each, as in
/// `o .  . o`. Uneven blanks are only untidy.
fn is_evenly_split(text: &[u8]) -> bool {
    let is_wide_gap = |run: &&[u8]| run.len() > 1 && run[0] == b' ';
    let mut runs = text.chunk_by(|&one, &other| one == b' ' && other == b' ');
    let mut part_len = || runs.by_ref().take_while(|run| !is_wide_gap(run)).count();
    let first = part_len();
    first > 1 && std::iter::repeat_with(part_len).take_while(|&len| len > 0).all(|len| len == first)
}

/// Cells, with separators or slashes among them.
fn are_rows(text: &[u8]) -> bool {
    text.first().is_some_and(|&byte| is_cell(byte))
        && text.iter().all(|&byte| is_cell(byte) || separates_numbers(byte))
}

fn joins_cells(text: &[u8]) -> bool {
    text.windows(3).any(|three| three[1] == b'/' && (is_cell(three[0]) || is_cell(three[2])))
}

/// Rows of one length between slashes, mostly of cells, with no blank or quote.
fn is_damaged_board(text: &[u8]) -> bool {
    let count = |test: fn(u8) -> bool| text.iter().filter(|&&byte| test(byte)).count();
    let mut rows = text.split(|&byte| byte == b'/').map(<[u8]>::len);
    let first = rows.next();
    rows.all(|len| Some(len) == first)
        && count(|byte| is_separator(byte) || is_quote(byte)) == 0
        && count(is_cell) >= 3 * count(|byte| !is_cell(byte) && byte != b'/')
        && count(is_wall_or_floor) >= 2
        && count(|byte| is_piece(byte) && byte != b'0') > 0
}

/// An answer of `0`, or `// b`, after a header: made of cells, but too little for a board.
fn is_short_remark(after_numbers: &[u8], rest: &[u8]) -> bool {
    let commented = after_numbers.windows(2).any(|pair| pair == b"//");
    rest.len() == 1 || commented && !holds_rows(rest)
}

/// As many words as rows, each as long as a row, and mostly of cells.
fn are_damaged_rows(text: &[u8], rows: u64, cols: u64) -> bool {
    let words = || text.split(|&byte| separates_numbers(byte)).filter(|word| !word.is_empty());
    let cells = text.iter().filter(|&&byte| is_cell(byte)).count() as u64;
    words().count() as u64 == rows
        && words().all(|word| word.len() as u64 == cols)
        && 2 * cells >= rows * cols
}
