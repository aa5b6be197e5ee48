//! Compares 64 bytes of text with the two things that each byte should be.

use std::marker::PhantomData;

use crate::simd::Vector;

pub(super) trait Compare {
    /// A bit for each byte that matches `walls`, and one for each that matches neither.
    fn compare(text: &[u8; 64], walls: &[u8; 64], floors: &[u8; 64]) -> (u64, u64);
}

pub(super) struct ByVectors<V>(PhantomData<V>);

impl<V: Vector> Compare for ByVectors<V> {
    #[inline(always)]
    fn compare(text: &[u8; 64], walls: &[u8; 64], floors: &[u8; 64]) -> (u64, u64) {
        let (mut walled, mut plain) = (0, 0);
        for half in 0..2 {
            let text = V::load(&text.as_chunks().0[half]);
            let wall = text.equals(V::load(&walls.as_chunks().0[half]));
            let floor = text.equals(V::load(&floors.as_chunks().0[half]));
            walled |= u64::from(wall.bits()) << (32 * half);
            plain |= u64::from((wall | floor).bits()) << (32 * half);
        }
        (walled, !plain)
    }
}

pub(super) struct ByWords;

impl Compare for ByWords {
    #[inline(always)]
    fn compare(text: &[u8; 64], walls: &[u8; 64], floors: &[u8; 64]) -> (u64, u64) {
        let walled = equal_bytes(text, walls);
        (walled, !(walled | equal_bytes(text, floors)))
    }
}

#[inline(always)]
fn equal_bytes(one: &[u8; 64], other: &[u8; 64]) -> u64 {
    let equal: [u8; 64] = std::array::from_fn(|at| u8::from(one[at] == other[at]));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    equal.as_chunks().0.iter().rev().fold(0, |bits, &bytes| bits << 8 | gather(bytes))
}
