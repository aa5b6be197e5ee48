//! The fold of a board, for splitting a data set so that no layout is on both sides.
//!
//! Users store folds, so the hash may never change:
//!
//! ```text
//! for each of the eight turns and mirror images, modulo 2^32:
//!     hash = 256 * rows + cols + the sum of X^row * Y^col over its walls
//! fold = SplitMix64's finaliser of the least of the eight hashes, modulo the number of folds
//! ```
//! No image is made. Transposing swaps `X` and `Y`, and a flip counts the powers down from the
//! far side. So the eight are one sum over the board's own rows, with a lane for each.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::board::{Grid, MAX_SIDE, set_bits};
use crate::system::finalise;

const X: u32 = 0x9E37_79B3;
const Y: u32 = 0x85EB_CA6D;

/// A value for each of the eight images. An image's bit 0 flips the rows, bit 1 flips the columns, and bit 2 transposes.
type Lanes = [u32; 8];

/// The powers along the rows, or along the columns.
struct Powers {
    /// The power for each row or column: 1, `X`, `X^2` and so on, or in a flipped lane 1, `1 / X`,
    /// `1 / X^2`.
    steps: [Lanes; MAX_SIDE],
    /// For each last row or column, the factor that makes a flipped lane count down from there.
    firsts: [Lanes; MAX_SIDE],
}

/// The powers of the rows and of the columns, and then, for each pattern of walls in a row's first
/// eight columns, the sum of their powers.
static TABLES: LazyLock<(Powers, Powers, [Lanes; 256])> = LazyLock::new(|| {
    let cols = Powers::new(2, [Y, X]);
    let add = |sum, col: usize| add_product(sum, &cols.steps[col], &[1; 8]);
    let byte_sums = from_fn(|byte| set_bits(byte as u64).fold([0; 8], add));
    (Powers::new(1, [X, Y]), cols, byte_sums)
});

impl Powers {
    /// Computes the powers of two bases: one for the board as it stands, and one for its transpose.
    fn new(flip_bit: usize, bases: [u32; 2]) -> Powers {
        let table = |exponents: [u32; 2]| {
            let base = |lane: usize| {
                bases[lane / 4].wrapping_pow(exponents[usize::from(lane & flip_bit != 0)])
            };
            from_fn(|line| from_fn(|lane| base(lane).wrapping_pow(line as u32)))
        };
        // Any odd number to the power 2^32 is 1, so the power before that is its inverse.
        Powers { steps: table([1, u32::MAX]), firsts: table([0, 1]) }
    }
}

/// Gives a fold from 0 to `folds - 1`, by the size and the walls alone. `folds` is 1 or more.
#[inline(always)]
pub(crate) fn fold(grid: Grid<'_>, folds: u32) -> u32 {
    let (rows, cols) = (grid.rows(), grid.cols());
    let (row_powers, col_powers, byte_sums) = &*TABLES;
    let mut sum = [0; 8];
    for (row, row_power) in row_powers.steps[..rows].iter().enumerate() {
        let walls = grid.wall_row(row).to_le_bytes();
        let mut of_row = byte_sums[usize::from(walls[0])];
        for byte in 1..cols.div_ceil(8) {
            of_row = add_product(
                of_row,
                &byte_sums[usize::from(walls[byte])],
                &col_powers.steps[8 * byte],
            );
        }
        sum = add_product(sum, &of_row, row_power);
    }
    let sum = add_product([0; 8], &sum, &row_powers.firsts[rows - 1]);
    let upright = (256 * rows + cols) as u32;
    let turned = (256 * cols + rows) as u32;
    let sizes = [upright, upright, upright, upright, turned, turned, turned, turned];
    let hashes = add_product(sizes, &sum, &col_powers.firsts[cols - 1]);
    let least = hashes.into_iter().fold(u32::MAX, u32::min);
    // The least of eight hashes leans toward 0. The finaliser spreads it evenly again.
    (finalise(least.into()) % u64::from(folds)) as u32
}

#[inline(always)]
fn add_product(mut sum: Lanes, one: &Lanes, other: &Lanes) -> Lanes {
    for lane in 0..8 {
        sum[lane] = sum[lane].wrapping_add(one[lane].wrapping_mul(other[lane]));
    }
    sum
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::board::symmetry::Symmetry;
    use crate::board::{Board, Puzzle};
    use crate::testing::{any_board, board, every_board, seeded};

    fn images(board: &Board) -> [Board; 8] {
        std::array::from_fn(|kind| {
            let symmetry = Symmetry::new(board.rows(), board.cols(), kind);
            Board::from_unpacked(&symmetry.of_board(&board.grid().unpack()))
        })
    }

    fn plain_hash(board: &Board) -> u64 {
        let grid = board.grid();
        let walls = grid.cells().filter(|&cell| grid.is_wall(cell));
        let terms = walls.map(|cell| {
            X.wrapping_pow(cell.row.into()).wrapping_mul(Y.wrapping_pow(cell.col.into()))
        });
        terms.fold((256 * board.rows() + board.cols()) as u32, u32::wrapping_add).into()
    }

    /// Users store folds. If this fails, fix the hash, not the test.
    #[test]
    fn folds_never_change() {
        let wide = format!("o#{}#o/{}", ".".repeat(60), "#.".repeat(32));
        let boards = ["oo", "o.#/.o.", "#####/#R.B#/#.#.#/#.O.#/#####", &wide].map(board);
        let folds = boards.each_ref().map(|board| fold(board.grid(), 1_000_000));
        assert_eq!(folds, [287_434, 849_657, 395_957, 278_972]);
    }

    #[test]
    fn small_layouts_are_told_apart_and_spread_evenly() {
        let mut seen = HashSet::new();
        let mut counts = [0; 8];
        let layouts = every_board(Puzzle::Coins, 3, 5).take(1 << 13);
        for board in layouts {
            if seen.insert(fold(board.grid(), u32::MAX)) {
                counts[fold(board.grid(), 8) as usize] += 1;
            }
        }
        // A layout has four images of its size at most.
        assert!(seen.len() >= (1 << 13) / 4);
        let share = seen.len() / 8;
        assert!(counts.iter().all(|&count| share.abs_diff(count) < share / 8), "{counts:?}");
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn every_image_gets_the_documented_fold(board in any_board(), folds in 1..=u32::MAX) {
            let images = images(&board);
            let least = images.iter().map(plain_hash).min().unwrap();
            for image in &images {
                prop_assert_eq!(u64::from(fold(image.grid(), folds)), finalise(least) % u64::from(folds));
            }
        }
    }
}
