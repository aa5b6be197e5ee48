//! SplitMix64's finaliser. Seeds and folds both rest on it, so it may never change.

/// Makes every bit of the result depend on every bit of the word.
#[inline(always)]
pub(crate) fn finalise(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}
