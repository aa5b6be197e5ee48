//! Tells text that may be skipped from text that could hold a row.
//!
//! A *run* is a stretch of cells that touches no other letter or digit. `Case 1: o.o .#.` has
//! two, and `Wait...` has none.

use std::ops::Range;

use super::ascii::*;

/// The signs that a line of text is more than text.
#[derive(Clone, Copy, Default)]
pub struct TextClues {
    /// The line must not be skipped, for any of the reasons below.
    pub holds_row: bool,
    /// It is nearly all cells, like `#.H..#`.
    pub is_damaged: bool,
    /// It has a row among words or code, like `grid[0] = "#R.#";`.
    pub has_row_among_words: bool,
    /// It has several rows, so it is a bad board by itself and no part of another.
    pub holds_board: bool,
    /// It has too few cells to matter by itself, like `// ...`, but goes with rows above it.
    pub has_cells: bool,
    /// It is a row of any board that it touches and that has one of these widths: its own, if it
    /// has a wall or floor, and that of a row at its start or end, as in `#..#"""`. 0 is neither.
    pub row_widths: [usize; 2],
    /// If it stands for a row, the best guess is that it is just one, with an unknown cell.
    pub is_one_row: bool,
    /// It opens or closes a block of code in Markdown.
    pub is_fence: bool,
}

impl TextClues {
    /// `width` is how many cells the text would have as one row.
    pub fn of(text: &[u8], width: usize) -> TextClues {
        let runs = runs(text);
        let is_marked = is_row_behind_marks(text);
        let is_one_word = width < text.len() || count(text, is_separator) == 0;
        let is_damaged = !is_marked && is_one_word && is_nearly_all_cells(text);
        let rows = most_rows_among_words(text, &runs);
        let holds_row = is_marked || is_damaged || rows > 0;
        let edge_width = edge_width(text, &runs).unwrap_or(0);
        let is_plain = is_one_word && !holds_row && edge_width == 0;
        TextClues {
            holds_row,
            is_damaged,
            has_row_among_words: rows > 0,
            holds_board: rows > 1 || is_damaged && text.contains(&b'/'),
            has_cells: runs.iter().any(|run| run.start > 0 && (run.len() > 1 || !has_words(text))),
            row_widths: [if count(text, is_wall_or_floor) > 0 { width } else { 0 }, edge_width],
            is_one_row: (is_damaged || is_plain) && count(text, is_quote) == 0,
            is_fence: !holds_row && matches!(text.first_chunk(), Some(b"```" | b"~~~")),
        }
    }
}

/// Says whether cells also spell a word or a number, like `Bob.`, `...or`, `0.0` and `#00`.
pub fn is_word(run: &[u8]) -> bool {
    let digits = run.strip_prefix(b"#").unwrap_or(run);
    let is_number = digits.contains(&b'0') && digits.iter().all(|byte| b"0.".contains(byte));
    let mut parts = run.split(|&byte| byte == b'.').filter(|part| !part.is_empty());
    let is_name = |part: &[u8]| {
        part.iter().all(|&byte| is_piece(byte)) && part.iter().any(|&byte| byte != b'o')
    };
    is_number || parts.next().is_some_and(is_name) && parts.next().is_none()
}

fn has_words(text: &[u8]) -> bool {
    text.iter().any(|&byte| !is_cell(byte) && !is_mark(byte))
}

/// Finds the runs that are single cells or spell no word. The escape `\n` counts as no letter.
fn runs(text: &[u8]) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut end = 0;
    for run in text.chunk_by(|&one, &other| is_cell(one) == is_cell(other)) {
        let before = &text[..end];
        end += run.len();
        if is_cell(run[0])
            && (!before.last().is_some_and(u8::is_ascii_alphabetic) || before.ends_with(b"\\n"))
            && !text.get(end).is_some_and(u8::is_ascii_alphanumeric)
            && (run.len() == 1 || !is_word(run))
        {
            runs.push(before.len()..end);
        }
    }
    runs
}

/// Says whether the text is a row with only punctuation around it, like `// #..#` or `| # | . |`.
/// Other punctuation within it makes it a rule, like `##---##`, unless that is an arrow.
fn is_row_behind_marks(text: &[u8]) -> bool {
    let start = text.iter().position(|&byte| is_cell(byte)).unwrap_or(0);
    let end = text.iter().rposition(|&byte| is_cell(byte)).map_or(0, |last| last + 1);
    let is_in_row = |&byte: &u8| is_cell(byte) || is_separator(byte) || b"\"'|/".contains(&byte);
    let is_row = match &text[start..end] {
        [b'o'] => text[..start].iter().any(|&byte| is_quote(byte) || byte == b'/'),
        [] | [_] | b"..." => false,
        row => (row.iter().all(is_in_row) || row.contains(&b'>')) && has_plain_cell(row),
    };
    is_row && !has_words(text)
}

/// Says whether the text has a wall, floor or a coin, and is more than a word or a number.
pub fn has_plain_cell(text: &[u8]) -> bool {
    text.iter().any(|byte| b"#.o".contains(byte)) && !is_word(text)
}

/// Says whether three in four characters are cells. A number's zeros and a closing `...` prove
/// nothing.
fn is_nearly_all_cells(text: &[u8]) -> bool {
    let others = count(text, |byte| !is_cell(byte) && !is_separator_or_slash(byte));
    let has_number = text.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    let stem = text.iter().rposition(|&byte| byte != b'.').map_or(text, |last| &text[..=last]);
    count(text, |byte| is_cell(byte) && !(has_number && byte == b'0')) >= 3 * others
        && count(text, is_wall_or_floor) >= 2
        && count(stem, is_wall_or_floor) > 0
}

/// Looks at each series of equally long runs with only punctuation between them, and gives the
/// most rows that one of them plainly has. A series of single cells is one row.
fn most_rows_among_words(text: &[u8], runs: &[Range<usize>]) -> usize {
    let are_in_series = |one: &Range<usize>, next: &Range<usize>| {
        let between = &text[one.end..next.start];
        one.len() == next.len() && between.iter().all(|&byte| is_mark(byte) || byte == b'n')
    };
    let rows = runs.chunk_by(are_in_series).map(|series| {
        let cells: Vec<u8> = series.iter().flat_map(|run| &text[run.clone()]).copied().collect();
        let has_coins = count(&cells, |cell| cell == b'o') >= 2;
        let is_mixed = cells.iter().any(|&cell| cell != cells[0]);
        match (series[0].len(), count(&cells, is_wall_or_floor)) {
            // A legend names `#` and `.` once each, and a row of spaced cells repeats them.
            (1, plain) => usize::from(has_coins && plain > 0 || (3..cells.len()).contains(&plain)),
            (_, plain) if has_coins || is_mixed && plain > 0 && cells.len() > 2 => series.len(),
            _ => 0,
        }
    });
    rows.max().unwrap_or(0)
}

/// Gives the width of a row that begins or ends the line. A heading's `###` is none. A header
/// behind `#` gives the width of its rows with their own `#`.
fn edge_width(text: &[u8], runs: &[Range<usize>]) -> Option<usize> {
    let is_edge = |run: &&Range<usize>| match (&text[..run.start], &text[run.end..]) {
        _ if run.len() == 1 => false,
        ([], [next, ..]) => is_quote(*next) || text[..run.end].contains(&b'.'),
        ([first, .., b' '], []) => *first != b'#' && &text[run.start..] != b"...",
        (_, after) => after.is_empty(),
    };
    let header = text.strip_prefix(b"#").and_then(|rest| two_numbers(rest.trim_ascii_start()));
    header.map(|(_, cols, _)| cols + 1).or(runs.iter().find(is_edge).map(Range::len))
}

/// Reads the two numbers that begin a header, and gives the text after them too.
pub fn two_numbers(text: &[u8]) -> Option<(usize, usize, &[u8])> {
    fn number(text: &[u8]) -> Option<(usize, &[u8])> {
        let (digits, rest) = text.split_at(prefix_len(text, |byte| byte.is_ascii_digit()));
        let digits = digits.iter().map(|digit| usize::from(digit - b'0'));
        Some((digits.reduce(|value, digit| (10 * value + digit).min(9999))?, rest))
    }
    let (rows, rest) = number(text)?;
    let gap = prefix_len(rest, |byte| is_separator_or_slash(byte) || b"xX".contains(&byte));
    let (cols, rest) = number(&rest[gap..])?;
    let goes_on = matches!(rest, [b'a'..=b'z' | b'A'..=b'Z', ..] | [b'.', b'0'..=b'9', ..]);
    (!goes_on).then_some((rows, cols, rest))
}
