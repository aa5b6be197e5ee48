//! Marbles on lines of bits: rows or columns, with a bit set for each wall and for the hole.
//!
//! A *pair* is both marbles in one word, red in the low half. A marble has its offset on its line
//! in its low bits, and the line above them.

use std::hint::select_unpredictable as select;

use crate::board::MAX_SIDE;

/// What a tilt does to a pair. A marble that drops is given as resting just before the hole.
#[derive(Clone, Copy)]
pub(super) struct Roll {
    pub rests: u32,
    pub red_drops: bool,
    pub blue_drops: bool,
}

/// For marbles of a byte and a byte: the same cells on the other axis.
#[inline(always)]
pub(super) fn turn(pair: u32) -> u32 {
    pair.swap_bytes().rotate_left(16)
}

/// A marble's steps to the obstacle before it, and to the one after it.
#[inline(always)]
pub(super) fn gaps(obstacles: u64, marble: u32) -> [u32; 2] {
    [
        obstacles.wrapping_shl(!marble).leading_zeros(),
        obstacles.wrapping_shr(marble).trailing_zeros(),
    ]
}

/// The gaps of both marbles, as pairs. `obstacles` are red's line and blue's.
#[inline(always)]
pub(super) fn pair_gaps(obstacles: [u64; 2], pair: u32) -> [u32; 2] {
    let (red, blue) = (gaps(obstacles[0], pair), gaps(obstacles[1], pair >> 16));
    [red[0] | blue[0] << 16, red[1] | blue[1] << 16]
}

/// The tilts back, toward lower offsets, and forth. `hole` has the hole in both halves.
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
/// diagonal. Gives the squares' side. `words` opens a row.
#[inline(always)]
pub(super) fn transpose_squares<Row: Copy, const WORDS: usize>(
    rows: &[Row; MAX_SIDE],
    cols: &mut [Row; MAX_SIDE],
    side: usize,
    words: impl Copy + Fn(&mut Row) -> &mut [u64; WORDS],
) -> usize {
    match side {
        ..=16 => transpose(&rows[..16], &mut cols[..16], words),
        17..=32 => transpose(&rows[..32], &mut cols[..32], words),
        _ => transpose(rows, cols, words),
    }
}

/// Swaps ever smaller quarters.
#[inline(always)]
fn transpose<Row: Copy, const WORDS: usize>(
    rows: &[Row],
    lines: &mut [Row],
    words: impl Copy + Fn(&mut Row) -> &mut [u64; WORDS],
) -> usize {
    lines.copy_from_slice(rows);
    swap_quarters(32, lines, words);
    swap_quarters(16, lines, words);
    swap_quarters(8, lines, words);
    swap_quarters(4, lines, words);
    swap_quarters(2, lines, words);
    swap_quarters(1, lines, words);
    lines.len()
}

#[inline(always)]
fn swap_quarters<Row, const WORDS: usize>(
    width: usize,
    lines: &mut [Row],
    words: impl Fn(&mut Row) -> &mut [u64; WORDS],
) {
    let mask = u64::MAX / ((1 << width) + 1);
    for square in lines.chunks_exact_mut(2 * width) {
        let (upper, lower) = square.split_at_mut(width);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            for (upper, lower) in words(upper).iter_mut().zip(words(lower)) {
                let differ = (*upper >> width ^ *lower) & mask;
                *upper ^= differ << width;
                *lower ^= differ;
            }
        }
    }
}
