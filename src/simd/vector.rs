//! The operations that a back end supplies.

use std::ops::{BitAnd, BitOr, BitXor};

/// Thirty-two bytes, seen as two halves of sixteen or as eight little-endian 32-bit lanes.
/// A comparison gives a byte of all ones where it holds.
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn load(bytes: &[u8; 32]) -> Self;
    fn from_halves(low: &[u8; 16], high: &[u8; 16]) -> Self;
    fn splat(byte: u8) -> Self;
    fn bytes(self) -> [u8; 32];
    fn halves(self) -> [[u8; 16]; 2];
    /// The top bit of each byte.
    fn bits(self) -> u32;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Compares bytes below 128.
    fn exceeds(self, other: Self) -> Self;
    fn high_nibbles(self) -> Self;
    /// In each half, the bytes of `self` that the low nibbles of `indices` name.
    /// An index of 128 or more gives 0.
    fn lookup(self, indices: Self) -> Self;
    /// In each half, the first eight bytes of `self` and of `other`, taking turns.
    fn zip_low(self, other: Self) -> Self;
    /// In each half, the last eight bytes of `self` and of `other`, taking turns.
    fn zip_high(self, other: Self) -> Self;

    fn from_lanes(lanes: &[u32; 8]) -> Self;
    /// Two lanes to a word.
    fn words(self) -> [u64; 4];
    fn lanes_doubled(self) -> Self;
    fn lanes_halved(self) -> Self;
    /// Shifts each lane right by its own count, which is below 32.
    fn lanes_shifted_right(self, counts: Self) -> Self;
    /// The last lane of `before`, then the first seven of `self`.
    fn lanes_after(self, before: Self) -> Self;
    /// The last seven lanes of `self`, then the first of `after`.
    fn lanes_before(self, after: Self) -> Self;

    #[inline(always)]
    fn from_words(words: [u64; 4]) -> Self {
        Self::load(&bytemuck::cast(words))
    }

    /// The same table in both halves.
    #[inline(always)]
    fn table(half: &[u8; 16]) -> Self {
        Self::from_halves(half, half)
    }
}
