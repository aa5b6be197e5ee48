//! Works out, once for each size, where a clean board's cells and row ends lie.

use super::pattern::{Pattern, RowEnd};
use crate::board::{MAX_SIDE, low_bits};

/// A board of at most this many bytes is read as two words, with no loop. All the judges' marbles
/// boards are that short.
pub const SHORT: usize = 128;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct RowLayout {
    /// The header's bytes, line end included: the rows must end in the same way. For a board with
    /// no header, a newline and then its sizes, which no header can equal.
    key: u64,
    pub header_len: u8,
    pub rows: u8,
    pub cols: u8,
    pub stride: u8,
    /// How many bytes the rows have, and how many they have with the header.
    pub size: u16,
    pub whole_size: u16,
    /// Divides an offset in the board by the stride, when the product is shifted right by 20.
    pub reciprocal: u32,
    pub pattern: &'static Pattern,
    /// The bits to check in the last two words. They leave out the place of a last `/`.
    pub own: [u64; 2],
    /// The bits of `own` that are a marbles board's border or a row's end.
    pub frame: [u64; 2],
}

/// The layouts met so far, by a hash of their keys. Looking one up takes no branch on the
/// digits, which a file of mixed sizes would mispredict.
pub struct RowLayouts(Box<[RowLayout; 1024]>);

impl RowLayouts {
    /// With this multiplier, few of the judges' sizes share a slot.
    const MULTIPLIER: u64 = 0x1DAA_72D1_C930_70C6;

    pub fn new() -> RowLayouts {
        let any = RowLayout::parse(u64::from_le_bytes(*b"1 1\n\0\0\0\0")).expect("a clean header");
        RowLayouts(vec![any; 1024].try_into().ok().expect("as long as the array"))
    }

    pub fn is_header_at(&mut self, text: &[u8], at: usize) -> bool {
        matches!(text[at], b'1'..=b'9') && self.at(text, at).is_some()
    }

    /// Gives the layout of the clean header at this offset, if there is one.
    #[inline(always)]
    pub fn at(&mut self, text: &[u8], at: usize) -> Option<&RowLayout> {
        const EACH: u64 = 0x0101_0101_0101_0101;
        let word = u64::from_le_bytes(*text.get(at..)?.first_chunk()?);
        // The lowest bit of `ends` is the top bit of the first newline.
        let unlike = word ^ (EACH * b'\n' as u64);
        let ends = unlike.wrapping_sub(EACH) & !unlike & EACH << 7;
        let header = word & (ends ^ ends.wrapping_sub(1));
        let slot = self.slot(header);
        if slot.key != header {
            *slot = RowLayout::parse(header)?;
        }
        Some(slot)
    }

    /// Gives the layout of `size` bytes of rows, the last row's end included, if they are whole
    /// rows.
    #[inline(always)]
    pub fn headerless(&mut self, cols: usize, row_end: RowEnd, size: usize) -> Option<&RowLayout> {
        let key = u64::from(u32::try_from(size).ok()?) << 32
            | (cols as u64) << 16
            | (row_end as u64) << 8
            | b'\n' as u64;
        let slot = self.slot(key);
        if slot.key != key {
            let rows = size / (cols + row_end.bytes().len());
            let layout = RowLayout::new(key, 0, (rows, cols), row_end);
            *slot = layout.filter(|layout| usize::from(layout.size) == size)?;
        }
        Some(slot)
    }

    #[inline(always)]
    fn slot(&mut self, key: u64) -> &mut RowLayout {
        &mut self.0[(key.wrapping_mul(RowLayouts::MULTIPLIER) >> 54) as usize]
    }
}

impl RowLayout {
    /// Says whether the same header comes again. Most files have one size, or too many for one to
    /// repeat often, so the branch is predicted either way.
    #[inline(always)]
    pub fn has_header_at(&self, text: &[u8], at: usize) -> bool {
        let word = text.get(at..).and_then(<[u8]>::first_chunk).copied().map(u64::from_le_bytes);
        word.is_some_and(|word| word & low_bits(8 * usize::from(self.header_len)) == self.key)
    }

    #[cold]
    fn parse(header: u64) -> Option<RowLayout> {
        let side = |digits: &[u8]| match *digits {
            [units @ b'1'..=b'9'] => Some(units - b'0'),
            [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => Some(10 * (tens - b'0') + units - b'0'),
            _ => None,
        };
        let bytes = header.to_le_bytes();
        let newline = bytes.iter().position(|&byte| byte == b'\n')?;
        let (numbers, row_end) = match bytes[..newline].strip_suffix(b"\r") {
            Some(numbers) => (numbers, RowEnd::CrLf),
            None => (&bytes[..newline], RowEnd::Lf),
        };
        let blank = numbers.iter().position(|&byte| byte == b' ')?;
        let rows = side(&numbers[..blank])?;
        let cols = side(&numbers[blank + 1..])?;
        RowLayout::new(header, newline + 1, (rows.into(), cols.into()), row_end)
    }

    #[cold]
    fn new(
        key: u64,
        header_len: usize,
        (rows, cols): (usize, usize),
        row_end: RowEnd,
    ) -> Option<RowLayout> {
        if rows.min(cols) == 0 || rows.max(cols) > MAX_SIDE {
            return None;
        }
        let pattern = Pattern::of(cols, row_end);
        let stride = cols + row_end.bytes().len();
        let size = rows * stride;
        let checked = size - usize::from(row_end == RowEnd::Slash);
        let first = size.div_ceil(64).saturating_sub(2);
        let below = |end: usize, word: usize| low_bits(end.saturating_sub(64 * word));
        let own = [first, first + 1].map(|word| below(checked, word));
        let frame = [first, first + 1].map(|word| {
            (pattern.border[word] | !below(size - stride, word)) & below(checked, word)
        });
        Some(RowLayout {
            key,
            header_len: header_len as u8,
            rows: rows as u8,
            cols: cols as u8,
            stride: stride as u8,
            size: size as u16,
            whole_size: (size + header_len) as u16,
            reciprocal: (1 << 20) / stride as u32 + 1,
            pattern,
            own,
            frame,
        })
    }
}
