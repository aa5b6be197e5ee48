//! What stands around a row on its line: a comment's marks, or the rules of a Markdown table.

use std::ops::Range;

use crate::input::forgiving::{is_cell, is_separator};

/// What the lines before say of the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The width of the rows that are being gathered.
    pub width: Option<usize>,
    /// Their header is behind a `#`, so one before a row is no wall.
    pub header_has_hash: bool,
    /// The last line was behind a `#`.
    pub after_hash: bool,
}

/// Splits a line into its mark, without blanks, and the place of what stands behind that.
pub(super) fn strip(line: &[u8], context: Context) -> (Vec<u8>, Range<usize>) {
    let mut end = line.trim_ascii_end().len();
    for closer in [&b"*/"[..], b"-->", b"\\", b"|", b"*)", b")"] {
        end = line[..end].strip_suffix(closer).map_or(end, |rest| rest.trim_ascii_end().len());
    }
    let is_mark =
        |byte: &&u8| byte.is_ascii_whitespace() || byte.is_ascii_punctuation() && !is_cell(**byte);
    let mut start = line[..end].iter().take_while(is_mark).count();
    let is_in_table = line[..start].trim_ascii_end().ends_with(b"|");
    let hashes = if is_in_table { 0 } else { hash_mark(&line[start..end], context) };
    if hashes > 0 {
        start += hashes + line[start + hashes..end].iter().take_while(is_mark).count();
    }
    (line[..start].iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect(), start..end)
}

/// A mark that only a comment's first line has.
pub(super) fn opens_comment(mark: &[u8]) -> bool {
    [&b"/*"[..], b"<!--", b"(", b"--[["].iter().any(|opener| mark.starts_with(opener))
}

/// How many of the `#` that the text begins with are a comment's mark, and no walls.
fn hash_mark(text: &[u8], context: Context) -> usize {
    let hashes = text.iter().take_while(|&&byte| byte == b'#').count();
    if hashes == 0 {
        return 0;
    }
    let cells_behind = text[1..].iter().filter(|&&byte| !is_separator(byte)).count();
    if context.header_has_hash && (cells_behind == 0 || Some(cells_behind) == context.width) {
        return 1;
    }
    let words = || text[hashes..].split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let is_mark = match text.get(hashes) {
        Some(b'1'..=b'9') => true,
        Some(b' ' | b'\t') if hashes > 1 => words().next().is_some_and(|word| word.len() != hashes),
        // Unless these are the spaced cells of a row.
        Some(b' ' | b'\t') => {
            let is_spaced = words().all(|word| matches!(word, [cell] if is_cell(*cell)));
            !is_spaced || context.after_hash && cells_behind == 1
        }
        None => hashes == 1 && context.after_hash,
        Some(_) => false,
    };
    if is_mark { hashes } else { 0 }
}
