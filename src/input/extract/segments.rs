//! Cuts lines of any text into segments that could each be a line of a board file.
//!
//! No language is parsed, and no quote is remembered past its line, so a stray one does no harm.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;

use super::marks::{Context, opens_comment, strip};
use crate::input::forgiving::{is_cell, is_quote};

/// A plain line, what is behind a mark, or one line of a string literal.
pub(super) struct Segment {
    pub text: Vec<u8>,
    pub line: u64,
    /// The characters before it on its line.
    pub indent: u32,
    /// What lies between the segment before and this one.
    pub link: Link,
    /// `None` goes with any mark.
    pub mark: Option<Vec<u8>>,
    /// A hash of the name that comes just before a literal, or 0.
    pub name: u64,
    /// It is several literals of one character, as in `{'#', '.', 'o'}`.
    pub is_letters: bool,
}

/// The tightest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    /// A line end, `\n`, or an operator that joins strings.
    Line,
    Comma,
    /// A hash of other code, its numbers left out: `; grid[] =`.
    Code(u64),
    /// A blank line.
    Blank,
    Apart,
}

/// What has come since the last segment.
#[derive(Default)]
struct Gap {
    line_ends: u32,
    commas: u32,
    code: Option<FxHasher>,
    name: u64,
    is_break: bool,
}

#[derive(Default)]
pub(super) struct Splitter {
    pub context: Context,
    pub segments: Vec<Segment>,
    gap: Gap,
    number: u64,
    /// An offset in the line, and the characters before it.
    counted: (usize, u32),
}

impl Splitter {
    /// Adds the line's segments.
    pub fn split(&mut self, number: u64, line: &[u8]) {
        (self.number, self.counted, self.gap.name) = (number, (0, 0), 0);
        if next_quote(line, 0..line.len()).is_some() {
            return self.code_with_literals(line, 0..line.len(), 0);
        }
        // A remark within a list, or the rule under a Markdown table's first row, ends no board.
        let text = line.trim_ascii();
        let is_remark = comment_start(text) == Some(0)
            && text.iter().any(|&byte| byte.is_ascii_alphabetic() && !is_cell(byte));
        let is_rule = text.starts_with(b"|") && text.iter().all(|byte| b"|-: ".contains(byte));
        if !(is_remark && self.gap.commas == 1 || is_rule) {
            self.lines(line, 0..line.len(), false);
            self.gap.line_ends =
                self.gap.line_ends.max(if self.segments.is_empty() { 2 } else { 1 });
        }
    }

    fn code_with_literals(&mut self, line: &[u8], Range { start, end }: Range<usize>, depth: u8) {
        let mut at = start;
        while let Some(quote) = next_quote(line, at..end) {
            if at == start && self.ends_literal(&line[start..quote.start]) {
                self.lines(line, start..quote.start, false);
                (at, self.gap.is_break) = (quote.end, true);
                continue;
            }
            let code = &line[at..quote.start];
            self.code(code);
            let is_list = |at| matches!(code[..at].trim_ascii(), b"," | b"+");
            if at > start && comment_start(code).is_some_and(is_list) {
                return;
            }
            let Some(close) = closing_quote(&line[..end], &quote, depth == 0) else {
                return self.begin_literal(line, quote.end..end);
            };
            match next_quote(line, quote.end..close) {
                Some(_) if depth == 0 => self.code_with_literals(line, quote.end..close, 1),
                _ => self.lines(line, quote.end..close, false),
            }
            at = close + quote.len();
        }
        match &line[at..end] {
            rest @ [_, _, ..] if rest.iter().all(|&byte| is_cell(byte)) => {
                self.begin_literal(line, at..end)
            }
            rest => self.code(rest),
        }
    }

    /// Whether the text before a line's first quote is the last row of a literal of several lines.
    fn ends_literal(&self, text: &[u8]) -> bool {
        let last = text.strip_suffix(b"\\n").unwrap_or(text);
        let row = &last[strip(last, self.context).1];
        // `r#` and `br` begin a literal instead.
        let is_row = row.iter().all(|&byte| is_cell(byte))
            && row.first().is_some_and(|first| b"#.oO".contains(first));
        is_row && (Some(row.len()) == self.context.width || row.len() > 1 && !text.ends_with(b" "))
    }

    /// Takes the start of a literal that goes on in the next line.
    fn begin_literal(&mut self, line: &[u8], range: Range<usize>) {
        self.gap.is_break = true;
        self.lines(line, range, true);
    }

    /// Takes text in which `\n` ends a line.
    fn lines(&mut self, line: &[u8], Range { mut start, end }: Range<usize>, mut opens: bool) {
        let first = start;
        for escape in memchr::memmem::find_iter(&line[first..end], b"\\n").map(|at| first + at) {
            let unescaped =
                |text: &[u8]| text.iter().rposition(|&it| it != b'\\').map_or(0, |at| at + 1);
            let text = &line[start..start + unescaped(&line[start..escape])];
            let len = text.strip_suffix(b"\\r").map_or(text.len(), unescaped);
            self.segment(line, start..start + len, std::mem::take(&mut opens));
            (start, self.gap.line_ends) = (escape + 2, self.gap.line_ends + 1);
        }
        self.segment(line, start..end, opens);
    }

    fn segment(&mut self, line: &[u8], range: Range<usize>, opens: bool) {
        let (mark, within) = strip(&line[range.clone()], self.context);
        let start = range.start + within.start;
        let mut text = line[start..range.start + within.end].to_vec();
        if !range.is_empty() {
            self.context.after_hash = mark.contains(&b'#');
        }
        if text.is_empty() {
            return;
        }
        // JSON may escape a slash, and a table has bars between its cells.
        text.retain(|&byte| byte != b'\\');
        text.iter_mut()
            .filter(|byte| **byte == b'|' && mark.ends_with(b"|"))
            .for_each(|bar| *bar = b' ');

        let skipped =
            line[self.counted.0..start].iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        self.counted = (start, self.counted.1 + skipped as u32);
        let gap = std::mem::take(&mut self.gap);
        let link = gap.link();
        if let Some(last) = self.segments.last_mut()
            && link == Link::Comma
            && matches!(text[..], [cell] if is_cell(cell))
            && (last.is_letters || matches!(last.text[..], [cell] if is_cell(cell)))
        {
            last.is_letters = true;
            return last.text.push(text[0]);
        }
        let mark = (!opens && !opens_comment(&mark)).then_some(mark);
        let (line, indent, name) = (self.number, self.counted.1, gap.name);
        self.segments.push(Segment { text, line, indent, link, mark, name, is_letters: false });
    }

    /// Takes what stands between literals.
    fn code(&mut self, code: &[u8]) {
        let (gap, code) = (&mut self.gap, &code[..comment_start(code).unwrap_or(code.len())]);
        for word in code.chunk_by(|a, b| a.is_ascii_alphabetic() && b.is_ascii_alphabetic()) {
            match word {
                b"," => gap.commas += 1,
                [byte] if byte.is_ascii_digit() || b" \t\\+.&<@$#".contains(byte) => {}
                // A literal's prefix, the end of an escape, or a line end in C++.
                b"r" | b"b" | b"f" | b"u" | b"L" | b"R" | b"n" | b"std" | b"endl" => {}
                _ => {
                    word.hash(gap.code.get_or_insert_default());
                    if word[0].is_ascii_alphabetic() {
                        gap.name = word
                            .iter()
                            .fold(1, |hash: u64, &it| hash.wrapping_mul(131) ^ u64::from(it));
                    }
                }
            }
        }
    }
}

impl Gap {
    fn link(&self) -> Link {
        match self {
            Gap { is_break: true, .. } | Gap { line_ends: 2.., code: Some(_), .. } => Link::Apart,
            Gap { line_ends: 2.., .. } => Link::Blank,
            Gap { code: Some(code), commas, .. } => Link::Code(code.finish() ^ u64::from(*commas)),
            Gap { commas: 0, .. } => Link::Line,
            Gap { commas: 1, .. } => Link::Comma,
            Gap { .. } => Link::Apart,
        }
    }
}

/// Where a comment begins in code with no literal in it.
fn comment_start(code: &[u8]) -> Option<usize> {
    let openers = [&b"//"[..], b"/*", b"-- ", b"# ", b" #"];
    (0..code.len()).find(|&at| openers.iter().any(|opener| code[at..].starts_with(opener)))
}

/// The next quote or triple quote. An apostrophe is none.
fn next_quote(line: &[u8], Range { start, end }: Range<usize>) -> Option<Range<usize>> {
    let is_apostrophe = |at: usize| {
        let word =
            line[start..at].iter().rev().take(3).take_while(|byte| byte.is_ascii_alphabetic());
        line[at] == b'\'' && word.clone().any(|letter| !b"rbfuLRBOo".contains(letter))
    };
    let at = (start..end).find(|&at| is_quote(line[at]) && !is_apostrophe(at))?;
    Some(at..at + if line[at..end].starts_with(&[line[at]; 3]) { 3 } else { 1 })
}

fn closing_quote(line: &[u8], quote: &Range<usize>, has_escapes: bool) -> Option<usize> {
    let mut at = quote.end;
    while !line.get(at..)?.starts_with(&line[quote.clone()]) {
        at += if has_escapes && *line.get(at)? == b'\\' { 2 } else { 1 };
    }
    Some(at)
}
