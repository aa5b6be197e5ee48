//! What a line is, as far as the line alone can tell.

use std::ops::Range;

use super::ascii::{AsciiLine, is_cell, is_piece, is_separator};
use super::header::{Header, Tail, separates_numbers, two_numbers};
use super::text_line::{TextLine, holds_rows};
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
}

impl Line {
    pub fn load(&mut self, raw: &[u8]) {
        self.ascii.load(raw);
        self.rows.clear();
        (self.flaw, self.zeros) = (None, false);
        self.kind = self.classify();
        self.is_empty_row =
            matches!(self.kind, Kind::Blank) && raw.iter().any(|byte| b",;\t".contains(byte));
    }

    /// The number of cells in the line.
    pub fn width(&self) -> usize {
        self.ascii.text().iter().filter(|&&byte| !is_separator(byte)).count()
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
            self.split(0, false);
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
        let Some((rows, cols, end)) = two_numbers(text) else {
            return Kind::Text(TextLine::of(text));
        };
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

    fn is_whole(&self) -> bool {
        let (text, first) = (self.ascii.text(), self.rows[0].len());
        let even = self.rows.len() > 2 || self.rows[1].len() == first;
        let pieces = text.iter().filter(|&&byte| is_piece(byte)).count();
        text.contains(&b'/') || first > 1 && even && pieces >= 2
    }

    /// Finds the rows in the bytes from `start` on.
    fn split(&mut self, start: usize, one_column: bool) {
        let text = self.ascii.text();
        let slashed = text[start..].contains(&b'/');
        let spaced = !text[start..].windows(2).any(|pair| is_cell(pair[0]) && is_cell(pair[1]));
        let mut gap_start = start;
        for at in (start..text.len()).filter(|&at| is_cell(text[at])) {
            let gap = &text[gap_start..at];
            let count = |marks: &[u8]| gap.iter().filter(|byte| marks.contains(byte)).count();
            let (slashes, commas) = (count(b"/"), count(b",;"));
            let separates_rows =
                slashes > 0 || !gap.is_empty() && !slashed && (one_column || !spaced);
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

/// Cells, with separators or slashes among them.
fn are_rows(text: &[u8]) -> bool {
    text.first().is_some_and(|&byte| is_cell(byte))
        && text.iter().all(|&byte| is_cell(byte) || separates_numbers(byte))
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
