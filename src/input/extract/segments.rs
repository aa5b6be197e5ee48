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
    /// Two brackets open just before it, so it begins a list within a list.
    pub is_nested: bool,
    pub follows_blank: bool,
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
    /// The brackets that were opened since the last other code.
    brackets: u32,
    is_break: bool,
}

#[derive(Default)]
pub(super) struct Splitter {
    pub context: Context,
    pub segments: Vec<Segment>,
    gap: Gap,
    number: u64,
    /// The line at hand has a quote, or the one before had.
    has_quotes: bool,
    /// An offset in the line, and the characters before it.
    counted: (usize, u32),
}

impl Splitter {
    /// Adds the line's segments.
    pub fn split(&mut self, number: u64, line: &[u8]) {
        self.number = number;
        self.counted = (0, 0);
        self.gap.name = 0;
        let had_quotes = self.has_quotes;
        self.has_quotes = next_quote(line, 0..line.len()).is_some();
        if self.has_quotes {
            // A comment says nothing of a `#` within the literals below it.
            self.context.after_hash &= had_quotes;
            return self.code_with_literals(line, 0..line.len(), 0);
        }
        // A remark within a list, or the rule under a Markdown table's first row, ends no board.
        let text = line.trim_ascii();
        let is_remark = comment_start(text) == Some(0)
            && text.iter().any(|&byte| byte.is_ascii_alphabetic() && !is_cell(byte));
        let is_rule = text.starts_with(b"|") && text.iter().all(|byte| b"|-: ".contains(byte));
        if !(is_remark && self.gap.commas == 1 || is_rule) {
            let count = self.segments.len();
            self.lines(line, 0..line.len(), false);
            let is_blank = self.segments.len() == count && !is_brackets(without_mark(line));
            self.gap.line_ends = self.gap.line_ends.max(if is_blank { 2 } else { 1 });
        }
    }

    /// Takes the segments so far, but for a last one that the next line may add a cell to.
    pub fn take_finished(&mut self) -> impl Iterator<Item = Segment> {
        let is_open = self.has_quotes && self.segments.last().is_some_and(Segment::takes_letters);
        self.segments.drain(..self.segments.len() - usize::from(is_open))
    }

    fn code_with_literals(&mut self, line: &[u8], Range { start, end }: Range<usize>, depth: u8) {
        let mut at = start;
        while let Some(quote) = next_quote(line, at..end) {
            if at == start && self.ends_literal(&line[start..quote.start]) {
                self.lines(line, start..quote.start, false);
                at = quote.end;
                self.gap.is_break = true;
                continue;
            }
            let code = &line[at..quote.start];
            let code = if at == start { without_mark(code) } else { code };
            self.code(code);
            let is_list = |at| matches!(code[..at].trim_ascii(), b"," | b"+");
            if at > start && comment_start(code).is_some_and(is_list) {
                // Within a string, the remark ends at the next `\n`.
                let line_end = memchr::memmem::find(&line[at..end], b"\\n").filter(|_| depth > 0);
                let Some(len) = line_end else { return };
                self.code(b",");
                at += len;
                continue;
            }
            let Some(close) = closing_quote(&line[..end], &quote, depth == 0) else {
                return self.begin_literal(line, quote.end..end);
            };
            match next_quote(line, quote.end..close) {
                Some(_) if depth == 0 => {
                    self.code_with_literals(line, quote.end..close, 1);
                    // A notebook has a string for each line of code. Its comma is none of that code's.
                    if line[close + quote.len()..end].trim_ascii() == b"," {
                        return;
                    }
                }
                _ if line[quote.end..close].iter().all(|&byte| byte == b'\\')
                    && quote.len() == 1 =>
                {
                    self.push(line, quote.end, Vec::new(), None);
                }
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
            start = escape + 2;
            self.gap.line_ends += 1;
        }
        self.segment(line, start..end, opens);
    }

    fn segment(&mut self, line: &[u8], range: Range<usize>, opens: bool) {
        let code = without_mark(&line[range.clone()]);
        if is_brackets(code) {
            self.gap.line_ends = self.gap.line_ends.saturating_sub(1);
            return self.code(code);
        }
        let (mark, within) = strip(&line[range.clone()], self.context);
        let start = range.start + within.start;
        let mut text = line[start..range.start + within.end].to_vec();
        if !range.is_empty() {
            self.context.after_hash = mark.contains(&b'#');
        }
        if text.is_empty() {
            return;
        }
        // JSON may escape a tab or a slash, and a table has bars between its cells.
        for at in memchr::memmem::find_iter(&line[start..start + text.len()], b"\\t") {
            text[at + 1] = b'\t';
        }
        text.retain(|&byte| byte != b'\\');
        text.iter_mut()
            .filter(|byte| **byte == b'|' && mark.ends_with(b"|"))
            .for_each(|bar| *bar = b' ');

        let opens_list = text.ends_with(b"[");
        self.push(line, start, text, (!opens && !opens_comment(&mark)).then_some(mark));
        self.gap.brackets = opens_list.into();
    }

    /// Adds a segment that begins at `start` in the line, or a cell to the last one.
    fn push(&mut self, line: &[u8], start: usize, text: Vec<u8>, mark: Option<Vec<u8>>) {
        let skipped =
            line[self.counted.0..start].iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        self.counted = (start, self.counted.1 + skipped as u32);
        let gap = std::mem::take(&mut self.gap);
        let link = gap.link();
        // numpy prints no commas between cells.
        let is_beside =
            |last: &Segment| link == Link::Line && gap.line_ends == 0 && last.line == self.number;
        if let Some(last) = self.segments.last_mut()
            && let [cell] = text[..]
            && is_cell(cell)
            && last.takes_letters()
            && (link == Link::Comma || is_beside(last))
        {
            last.is_letters = true;
            return last.text.push(cell);
        }
        self.segments.push(Segment {
            text,
            line: self.number,
            indent: self.counted.1,
            link,
            mark,
            name: gap.name,
            is_letters: false,
            is_nested: gap.brackets > 1,
            follows_blank: gap.line_ends > 1,
        });
    }

    /// Takes what stands between literals.
    fn code(&mut self, code: &[u8]) {
        let gap = &mut self.gap;
        let code = &code[..comment_start(code).unwrap_or(code.len())];
        for word in code.chunk_by(|a, b| a.is_ascii_alphabetic() && b.is_ascii_alphabetic()) {
            match word {
                b"," => gap.commas += 1,
                [byte] if byte.is_ascii_digit() || b" \t\\+.&<@$#".contains(byte) => {}
                // A literal's prefix, the end of an escape, or a line end in C++.
                b"r" | b"b" | b"f" | b"u" | b"L" | b"R" | b"n" | b"std" | b"endl" => {}
                _ => {
                    gap.brackets = if word == b"[" || word == b"{" { gap.brackets + 1 } else { 0 };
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

impl Segment {
    fn takes_letters(&self) -> bool {
        self.is_letters || matches!(self.text[..], [cell] if is_cell(cell))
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

/// A line of code without the mark by which it is commented out or quoted.
fn without_mark(code: &[u8]) -> &[u8] {
    let code = code.trim_ascii_start();
    let mark = code.iter().take_while(|byte| b"/#*->;%".contains(byte)).count();
    if code.get(mark) == Some(&b' ') || code.starts_with(b"//") { &code[mark..] } else { code }
}

/// Whether a line only opens or closes lists, as `],` does.
fn is_brackets(code: &[u8]) -> bool {
    code.iter().all(|byte| b"[]{}, \t".contains(byte))
        && code.iter().any(|byte| b"[]{}".contains(byte))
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
