//! Compares 64 bytes of text at once.

use crate::system::simd::{Kernel, Vector};

/// Work on text, with one body for every back end.
pub(crate) trait TextKernel {
    type Output;
    fn read<C: Compare>(self) -> Self::Output;
}

impl<K: TextKernel> Kernel for K {
    type Output = K::Output;

    #[inline(always)]
    fn vector<V: Vector>(self) -> K::Output {
        self.read::<V>()
    }

    fn portable(self) -> K::Output {
        self.read::<ByWords>()
    }
}

pub(crate) trait Compare {
    /// Gives a bit for each place where the two hold the same byte.
    fn equal_bits(one: &[u8; 64], other: &[u8; 64]) -> u64;

    /// Finds the first of `bytes`, 128 places at a time and with no branch within them. It gives up
    /// past `reach`, and where fewer than 128 bytes are left.
    #[inline(always)]
    fn find<const N: usize>(text: &[u8], bytes: [u8; N], reach: usize) -> Option<usize> {
        let mut at = 0;
        while at < reach {
            let halves = text[at..].first_chunk::<128>()?.as_chunks().0;
            let mut low = 0;
            let mut high = 0;
            for byte in bytes {
                low |= Self::equal_bits(&halves[0], &[byte; 64]);
                high |= Self::equal_bits(&halves[1], &[byte; 64]);
            }
            if low | high != 0 {
                return Some(at + across(low.trailing_zeros(), high.trailing_zeros()));
            }
            at += 128;
        }
        None
    }
}

/// Joins the counts of zeros in two words, modulo 128. A count is 64 in an empty word, and only
/// then does the far word's add to it.
#[inline(always)]
pub fn across(near: u32, far: u32) -> usize {
    (near + (far & (near / 64).wrapping_neg())) as usize % 128
}

impl<V: Vector> Compare for V {
    #[inline(always)]
    fn equal_bits(one: &[u8; 64], other: &[u8; 64]) -> u64 {
        <V as Vector>::equal_bits(one, other)
    }
}

struct ByWords;

impl Compare for ByWords {
    #[inline(always)]
    fn equal_bits(one: &[u8; 64], other: &[u8; 64]) -> u64 {
        let equal: [u8; 64] = std::array::from_fn(|at| u8::from(one[at] == other[at]));
        // The product gathers the low bits of eight bytes in its top byte.
        let gather = |bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        equal.as_chunks().0.iter().rev().fold(0, |bits, &bytes| bits << 8 | gather(bytes))
    }
}
