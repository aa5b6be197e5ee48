//! Whether a line of text is only text, or hides rows that skipping it would lose.

use std::ops::Range;

use super::ascii::{NON_ASCII, is_cell, is_piece, is_quote, is_separator, is_wall_or_floor};
use super::header::two_numbers;

#[derive(Clone, Copy, Debug)]
pub(in crate::input) struct TextLine {
    pub is_fence: bool,
    /// All `-` or all `=`.
    pub is_rule: bool,
    pub has_quote: bool,
    pub hides: Hides,
    /// Its width, were it a row.
    pub width: usize,
    /// The widths of the boards that it would be a row of by touching them, or 0.
    pub row_widths: [usize; 3],
    /// For a header behind `#`, the width of its rows behind theirs.
    pub commented_width: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input) enum Hides {
    Nothing,
    /// Too little to say, like `// ...`, unless the line before hid a row.
    Perhaps,
    /// A row with a wrong character in it.
    DamagedRow,
    /// A row behind marks, in quotes or among words.
    Row,
    /// Several rows so hidden.
    Board,
}

impl TextLine {
    pub fn of(text: &[u8]) -> TextLine {
        let spaced = !text.windows(2).any(|pair| !is_separator(pair[0]) && !is_separator(pair[1]));
        let width = text.iter().filter(|&&byte| !(spaced && is_separator(byte))).count();
        let has_wall_or_floor = text.iter().any(|&byte| is_wall_or_floor(byte));
        // A row with a remark after it. A run of `#` alone is a heading's mark.
        let leading = runs(text).next().filter(|run| run.start == 0 && run.len() > 1);
        let leading =
            leading.filter(|run| !is_word(&text[run.clone()]) && text[run.clone()].contains(&b'.'));
        let uncommented = text.strip_prefix(b"#").map(<[u8]>::trim_ascii_start);
        TextLine {
            is_fence: text.starts_with(b"```") || text.starts_with(b"~~~"),
            is_rule: b"-=".iter().any(|mark| text.iter().all(|byte| byte == mark || *byte == b' ')),
            has_quote: text.iter().any(|&byte| is_quote(byte)),
            hides: hidden_rows(text, spaced),
            width,
            row_widths: [
                if has_wall_or_floor { width } else { 0 },
                leading.map_or(0, |run| run.len()),
                literal_edge(text),
            ],
            commented_width: uncommented
                .and_then(two_numbers)
                .map(|size| size.1.min(64) as usize + 1),
        }
    }

    pub fn is_row_of(&self, cols: usize) -> bool {
        cols > 0 && self.row_widths.contains(&cols)
    }

    /// Whether skipping this line, whose `text` it is, could take a row from a board so wide.
    pub fn could_be_row(&self, text: &[u8], cols: usize) -> bool {
        self.is_row_of(cols)
            || self.hides == Hides::DamagedRow
            || self.hides == Hides::Row && runs(text).any(|run| run.len() == cols)
    }

    /// Whether rows on the next line could show this line to be more than text.
    pub fn may_lead_rows(&self) -> bool {
        self.row_widths != [0; 3] || self.commented_width.is_some()
    }
}

pub(super) fn holds_rows(text: &[u8]) -> bool {
    matches!(among_words(text), Hides::Row | Hides::Board)
}

/// What could be rows in a line of text: each run of cells that is no word, and each series of
/// single cells with only punctuation between them.
pub(in crate::input) fn rows_among_text(text: &[u8]) -> Vec<Vec<u8>> {
    let runs: Vec<_> =
        runs(text).filter(|run| run.len() == 1 || !is_word(&text[run.clone()])).collect();
    let are_one_row = |one: &Range<usize>, other: &Range<usize>| {
        one.len() == 1
            && other.len() == 1
            && text[one.end..other.start].iter().all(|&byte| is_mark(byte))
    };
    let cells = |series: &[Range<usize>]| {
        series.iter().flat_map(|run| &text[run.clone()]).copied().collect()
    };
    runs.chunk_by(are_one_row).map(cells).filter(|row: &Vec<u8>| !is_word(row)).collect()
}

/// The width of a row that ends or begins a string of several lines, like `#..#"""`, or 0.
fn literal_edge(text: &[u8]) -> usize {
    let is_cells = |part: &&[u8]| {
        part.len() > 1
            && part.len() < text.len()
            && part.iter().all(|&byte| is_cell(byte))
            && part.iter().any(|&byte| is_wall_or_floor(byte) || byte == b'o')
            && !is_word(part)
    };
    let mut parts = text.split(|&byte| is_quote(byte));
    let first = parts.next();
    let last = parts.next_back();
    first.into_iter().chain(last).find(is_cells).map_or(0, <[u8]>::len)
}

fn hidden_rows(text: &[u8], spaced: bool) -> Hides {
    match (among_words(text), behind_marks(text)) {
        (Hides::Board, _) => Hides::Board,
        (_, Hides::Row) => Hides::Row,
        _ if is_damaged_row(text, spaced) => Hides::DamagedRow,
        (Hides::Nothing, hides) | (hides, _) => hides,
    }
}

/// Each stretch of cells that is not part of a longer word or number. The escape `\n` is no word.
fn runs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let stretches = text.chunk_by(|&a, &b| is_cell(a) == is_cell(b)).map(move |stretch| {
        end += stretch.len();
        end - stretch.len()..end
    });
    stretches.filter(|run| {
        is_cell(text[run.start])
            && (!text[..run.start].last().is_some_and(u8::is_ascii_alphabetic)
                || text[..run.start].ends_with(b"\\n"))
            && !text.get(run.end).is_some_and(u8::is_ascii_alphanumeric)
    })
}

/// Cells that also spell a word or a number: `Bob.`, `...or`, `0.0`, `#00`.
pub(in crate::input) fn is_word(run: &[u8]) -> bool {
    let unmarked = run.strip_prefix(b"#").unwrap_or(run);
    let is_number = unmarked.contains(&b'0') && unmarked.iter().all(|byte| b"0.".contains(byte));
    let mut parts = run.split(|&byte| byte == b'.').filter(|part| !part.is_empty());
    let is_name = |part: &[u8]| {
        part.iter().all(|&byte| is_piece(byte)) && part.iter().any(|&byte| byte != b'o')
    };
    is_number || parts.next().is_some_and(is_name) && parts.next().is_none()
}

fn is_mark(byte: u8) -> bool {
    !byte.is_ascii_alphanumeric() && byte != NON_ASCII
}

/// Nothing but cells and the punctuation around them: `// #..#`, `"o.o",`, `| # | . |`.
fn behind_marks(text: &[u8]) -> Hides {
    let (Some(first), Some(last)) =
        (text.iter().position(|&byte| is_cell(byte)), text.iter().rposition(|&byte| is_cell(byte)))
    else {
        return Hides::Nothing;
    };
    let core = &text[first..=last];
    let separates_cells = |byte: u8| is_separator(byte) || b"\"'|/".contains(&byte);
    if !text.iter().all(|&byte| is_cell(byte) || is_mark(byte))
        || !core.iter().all(|&byte| is_cell(byte) || separates_cells(byte))
    {
        return Hides::Nothing;
    }
    let quoted = text[..first].iter().any(|byte| b"\"'`/".contains(byte));
    let is_row = match core {
        [b'o'] => quoted,
        [_] | b"..." => false,
        _ => core.iter().any(|&byte| is_wall_or_floor(byte) || byte == b'o') && !is_word(core),
    };
    if is_row { Hides::Row } else { Hides::Perhaps }
}

/// Rows in a sentence or in code: `Case 1: 2 3 o.o .#.`, `grid[0] = "#R.#";`.
fn among_words(text: &[u8]) -> Hides {
    let mut hides = Hides::Nothing;
    let mut previous = 0..0;
    // Where the runs as long as this one, with only punctuation between them, began.
    let mut series_start = 0;
    let mut series_len = 0;
    for range in runs(text) {
        let run = &text[range.clone()];
        let between = &text[previous.end..range.start];
        if range.len() != previous.len() || between.iter().any(|&byte| !is_mark(byte)) {
            series_start = range.start;
            series_len = 0;
        }
        series_len += 1;
        // Looking back a bounded way keeps the time in step with the line's length.
        let series = &text[series_start.max(range.end.saturating_sub(160))..range.end];
        let count = |test: fn(u8) -> bool| series.iter().filter(|&&byte| test(byte)).count();
        let pieces = count(is_piece);
        let plain_cells = count(is_wall_or_floor);

        let has_row = run.len() > 1 && !is_word(run);
        let mixed = run.iter().any(|&byte| is_wall_or_floor(byte))
            && run.iter().any(|&byte| byte != run[0]);
        if has_row && series_len > 1 && (pieces >= 2 || mixed) || follows_its_size(text, &range) {
            return Hides::Board;
        }
        // A legend names `#` and `.` once each; a row of spaced cells repeats them.
        if has_row && mixed && run.len() > 2 || run.len() == 1 && pieces > 0 && plain_cells > 2 {
            hides = Hides::Row;
        } else if has_row && hides == Hides::Nothing && range.start > 0 {
            hides = Hides::Perhaps;
        }
        previous = range;
    }
    hides
}

/// Whether two numbers come just before this run, and the second is its length.
fn follows_its_size(text: &[u8], run: &Range<usize>) -> bool {
    let before = &text[run.start.saturating_sub(16)..run.start];
    let mut words =
        before.rsplit(|&byte| is_separator(byte) || byte == b'x').filter(|word| !word.is_empty());
    let mut number = || str::from_utf8(words.next()?).ok()?.parse::<usize>().ok();
    let is_cells =
        text[run.clone()].contains(&b'o') || run.len() > 1 && !is_word(&text[run.clone()]);
    is_cells && number() == Some(run.len()) && number().is_some()
}

/// Nearly all cells, like `#.H..#`.
fn is_damaged_row(text: &[u8], spaced: bool) -> bool {
    let count = |test: fn(u8) -> bool| text.iter().filter(|&&byte| test(byte)).count();
    let cells = count(is_cell);
    let separators = count(is_separator);
    let non_cells = text.len() - cells - separators;
    let stem = text.iter().rposition(|&byte| byte != b'.').map_or(text, |last| &text[..=last]);
    (spaced || separators == 0)
        && cells >= 3 * non_cells
        && count(is_wall_or_floor) >= 2
        && count(|byte| matches!(byte, b'1'..=b'9')) == 0
        && stem.iter().any(|&byte| is_wall_or_floor(byte))
}
