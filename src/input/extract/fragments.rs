//! Finds the fragments of a line that could each be a line of a board file.
//!
//! A line is cut at every quote and every `\n`, and the punctuation around each part is dropped.
//! No language is parsed and no quotes are paired, so a stray quote does no harm.

use super::gap::{Gap, Link};
use crate::input::fault::Fault;
use crate::input::forgiving::{
    AsciiLine, Line, LineKind, count, has_plain_cell, is_cell, is_mark, is_quote, is_separator,
    is_wall_or_floor, prefix_len,
};

/// A plain line, what stands behind a comment's mark, or one line of a string literal.
pub(super) struct Fragment {
    pub text: Vec<u8>,
    pub kind: FragmentKind,
    /// How many cells a row has.
    pub width: usize,
    pub line: u64,
    /// How many characters come before it on its line.
    pub indent: u32,
    pub is_behind_hash: bool,
    /// What lies between the fragment before and this one.
    pub gap: Gap,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FragmentKind {
    /// A header, with the number of rows that it gives.
    Header(usize),
    Row,
    /// One cell in quotes, or a list of such cells, as in `'#', '.', 'o'`.
    Letters,
    /// A whole board, with its rows joined by `/` or after its header.
    Board,
    /// Something like a row that cannot be read as one: it is among words, or is damaged.
    Stray,
}

#[derive(Default)]
pub(super) struct Scanner {
    /// How many lines were scanned.
    pub lines: u64,
    fragments: Vec<Fragment>,
    gap: Gap,
    line: Line,
    /// The last text was behind a comment's `#`.
    is_behind_hash: bool,
    /// The width that the last header gave, if it was behind a `#`.
    cols_behind_hash: Option<usize>,
    /// The last fragment was a header, or a row that a comma joined to the one before.
    expects_row: bool,
    /// The last fragment was one cell in quotes.
    is_after_letter: bool,
}

impl Scanner {
    /// Gives the fragments of the next line.
    pub fn scan(&mut self, raw: &[u8]) -> impl Iterator<Item = Fragment> {
        self.lines += 1;
        let mut ascii = AsciiLine::default();
        ascii.load(raw);
        let text = &blanked(ascii.text())[..];
        let mut start = 0;
        for end in 0..=text.len() {
            if text.get(end).is_some_and(|&byte| byte != b'\n' && !is_quote(byte)) {
                continue;
            }
            let is_quote_at = |at: usize| text.get(at).is_some_and(|&byte| is_quote(byte));
            let quotes = [start > 0 && is_quote_at(start - 1), is_quote_at(end)];
            let is_list_item = || start > 1 && b" ,[{".contains(&text[start - 2]);
            if quotes == [true; 2] && start == end && is_list_item() && !is_quote_at(end + 1) {
                self.push(b"", FragmentKind::Stray, 0, ascii.column(start));
            } else if !self.scan_part(&text[start..end], quotes, |at| ascii.column(start + at))
                && !Line::of(&text[end..]).clues.holds_row
            {
                break;
            }
            self.gap.line_ends += u32::from(text.get(end) == Some(&b'\n'));
            start = end + 1;
        }
        let is_table_rule = raw.trim_ascii_start().starts_with(b"|") && text.contains(&b'-');
        let is_filler = |byte: u8| is_mark(byte) && !b"[]{}".contains(&byte) || byte == b'#';
        if self.fragments.is_empty() && !is_table_rule && count(text, is_filler) == text.len() {
            self.gap.line_ends += 2 * u32::from(!raw.contains(&b'\\'));
        }
        self.fragments.drain(..)
    }

    /// Scans the text between two quotes or line ends, and says whether it is more than a remark.
    /// `quotes` tells whether there is one before it and one after it.
    fn scan_part(&mut self, part: &[u8], quotes: [bool; 2], column: impl Fn(usize) -> u32) -> bool {
        let end = part.iter().rposition(|&byte| !is_mark(byte)).map_or(0, |last| last + 1);
        let first = prefix_len(&part[..end], is_mark);
        let is_quoted = quotes == [true; 2] && first == 0 && end == part.len();
        let hashes = match &part[first..] {
            // A lone `#` may begin a comment before a literal, or close one of Rust's raw strings.
            [b'#', b' ', ..] if end == first + 1 && quotes[1] => 1,
            [b'#', b';' | b',' | b')', ..] if end == 1 && quotes[0] => 1,
            _ => self.hash_mark(&part[first..end], is_quoted),
        };
        let start = first + hashes + prefix_len(&part[first + hashes..end], is_mark);
        let mut text = &part[start..end];
        if hashes > 1 {
            // A heading may end in its mark too.
            text = text.strip_suffix(&part[first..first + hashes]).unwrap_or(text);
        }
        self.gap.add(&part[..start]);
        self.line.load(text);
        let Line { kind, mut width, .. } = self.line;
        // The words after an apostrophe are still in their comment.
        if first < end && !(quotes[0] && kind == LineKind::Text) {
            self.is_behind_hash = hashes > 0;
        }
        let kind = match (kind, text) {
            (LineKind::Blank, _) => None,
            (_, &[cell])
                if is_quoted
                    && (b"#.oO0".contains(&cell) || self.is_after_letter && self.gap.code == 0) =>
            {
                Some(FragmentKind::Letters)
            }
            // No row begins with a marble, but a literal's prefix may be `r`, `b` or `R`.
            (_, [b'r' | b'b' | b'R' | b'B', ..]) if kind != LineKind::Text => None,
            _ if self.line.is_zeros => Some(FragmentKind::Row),
            (LineKind::Header { .. }, _) if self.line.is_whole_board() => Some(FragmentKind::Board),
            (LineKind::Header { rows, cols, .. }, _) => {
                width = cols;
                self.cols_behind_hash = (hashes > 0).then_some(cols);
                Some(FragmentKind::Header(rows))
            }
            (LineKind::Rows, _) if self.line.has_slash() => Some(FragmentKind::Board),
            (LineKind::Row | LineKind::Rows, _) => Some(FragmentKind::Row),
            // A remark after a comma does not end the list.
            _ if self.gap.link() == Link::Comma
                && (hashes > 0 || part[..start].contains(&b'/'))
                && !self.line.clues.holds_row =>
            {
                return false;
            }
            _ => None,
        };
        if let Some(kind) = kind {
            self.push(text, kind, width, column(start));
        } else if is_quoted && self.line.kind != LineKind::Text {
            self.gap.add(text);
        } else if self.line.kind == LineKind::Text {
            let found = self.fragments.len();
            self.scan_words(text, |at| column(start + at));
            // A whole line or a whole literal may be a damaged row. Either ends the board above it.
            let clues = self.line.clues;
            let may_be_row = clues.row_width > 0 || self.expects_row;
            if found == self.fragments.len() && (quotes == [false; 2] || is_quoted && may_be_row) {
                let cells = if clues.holds_row { text } else { b"" };
                let width = if may_be_row { width } else { usize::MAX };
                self.push(cells, FragmentKind::Stray, width, column(start));
            }
            self.gap.add(text);
        }
        // A bracket that closes a header's remark is no code.
        if quotes[0] || !matches!(kind, Some(FragmentKind::Header(_))) {
            self.gap.add(&part[end..]);
        }
        true
    }

    /// Finds the boards that share their line with words, as in `Case 1: 2 3 o.o .#.`.
    fn scan_words(&mut self, text: &[u8], column: impl Fn(usize) -> u32) {
        let splits = |&byte: &u8| is_separator(byte) || b"[](){}:=".contains(&byte);
        let words: Vec<_> = text.split(splits).filter(|word| !word.is_empty()).collect();
        let are_in_series = |one: &&[u8], next: &&[u8]| match (one, next) {
            (&&[one], &&[next]) => is_cell(one) && is_cell(next),
            _ => [one, next].iter().all(|word| is_like_row(word) && !word.contains(&b'/')),
        };
        let mut at = 0;
        for series in words.chunk_by(are_in_series) {
            let first = series[0];
            let width = prefix_len(first, |byte| byte != b'/');
            let size = words[..at].last_chunk().filter(|[rows, cols]| {
                rows.iter().all(u8::is_ascii_digit) && *cols == width.to_string().as_bytes()
            });
            at += series.len();
            let (rows, kind) = match (size, series) {
                (None, [[_], [_], ..]) => (series.concat(), FragmentKind::Stray),
                (None, [_]) if width == first.len() => (first.into(), FragmentKind::Stray),
                (None, _) => (series.join(&b'/'), FragmentKind::Board),
                (Some(size), _) => ([size, series].concat().join(&b'/'), FragmentKind::Board),
            };
            if is_like_row(&series.concat()) {
                let offset = first.as_ptr().addr() - text.as_ptr().addr();
                self.push(&rows, kind, rows.len(), column(offset));
            }
        }
    }

    fn push(&mut self, text: &[u8], kind: FragmentKind, width: usize, column: u32) {
        let gap = std::mem::take(&mut self.gap);
        self.expects_row = kind == FragmentKind::Row && gap.link() == Link::Comma
            || matches!(kind, FragmentKind::Header(_));
        self.is_after_letter = kind == FragmentKind::Letters;
        self.fragments.push(Fragment {
            text: text[..text.len().min(Fault::EXCERPT)].to_vec(),
            kind,
            width,
            line: self.lines,
            indent: column - 1,
            is_behind_hash: self.is_behind_hash,
            gap,
        });
    }

    /// Counts the `#` at the start of the text that are a comment's mark, and not walls.
    fn hash_mark(&self, text: &[u8], is_quoted: bool) -> usize {
        let hashes = prefix_len(text, |byte| byte == b'#');
        let cells_behind = count(text, |byte| !is_separator(byte)).saturating_sub(1);
        if hashes > 0 && self.is_behind_hash && self.cols_behind_hash == Some(cells_behind) {
            return 1;
        }
        let is_in_comment = self.is_behind_hash && !is_quoted;
        let mut words = text[hashes..].split(|&byte| is_mark(byte)).filter(|it| !it.is_empty());
        let is_mark = match text.get(hashes) {
            None => hashes == 1 && is_in_comment,
            Some(b'1'..=b'9') => true,
            // Walls and a blank may also begin a board of one line, or a row of spaced cells.
            Some(b' ' | b'\t') if hashes > 1 => words.next().is_some_and(|it| {
                it.len() != hashes && text[hashes..].trim_ascii().starts_with(it)
            }),
            Some(b' ' | b'\t') if is_in_comment && cells_behind == 1 => true,
            Some(b' ' | b'\t') => !words.all(|word| matches!(word, [cell] if is_cell(*cell))),
            Some(_) => false,
        };
        if is_mark { hashes } else { 0 }
    }
}

/// Turns the escapes `\n` and `\t` into what they stand for, and blanks out `\r`, all other
/// backslashes and the bars of a Markdown table. Every byte keeps its place.
fn blanked(text: &[u8]) -> Vec<u8> {
    let before = [b' '].iter().chain(text);
    let blank = |pair| match pair {
        (b'\\', b'n') => b'\n',
        (b'\\', b't') => b'\t',
        (b'\\', b'r') | (_, b'\\' | b'|') => b' ',
        (_, byte) => byte,
    };
    before.copied().zip(text.iter().copied()).map(blank).collect()
}

/// Says whether a word is a row, or mostly one. A damaged row must spoil its board, not end it.
fn is_like_row(word: &[u8]) -> bool {
    match count(word, |byte| !is_cell(byte) && byte != b'/') {
        0 => word.len() > 1 && has_plain_cell(word),
        others => {
            let stem = word.strip_suffix(b"...").unwrap_or(word);
            word.len() >= 3 * others && count(stem, is_wall_or_floor) > 1
        }
    }
}
