//! Finds where lines end: at LF, CRLF, CR, or the CR CR LF of a CRLF that was converted once more.

/// A line has at most this many bytes.
pub const MAX_LINE: usize = 1 << 20;
/// A table's row, or a cell of Parquet, has at most this many bytes.
pub const MAX_ROW: usize = 16 << 20;

/// Gives the length of the line end that `text` begins with.
pub fn line_end_len(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r', b'\r', b'\n', ..] => 3,
        _ => 1,
    }
}

/// Gives the first line of `text` and the offset of the next, or `None` if it has no line end.
pub fn first_line(text: &[u8]) -> Option<(&[u8], usize)> {
    let end = memchr::memchr2(b'\n', b'\r', text)?;
    Some((&text[..end], end + line_end_len(&text[end..])))
}

/// Gives the first line and the offset of the next, where the text's end ends a line too. A line
/// that is longer than [`MAX_LINE`] is cut a little past that.
pub fn next_line(text: &[u8]) -> (&[u8], usize) {
    let window = &text[..text.len().min(MAX_LINE + 3)];
    first_line(window).unwrap_or((window, window.len()))
}

pub fn count_line_ends(mut text: &[u8]) -> u64 {
    let mut count = 0;
    while let Some((_, len)) = first_line(text) {
        text = &text[len..];
        count += 1;
    }
    count
}

/// Gives the text without the CRs at its end that may be only the start of a line end.
pub fn settled(text: &[u8]) -> &[u8] {
    let unsettled = text.iter().rev().take(2).take_while(|&&byte| byte == b'\r').count();
    &text[..text.len() - unsettled]
}

/// Gives the offset just past the last line end that is sure to be whole.
pub fn whole_lines(text: &[u8]) -> usize {
    memchr::memrchr2(b'\n', b'\r', settled(text)).map_or(0, |last| last + 1)
}
