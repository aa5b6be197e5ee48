//! A short path in one integer.

use std::hint::select_unpredictable as select;

use crate::board::Move;

/// A path of up to 16 tilts whose axes alternate. Paths of one length sort as their letters do.
/// ```text
/// | first move: 2 bits | move 1 | move 2 | .. | move 16 |    set for R or U, clear for L or D
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PackedPath(u32);

impl PackedPath {
    pub const MAX_MOVES: u32 = 16;
    /// Sorts after every path.
    pub const NONE: PackedPath = PackedPath(u32::MAX);

    #[inline(always)]
    pub fn new(starts_vertical: bool, bits: u16) -> PackedPath {
        // In `DLRU`, a row's two moves are 1 and 2, and a column's are 0 and 3.
        let is_later = u32::from(bits >> 15);
        let first = select(starts_vertical, 3 * is_later, 1 + is_later);
        PackedPath(first << 16 | u32::from(bits))
    }

    /// Adds the letters of its first `moves` moves.
    #[inline(always)]
    pub fn write(self, moves: u32, letters: &mut Vec<u8>) {
        let turn = 8 * u32::from(Move::ALL[(self.0 >> 16) as usize % 4].is_vertical());
        let [clear, set] =
            [b"LDLDLDLD", b"RURURURU"].map(|word| u64::from_le_bytes(*word).rotate_left(turn));
        let eight = |bits: u8| {
            // The product has a copy of the bits for each byte, each one place further on.
            let spread = u64::from(bits).wrapping_mul(0x8040_2010_0804_0201) >> 7;
            let chosen = (spread & 0x0101_0101_0101_0101) * 0xFF;
            (clear & !chosen | set & chosen).to_le_bytes()
        };
        let end = letters.len() + moves as usize;
        letters.extend_from_slice([eight((self.0 >> 8) as u8), eight(self.0 as u8)].as_flattened());
        letters.truncate(end);
    }
}
