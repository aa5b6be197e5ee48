//! The line that gives a board's size.

use super::ascii::is_separator;

#[derive(Clone, Copy, Debug)]
pub(in crate::input) struct Header {
    pub rows: u64,
    pub cols: u64,
    pub tail: Tail,
}

/// What follows a header's two numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input) enum Tail {
    /// Nothing, or nothing that would make this line text. Rows must follow.
    Bare,
    /// With no rows after it, the line is text.
    Remark,
    /// The board's rows.
    Rows,
    /// Rows and other things too.
    RowsAndText,
}

pub(super) fn separates_numbers(byte: u8) -> bool {
    is_separator(byte) || byte == b'/'
}

/// The two numbers that begin a header, and where they end.
pub(super) fn two_numbers(text: &[u8]) -> Option<(u64, u64, usize)> {
    let number = |start: usize| {
        let digits = text[start..].iter().take_while(|byte| byte.is_ascii_digit());
        let (value, end) = digits.fold((0u64, start), |(value, end), digit| {
            (value.saturating_mul(10).saturating_add((digit - b'0').into()), end + 1)
        });
        (end > start).then_some((value, end))
    };
    let (rows, end) = number(0)?;
    let between = |byte: &&u8| separates_numbers(**byte) || byte.eq_ignore_ascii_case(&b'x');
    let (cols, end) = number(end + text[end..].iter().take_while(between).count())?;
    match text[end..] {
        [next, ..] if next.is_ascii_alphabetic() => None,
        [b'.', b'0'..=b'9', ..] => None,
        _ => Some((rows, cols, end)),
    }
}
