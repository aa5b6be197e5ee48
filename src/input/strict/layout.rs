//! All that a clean header says of the rows after it, worked out once for each size.

use super::pattern::Pattern;
use crate::board::{MAX_SIDE, low_bits};

/// A board of this many bytes or fewer is two words, with no loop. The judges' marbles all are.
pub(super) const SHORT: usize = 128;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct RowLayout {
    /// The header's bytes, line end included. The rows must end in the same way.
    header: u64,
    pub header_len: u8,
    pub rows: u8,
    pub cols: u8,
    pub stride: u8,
    /// How far the column moves on in 64 bytes.
    pub advance: u8,
    /// The bytes of the rows, and of the header too.
    pub size: u16,
    pub whole_size: u16,
    /// Divides an offset in the board by the stride, when the product is shifted right by 20.
    pub reciprocal: u32,
    pub pattern: &'static Pattern,
    /// Of a short board's two words: its own bits, and those of a border and the line ends.
    pub own: [u64; 2],
    pub frame: [u64; 2],
}

/// The layouts met so far, by a hash of their headers. Looking one up takes no branch on the
/// digits, which a file of mixed sizes would mispredict.
pub(in crate::input) struct RowLayouts(Box<[RowLayout; 1024]>);

impl RowLayouts {
    /// Found by trial: few of the judges' sizes share a slot.
    const MULTIPLIER: u64 = 0x1DAA_72D1_C930_70C6;

    pub fn new() -> RowLayouts {
        let any = RowLayout::parse(u64::from_le_bytes(*b"1 1\n\0\0\0\0")).expect("a clean header");
        RowLayouts(vec![any; 1024].try_into().ok().expect("as long as the array"))
    }

    pub fn is_header_at(&mut self, text: &[u8], at: usize) -> bool {
        matches!(text[at], b'1'..=b'9') && self.at(text, at).is_some()
    }

    /// The layout that a clean header at this offset gives.
    #[inline(always)]
    pub(super) fn at(&mut self, text: &[u8], at: usize) -> Option<&RowLayout> {
        const EACH: u64 = 0x0101_0101_0101_0101;
        let word = u64::from_le_bytes(*text.get(at..)?.first_chunk()?);
        // The lowest bit of `ends` is the top bit of the first newline.
        let unlike = word ^ (EACH * b'\n' as u64);
        let ends = unlike.wrapping_sub(EACH) & !unlike & EACH << 7;
        let header = word & (ends ^ ends.wrapping_sub(1));
        let slot = &mut self.0[(header.wrapping_mul(RowLayouts::MULTIPLIER) >> 54) as usize];
        if slot.header != header {
            *slot = RowLayout::parse(header)?;
        }
        Some(slot)
    }
}

impl RowLayout {
    #[cold]
    fn parse(header: u64) -> Option<RowLayout> {
        let side = |digits: &[u8]| match *digits {
            [units @ b'1'..=b'9'] => Some(units - b'0'),
            [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => Some(10 * (tens - b'0') + units - b'0'),
            _ => None,
        };
        let bytes = header.to_le_bytes();
        let newline = bytes.iter().position(|&byte| byte == b'\n')?;
        let numbers = bytes[..newline].strip_suffix(b"\r").unwrap_or(&bytes[..newline]);
        let (blank, crlf) =
            (numbers.iter().position(|&byte| byte == b' ')?, numbers.len() < newline);
        let (rows, cols) = (side(&numbers[..blank])?, side(&numbers[blank + 1..])?);
        if usize::from(rows.max(cols)) > MAX_SIDE {
            return None;
        }

        let stride = cols + 1 + u8::from(crlf);
        let size = usize::from(rows) * usize::from(stride);
        let mut frame = 0u128;
        for row in (0..rows).filter(|_| size <= SHORT) {
            let inside =
                if row == 0 || row == rows - 1 { 0 } else { low_bits(usize::from(cols) - 1) & !1 };
            frame |= (((1 << stride) - 1) ^ u128::from(inside)) << (row * stride);
        }
        Some(RowLayout {
            header,
            header_len: newline as u8 + 1,
            rows,
            cols,
            stride,
            advance: 64 % stride,
            size: size as u16,
            whole_size: (size + newline + 1) as u16,
            reciprocal: (1 << 20) / u32::from(stride) + 1,
            pattern: Pattern::of(cols.into(), crlf),
            own: [low_bits(size), low_bits(size.saturating_sub(64))],
            frame: [frame as u64, (frame >> 64) as u64],
        })
    }
}
