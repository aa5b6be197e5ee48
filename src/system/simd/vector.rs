//! The operations that a back end supplies.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{Lanes, PlainLanes};

/// The sixteen bytes within which a shuffle works.
pub(crate) type Part = [u8; 16];

/// A vector of any number of parts. A comparison gives a byte of all ones where it holds.
pub(crate) trait Bytes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const PARTS: usize;

    fn from_parts(part: impl Fn(usize) -> Part) -> Self;
    /// Loads the first [`Bytes::PARTS`] parts of the slice.
    fn load_parts(parts: &[Part]) -> Self;
    fn store_parts(self, parts: &mut [Part]);
    fn splat(byte: u8) -> Self;
    /// Gathers the top bit of each byte.
    fn top_bits(self) -> u64;

    /// Gives `self & !other`.
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Compares bytes below 128.
    fn exceeds(self, other: Self) -> Self;
    fn high_nibbles(self) -> Self;
    /// Gives the bytes of each part of `self` that the low nibbles of `indices` name.
    /// An index of 128 or more gives 0.
    fn lookup(self, indices: Self) -> Self;
    /// Interleaves the first eight bytes of each part of `self` and of `other`.
    fn zip_low(self, other: Self) -> Self;
    /// Interleaves the last eight bytes of each part of `self` and of `other`.
    fn zip_high(self, other: Self) -> Self;

    /// Repeats a table in every part.
    #[inline(always)]
    fn table(part: &Part) -> Self {
        Self::from_parts(|_| *part)
    }
}

/// A vector of 32 bytes, which are two parts.
pub(crate) trait Vector: Bytes {
    /// The back end's widest vector, which may be this one.
    type Wide: Bytes;
    /// The back end's widest vector of 32-bit lanes.
    type Lanes: Lanes;

    /// Writes the chosen ones of sixteen two-byte items to the front of `out`, and then zeros.
    #[inline(always)]
    fn compress(self, chosen: u16, out: &mut [Part; 2]) {
        let [low, high] = chosen.to_le_bytes();
        let shuffle = Self::from_halves(&TO_FRONT[usize::from(low)], &TO_FRONT[usize::from(high)]);
        let [early, late]: [Part; 2] = bytemuck::cast(self.lookup(shuffle).bytes());
        *out = [early, [0; 16]];
        out.as_flattened_mut()[2 * low.count_ones() as usize..][..16].copy_from_slice(&late);
    }

    #[inline(always)]
    fn load(bytes: &[u8; 32]) -> Self {
        Self::load_parts(bytes.as_chunks().0)
    }

    #[inline(always)]
    fn from_halves(low: &Part, high: &Part) -> Self {
        Self::from_parts(|half| *[low, high][half])
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 32] {
        let mut bytes = [0; 32];
        self.store_parts(bytes.as_chunks_mut().0);
        bytes
    }
}

/// What every back end can do, even the one without vectors.
pub(crate) trait BackEnd {
    type Lanes: Lanes;

    /// Gives a bit for each place where the two hold the same byte.
    fn equal_bits(one: &[u8; 64], other: &[u8; 64]) -> u64;
}

impl<V: Vector> BackEnd for V {
    type Lanes = V::Lanes;

    #[inline(always)]
    fn equal_bits(one: &[u8; 64], other: &[u8; 64]) -> u64 {
        let mut bits = 0;
        for vector in 0..4 / V::Wide::PARTS {
            let first = vector * V::Wide::PARTS;
            let one = V::Wide::load_parts(&one.as_chunks().0[first..]);
            let other = V::Wide::load_parts(&other.as_chunks().0[first..]);
            bits |= one.equals(other).top_bits() << (16 * first);
        }
        bits
    }
}

impl BackEnd for PlainLanes {
    type Lanes = Self;

    #[inline(always)]
    fn equal_bits(one: &[u8; 64], other: &[u8; 64]) -> u64 {
        let equal: [u8; 64] = std::array::from_fn(|at| u8::from(one[at] == other[at]));
        // The product gathers the low bits of eight bytes in its top byte.
        let gather = |bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        equal.as_chunks().0.iter().rev().fold(0, |bits, &bytes| bits << 8 | gather(bytes))
    }
}

/// The numbers of each byte's set bits, padded with 64.
pub(super) static SET_BITS: [[u8; 8]; 256] = {
    let mut table = [[64; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        }
        at += 1;
    }
    table
};

/// The shuffle for each choice among eight two-byte items, which moves them to the front and
/// clears the rest.
static TO_FRONT: [Part; 256] = {
    let mut table = [[0; 16]; 256];
    let mut at = 0;
    while at < 256 * 16 {
        table[at / 16][at % 16] = 2 * SET_BITS[at / 16][at % 16 / 2] + at as u8 % 2;
        at += 1;
    }
    table
};
