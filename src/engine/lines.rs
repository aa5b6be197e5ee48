//! Marbles on lines of bits: rows or columns, with a bit set for each wall and for the hole.
//!
//! ```text
//! #..R....#..O#    A marble rolls to the next set bit, so a roll is one count of zeros.
//! 1000000010011    *Back* is toward lower offsets, left or up. *Forth* is right or down.
//! ```

use std::hint::select_unpredictable as select;

/// A number of 16 bits for each marble, so that one addition serves both.
/// ```text
/// | blue: 16 bits | red: 16 bits |
/// ```
/// Where the numbers are the marbles themselves, each has its offset on its line in its low six
/// bits, and the line above them.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair(pub u32);

impl Pair {
    #[inline(always)]
    pub const fn new(red: u32, blue: u32) -> Pair {
        Pair(red | blue << 16)
    }

    #[inline(always)]
    pub const fn both(number: u32) -> Pair {
        Pair::new(number, number)
    }

    #[inline(always)]
    pub fn red(self) -> u32 {
        self.0 & 0xFFFF
    }

    #[inline(always)]
    pub fn blue(self) -> u32 {
        self.0 >> 16
    }

    #[inline(always)]
    fn plus(self, other: Pair) -> Pair {
        Pair(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    fn minus(self, other: Pair) -> Pair {
        Pair(self.0.wrapping_sub(other.0))
    }
}

/// How far a run of floor extends, for one marble or a [`Pair`]. It is the half-open range
/// `marble - back..marble + forth`.
#[derive(Clone, Copy)]
pub(super) struct Extent<T> {
    pub back: T,
    pub forth: T,
}

impl Extent<u32> {
    #[inline(always)]
    pub fn around(marble: u32, obstacles: u64) -> Extent<u32> {
        // With the marble at bit 0, the cells behind it have come round to the top.
        let line = obstacles.rotate_right(marble);
        Extent { back: line.leading_zeros(), forth: line.trailing_zeros() }
    }
}

impl Extent<Pair> {
    #[inline(always)]
    pub fn of_both(red: Extent<u32>, blue: Extent<u32>) -> Extent<Pair> {
        Extent { back: Pair::new(red.back, blue.back), forth: Pair::new(red.forth, blue.forth) }
    }
}

/// What a tilt does. A marble that drops is given as resting just before the hole.
#[derive(Clone, Copy)]
pub(super) struct Roll {
    pub rests: Pair,
    pub red_drops: bool,
    pub blue_drops: bool,
}

/// Makes the tilt back and the tilt forth. `hole` is written like a marble.
#[inline(always)]
pub(super) fn roll(marbles: Pair, runs: Extent<Pair>, hole: u32) -> [Roll; 2] {
    const ONE_EACH: Pair = Pair::both(1);
    let first_cells = marbles.minus(runs.back);
    let ends = marbles.plus(runs.forth);

    // Of two marbles in one run, the one that trails stops a cell short.
    let in_one_run = ends.red() == ends.blue();
    let lower = select(marbles.red() < marbles.blue(), Pair::new(1, 0), Pair::new(0, 1));
    let higher = ONE_EACH.minus(lower);
    let short = |trailing: Pair| select(in_one_run, trailing, Pair::default());

    let roll = |rests: Pair, obstacles: Pair| Roll {
        rests,
        red_drops: obstacles.red() == hole,
        blue_drops: obstacles.blue() == hole,
    };
    [
        roll(first_cells.plus(short(higher)), first_cells.minus(ONE_EACH)),
        roll(ends.minus(ONE_EACH).minus(short(lower)), ends),
    ]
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
