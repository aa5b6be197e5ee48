//! Finds the fragments of a line that could each be a line of a board file.
//!
//! A line is cut at every quote and every `\n`, and the punctuation around each part is dropped.
//! No language is parsed and no quotes are paired, so a stray quote does no harm.

use super::gap::{Gap, Link};
use crate::input::fault::Fault;
use crate::input::forgiving::ascii::*;
use crate::input::forgiving::line::{Line, LineKind};
use crate::input::forgiving::text::has_plain_cell;
use FragmentKind::*;

/// A plain line, what stands behind a comment's mark, or one line of a string literal.
pub struct Fragment {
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
pub enum FragmentKind {
    /// A header, with the number of rows that it gives.
    Header(usize),
    Row,
    /// One character in quotes, or a list of them, as in `'#', '.', 'o'`.
    Letters,
    /// A whole board, with its rows joined by `/` or after its header.
    WholeBoard,
    /// Text, or a row that cannot be read as one, since it is among words or damaged.
    Stray,
}

#[derive(Default)]
pub struct Scanner {
    /// How many lines were scanned.
    pub lines: u64,
    fragments: Vec<Fragment>,
    gap: Gap,
    /// The kind of the last fragment, and what joined it to the one before.
    last: Option<(FragmentKind, Link)>,
    /// The last text was behind a comment's `#`.
    is_behind_hash: bool,
    /// How many rows the last header still lacks, and how wide they are.
    awaited: (usize, usize),
}

impl Scanner {
    /// Gives the fragments of the next line.
    pub fn scan(&mut self, raw: &[u8]) -> Vec<Fragment> {
        self.lines += 1;
        let mut ascii = AsciiLine::default();
        ascii.load(raw);
        let text = &blanked(ascii.text())[..];
        let column = |part: &[u8]| ascii.column(part.as_ptr().addr() - text.as_ptr().addr());
        let mut start = 0;
        for part in text.split(|&byte| byte == b'\n' || is_quote(byte)) {
            let (before, after) = (&text[..start], &text[start + part.len()..]);
            start += part.len() + 1;
            let quotes =
                [before.last(), after.first()].map(|it| it.is_some_and(|&it| is_quote(it)));
            // An empty string in a list may be a row that was left out.
            if let (
                [.., b' ' | b'[' | b'{', b'"' | b'\''],
                [],
                [_, b',' | b']' | b'}' | b' ', ..],
            ) = (before, part, after)
            {
                self.push(part, Stray, 0, column(part));
            } else if !self.scan_part(part, quotes, &column)
                && after.len() < 200
                && !Line::of(after).clues.holds_row
            {
                // The rest of a remark is skipped, if it is short and holds no row.
                break;
            }
            self.gap.line_ends += u32::from(after.starts_with(b"\n"));
        }
        // A line of marks is blank, unless it continues a string or is the rule of a table.
        let is_filler = |byte| is_mark(byte) && !b"[]{}|\\".contains(&byte) || byte == b'#';
        if self.fragments.is_empty() && count(ascii.text(), is_filler) == text.len() {
            self.gap.line_ends += 2;
        }
        std::mem::take(&mut self.fragments)
    }

    /// Scans the text between two quotes or line ends, and says whether it is more than a remark.
    /// `quotes` tells whether there is one before it, and whether there is one after it.
    fn scan_part(&mut self, part: &[u8], quotes: [bool; 2], column: &dyn Fn(&[u8]) -> u32) -> bool {
        let end = part.iter().rposition(|&byte| !is_mark(byte)).map_or(0, |last| last + 1);
        let first = prefix_len(&part[..end], is_mark);
        let is_quoted = quotes == [true; 2] && end - first == part.len();
        let hashes = match (&part[first..end], &part[end..], quotes) {
            // A lone `#` may begin a comment before a literal, or close one of Rust's raw strings.
            (b"#", [b' ', ..], [_, true]) | (b"#", [b';' | b',' | b')', ..], [true, _]) => 1,
            (text, ..) => self.hash_mark(text, is_quoted),
        };
        let start = first + hashes + prefix_len(&part[first + hashes..end], is_mark);
        let text = &part[start..end];
        let line = Line::of(text);
        // The words after an apostrophe are still in their comment.
        if first < end && !(quotes[0] && line.kind == LineKind::Text) {
            self.is_behind_hash = hashes > 0;
        }
        self.gap.add(&part[..start]);
        let is_in_letters = matches!(self.last, Some((Letters, _))) && self.gap.code == 0;
        let is_remark =
            self.gap.link() == Link::Comma && (hashes > 0 || part[..start].contains(&b'/'));
        let is_prefix = quotes[1] && !is_quoted;
        let is_damaged_row = !is_prefix && 2 * count(text, is_wall_or_floor) >= text.len().max(1);
        let mut push = |kind, width| self.push(text, kind, width, column(text));
        match (line.kind, text) {
            (_, [cell]) if is_quoted && (b"#.oO0".contains(cell) || is_in_letters) => {
                push(Letters, 1)
            }
            _ if line.is_zeros => push(Row, line.width),
            // A remark after a comma does not end the list.
            (LineKind::Text, _) if is_remark && !line.clues.holds_row => return false,
            // A heading may end in its mark too.
            (LineKind::Text, [.., b'#']) if hashes > 1 => self.gap.add(text),
            (LineKind::Text, _) => {
                self.scan_text(text, &line, is_quoted || quotes == [false; 2], column)
            }
            // No valid row begins with a marble, but a word may, or a literal's prefix like `r#`.
            (_, [] | [b'r' | b'b' | b'R' | b'B', ..]) if !is_damaged_row => {
                self.gap.add(if is_quoted { text } else { b"" })
            }
            (LineKind::Header { rows, cols, .. }, _) if !line.is_whole_board() => {
                push(Header(rows), cols);
                self.awaited = (rows, cols);
                // A bracket that closes a header's remark is no code.
                if !quotes[0] {
                    return true;
                }
            }
            (LineKind::Row | LineKind::Rows, _) if !line.has_slash() => push(Row, line.width),
            _ => push(WholeBoard, 0),
        }
        self.gap.add(&part[end..]);
        true
    }

    /// Finds the boards that share their line with words, as in `Case 1: 2 3 o.o .#.`. Text that
    /// has none and `is_alone` on its line or in its quotes may be a damaged row.
    fn scan_text(
        &mut self,
        text: &[u8],
        line: &Line,
        is_alone: bool,
        column: &dyn Fn(&[u8]) -> u32,
    ) {
        let found = self.fragments.len();
        let splits = |&byte: &u8| is_separator(byte) || b"[](){}:=".contains(&byte);
        let words: Vec<_> = text.split(splits).filter(|word| !word.is_empty()).collect();
        let is_row = |word: &[u8]| is_like_row(word) && !word.contains(&b'/');
        let mut at = 0;
        for series in words.chunk_by(|one, next| is_row(one) && is_row(next)) {
            let first = series[0];
            let width = prefix_len(first, |byte| byte != b'/');
            let has_size = matches!(words[..at], [.., [b'1'..=b'9', ..], cols] if cols == width.to_string().as_bytes());
            let rows = &words[at - 2 * usize::from(has_size)..at + series.len()];
            at += series.len();
            if is_like_row(first) {
                let kind = if rows.len() > 1 || width < first.len() { WholeBoard } else { Stray };
                self.push(&rows.join(&b'/'), kind, width, column(first));
            }
        }
        let is_in_list = self.last == Some((Row, Link::Comma)) && self.gap.link() == Link::Comma;
        let has_word = text.windows(2).any(|pair| pair.iter().all(u8::is_ascii_lowercase));
        let may_be_row =
            is_in_list || !has_word && (self.awaited.0 > 0 || line.clues.row_widths[0] > 0);
        if found == self.fragments.len() && is_alone && may_be_row {
            let cells = if line.clues.holds_row { text } else { b"" };
            return self.push(cells, Stray, line.width, column(text));
        }
        // Even a number ends a board, if it is alone on its line.
        self.awaited.0 = 0;
        self.gap.add(if is_alone { b"text" } else { text });
    }

    fn push(&mut self, text: &[u8], kind: FragmentKind, width: usize, column: u32) {
        let gap = std::mem::take(&mut self.gap);
        self.awaited.0 = self.awaited.0.saturating_sub(1);
        self.last = Some((kind, gap.link()));
        let text = text[..text.len().min(Fault::EXCERPT)].to_vec();
        let Scanner { lines: line, is_behind_hash, .. } = *self;
        let indent = column - 1;
        self.fragments.push(Fragment { text, kind, width, line, indent, is_behind_hash, gap });
    }

    /// Counts the `#` at the start of the text that are a comment's mark, and not walls.
    fn hash_mark(&self, text: &[u8], is_quoted: bool) -> usize {
        let (hashes, rest) = text.split_at(prefix_len(text, |byte| byte == b'#'));
        let cells_behind = count(text, |byte| !is_separator(byte)).saturating_sub(1);
        let is_under_header = self.awaited.0 > 0 && self.awaited.1 == cells_behind;
        let word_len = prefix_len(rest.trim_ascii(), |byte| !is_mark(byte));
        match (hashes.len(), rest) {
            (1.., _) if self.is_behind_hash && is_under_header => 1,
            (1, [] | [b' ' | b'\t', _]) => usize::from(self.is_behind_hash && !is_quoted),
            // Walls and a blank may also begin a row of spaced cells, or a board of one line.
            (1, [b' ' | b'\t', ..]) => usize::from(
                rest.split(|&byte| is_mark(byte))
                    .any(|word| word.len() > 1 || count(word, is_cell) < word.len()),
            ),
            (len, [b' ' | b'\t', ..]) if word_len > 0 && word_len != len => len,
            (len, [b'1'..=b'9', ..]) => len,
            _ => 0,
        }
    }
}

/// Turns the escapes `\n` and `\t` into what they stand for, and blanks out `\r`, all other
/// backslashes and the bars of a Markdown table. Every byte keeps its place.
fn blanked(text: &[u8]) -> Vec<u8> {
    let blank = |pair| match pair {
        (b'\\', b'n') => b'\n',
        (b'\\', b't') => b'\t',
        (b'\\', b'r') | (_, b'\\' | b'|') => b' ',
        (_, byte) => byte,
    };
    b" ".iter().chain(text).copied().zip(text.iter().copied()).map(blank).collect()
}

/// Says whether a word is a row, or mostly one. A damaged row must spoil its board, not end it.
fn is_like_row(word: &[u8]) -> bool {
    let stem = word.strip_suffix(b"...").unwrap_or(word);
    match count(word, |byte| !is_cell(byte) && byte != b'/') {
        0 => word.len() > 1 && word != b"r#" && has_plain_cell(word),
        others => word.len() >= 3 * others && count(stem, is_wall_or_floor) > 1,
    }
}
