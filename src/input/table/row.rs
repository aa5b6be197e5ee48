//! What CSV and JSON have in common: a row of text, and the search for the end of a field.

use std::borrow::Cow;

use crate::input::fault::Fault;

/// A row's cell in each column that is read, or `None` where it has none.
pub(super) type RowCells<'a> = [Option<Cow<'a, [u8]>>];

/// The first row of a text.
pub(super) struct TextRow {
    /// Its bytes, its line end included.
    pub len: usize,
    /// The line ends before it begins, and those in all of its bytes.
    pub lines_before: u64,
    pub lines: u64,
    pub status: RowStatus,
}

pub(super) enum RowStatus {
    Whole,
    /// Whole, but one of its quoted fields holds lines that look like other rows.
    SwallowsRows,
    /// Its fields are all empty, so it is no row.
    Empty,
    /// Blanks or punctuation between rows.
    Filler,
    Bad(Box<Fault>),
    /// So bad that the next row cannot be found.
    Fatal(Box<Fault>),
}

/// The offset of the first of these bytes, or else the text's length.
#[inline(always)]
pub(super) fn find_any(text: &[u8], bytes: [u8; 3]) -> usize {
    // Most fields are short, and one word finds their end sooner than a call would.
    const EACH: u64 = 0x0101_0101_0101_0101;
    let found = text.first_chunk().map_or(0, |&word| {
        let zero_bytes = |word: u64| word.wrapping_sub(EACH) & !word & EACH << 7;
        let equal = |byte: u8| zero_bytes(u64::from_le_bytes(word) ^ (EACH * u64::from(byte)));
        equal(bytes[0]) | equal(bytes[1]) | equal(bytes[2])
    });
    match found {
        0 => memchr::memchr3(bytes[0], bytes[1], bytes[2], text).unwrap_or(text.len()),
        _ => found.trailing_zeros() as usize / 8,
    }
}
