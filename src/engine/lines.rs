//! Marbles on lines of bits: rows or columns, with a bit set for each wall and for the hole.
//!
//! ```text
//! #..R....#..O#    A marble rolls to the next set bit, so a roll is one count of zeros.
//! 1000000010011    *Back* is toward lower offsets, left or up. *Forth* is right or down.
//! ```

/// How far a run of floor extends: it is the half-open range `marble - back..marble + forth`.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub back: u32,
    pub forth: u32,
}

impl Extent {
    /// Only the low six bits of `marble` count, which are its offset on the line.
    #[inline(always)]
    pub fn around(marble: u32, obstacles: u64) -> Extent {
        // With the marble at bit 0, the cells behind it have come round to the top.
        let line = obstacles.rotate_right(marble);
        Extent { back: line.leading_zeros(), forth: line.trailing_zeros() }
    }
}

/// Flips the smallest square that holds `side` rows and columns about its diagonal.
#[inline(always)]
pub(super) fn transpose_square(rows: &[u64], cols: &mut [u64], side: usize) {
    match side {
        ..=16 => transpose::<16>(rows, cols),
        17..=32 => transpose::<32>(rows, cols),
        _ => transpose::<64>(rows, cols),
    }
}

/// Swaps the top right quarter of a square with its bottom left, then does the same within each
/// quarter, and so on down to single bits.
#[inline(always)]
fn transpose<const SIDE: usize>(rows: &[u64], cols: &mut [u64]) {
    let lines = &mut cols[..SIDE];
    lines.copy_from_slice(&rows[..SIDE]);
    swap_quarters::<32>(lines);
    swap_quarters::<16>(lines);
    swap_quarters::<8>(lines);
    swap_quarters::<4>(lines);
    swap_quarters::<2>(lines);
    swap_quarters::<1>(lines);
}

#[inline(always)]
fn swap_quarters<const WIDTH: usize>(lines: &mut [u64]) {
    let mask = u64::MAX / ((1 << WIDTH) + 1);
    for square in lines.chunks_exact_mut(2 * WIDTH) {
        // This emits nothing, but keeps AVX-512 from gathering one word of many squares.
        std::hint::black_box(());
        let (upper, lower) = square.split_at_mut(WIDTH);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differ = (*upper >> WIDTH ^ *lower) & mask;
            *upper ^= differ << WIDTH;
            *lower ^= differ;
        }
    }
}
