//! Where lines end.

/// The most bytes in a line.
pub(crate) const MAX_LINE: usize = 1 << 20;

/// The first line of `text` and the offset of the next, or `None` if it has no line end.
#[inline]
pub(super) fn first_line(text: &[u8]) -> Option<(&[u8], usize)> {
    let end = memchr::memchr2(b'\n', b'\r', text)?;
    Some((&text[..end], end + 1 + usize::from(text[end..].starts_with(b"\r\n"))))
}
