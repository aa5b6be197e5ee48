//! Searches text 128 bytes at a time, with no branch within them.

use crate::system::simd::BackEnd;

/// Finds the first of `bytes`. It gives up past `reach`, and where fewer than 128 bytes are left.
#[inline(always)]
pub fn find<B: BackEnd>(text: &[u8], bytes: &[u8], reach: usize) -> Option<usize> {
    let mut at = 0;
    while at < reach {
        let halves = text[at..].first_chunk::<128>()?.as_chunks().0;
        let mut low = 0;
        let mut high = 0;
        for &byte in bytes {
            low |= B::equal_bits(&halves[0], &[byte; 64]);
            high |= B::equal_bits(&halves[1], &[byte; 64]);
        }
        if low | high != 0 {
            return Some(at + across(low.trailing_zeros(), high.trailing_zeros()));
        }
        at += 128;
    }
    None
}

/// Joins the counts of zeros in two words, modulo 128. A count is 64 in an empty word, and only
/// then does the far word's add to it.
#[inline(always)]
pub fn across(near: u32, far: u32) -> usize {
    (near + (far & (near / 64).wrapping_neg())) as usize % 128
}
