//! Marbles on lines of bits: rows or columns, with a bit set for each wall and for the hole.
//!
//! A *pair* is both marbles in one word, red in the low half. A marble has its offset on its line
//! in its low bits, and the line above them.

use std::hint::select_unpredictable as select;

/// What a tilt does to a pair. A marble that drops is given as resting just before the hole.
#[derive(Clone, Copy)]
pub(super) struct Roll {
    pub rests: u32,
    pub red_drops: bool,
    pub blue_drops: bool,
}

/// A marble's steps to the obstacle before it, and to the one after it.
#[inline(always)]
pub(super) fn gaps(obstacles: u64, marble: u32) -> [u32; 2] {
    [
        obstacles.wrapping_shl(!marble).leading_zeros(),
        obstacles.wrapping_shr(marble).trailing_zeros(),
    ]
}

/// The tilts back, toward lower offsets, and forth. The gaps are pairs too, and `hole` has the hole
/// in both halves.
#[inline(always)]
pub(super) fn roll(pair: u32, gaps: [u32; 2], hole: u32) -> [Roll; 2] {
    const ONE_EACH: u32 = 0x0001_0001;
    let (back, forth) = (pair.wrapping_sub(gaps[0]), pair.wrapping_add(gaps[1]));

    // Marbles that meet the same obstacle queue up before it.
    let lower = select(pair & 0xFFFF < pair >> 16, 1, 1 << 16);
    let same_run = forth & 0xFFFF == forth >> 16;
    let queue = |behind: u32| select(same_run, behind, 0) + ONE_EACH;
    let roll = |hits: u32, rests: u32| Roll {
        rests,
        red_drops: (hits ^ hole) & 0xFFFF == 0,
        blue_drops: (hits ^ hole) >> 16 == 0,
    };
    [
        roll(back, back.wrapping_add(queue(lower ^ ONE_EACH))),
        roll(forth, forth.wrapping_sub(queue(lower))),
    ]
}

/// Cuts the first rows into squares of at least `side` bits a side, and flips each about its
/// diagonal. A row is `WORDS` words. Gives the squares' side.
#[inline(always)]
pub(super) fn transpose_squares<const WORDS: usize>(
    rows: &[u64],
    cols: &mut [u64],
    side: usize,
) -> usize {
    match side {
        ..=16 => transpose::<16, WORDS>(rows, cols),
        17..=32 => transpose::<32, WORDS>(rows, cols),
        _ => transpose::<64, WORDS>(rows, cols),
    }
}

/// Swaps ever smaller quarters.
#[inline(always)]
fn transpose<const SIDE: usize, const WORDS: usize>(rows: &[u64], cols: &mut [u64]) -> usize {
    let lines = &mut cols[..SIDE * WORDS];
    lines.copy_from_slice(&rows[..SIDE * WORDS]);
    swap_quarters::<32, WORDS>(lines);
    swap_quarters::<16, WORDS>(lines);
    swap_quarters::<8, WORDS>(lines);
    swap_quarters::<4, WORDS>(lines);
    swap_quarters::<2, WORDS>(lines);
    swap_quarters::<1, WORDS>(lines);
    SIDE
}

#[inline(always)]
fn swap_quarters<const WIDTH: usize, const WORDS: usize>(lines: &mut [u64]) {
    let mask = u64::MAX / ((1 << WIDTH) + 1);
    for square in lines.chunks_exact_mut(2 * WIDTH * WORDS) {
        // This emits nothing, but keeps AVX-512 from gathering one word of many squares.
        std::hint::black_box(());
        let (upper, lower) = square.split_at_mut(WIDTH * WORDS);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differ = (*upper >> WIDTH ^ *lower) & mask;
            *upper ^= differ << WIDTH;
            *lower ^= differ;
        }
    }
}
