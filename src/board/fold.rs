//! The fold of a board, for splitting a data set so that no layout is on both sides.
//!
//! Users store folds, so the hash may never change. In arithmetic modulo 2^64:
//!
//! ```text
//! for each of the eight turns and mirror images
//!     hash = (256 * rows + cols) * K
//!     for each row from the top, as a number with bit c set for a wall in column c
//!         hash = (hash xor row) * K, rotated by 32 bits
//! fold = SplitMix64's finaliser of the least of the eight hashes, modulo the number of folds
//! ```

use super::Grid;

/// `K`: 2^64 over the golden ratio.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// From 0 to `folds - 1`, by the size and the walls alone. `folds` is 1 or more.
pub(crate) fn fold(grid: Grid<'_>, folds: u32) -> u32 {
    let least = match grid.rows().max(grid.cols()) {
        ..=16 => least_hash::<16>(grid),
        17..=32 => least_hash::<32>(grid),
        _ => least_hash::<64>(grid),
    };
    (finalise(least) % u64::from(folds)) as u32
}

/// Of a board that fits a square of this side.
#[inline(always)]
fn least_hash<const SIDE: usize>(grid: Grid<'_>) -> u64 {
    let (rows, cols) = (grid.rows(), grid.cols());
    let mut walls = [0; SIDE];
    for (row, walls) in walls[..rows].iter_mut().enumerate() {
        *walls = grid.wall_row(row);
    }
    let upright = least_hash_of_flips::<SIDE>(&walls[..rows], cols);
    // Transposes. A step that is too large for the square does nothing.
    swap_quarters::<32>(&mut walls);
    swap_quarters::<16>(&mut walls);
    swap_quarters::<8>(&mut walls);
    swap_quarters::<4>(&mut walls);
    swap_quarters::<2>(&mut walls);
    swap_quarters::<1>(&mut walls);
    upright.min(least_hash_of_flips::<SIDE>(&walls[..cols], rows))
}

/// In each square with a side of twice `HALF`, two quarters change places:
/// ```text
/// A B      A C
/// C D  ->  B D
/// ```
#[inline(always)]
fn swap_quarters<const HALF: usize>(rows: &mut [u64]) {
    let left_halves = const { u64::MAX / ((1 << HALF) + 1) };
    for squares in rows.chunks_exact_mut(2 * HALF) {
        for row in 0..HALF {
            let difference = (squares[row] >> HALF ^ squares[row + HALF]) & left_halves;
            squares[row] ^= difference << HALF;
            squares[row + HALF] ^= difference;
        }
    }
}

/// Of the walls as they are, upside down, mirrored, and both.
#[inline(always)]
fn least_hash_of_flips<const SIDE: usize>(rows: &[u64], cols: usize) -> u64 {
    let add = |hash: u64, row: u64| (hash ^ row).wrapping_mul(MULTIPLIER).rotate_left(32);
    let mut hashes = [((256 * rows.len() + cols) as u64).wrapping_mul(MULTIPLIER); 4];
    for (&from_top, &from_bottom) in rows.iter().zip(rows.iter().rev()) {
        hashes[0] = add(hashes[0], from_top);
        hashes[1] = add(hashes[1], from_bottom);
        hashes[2] = add(hashes[2], reversed::<SIDE>(from_top) >> (SIDE - cols));
        hashes[3] = add(hashes[3], reversed::<SIDE>(from_bottom) >> (SIDE - cols));
    }
    hashes.into_iter().fold(u64::MAX, u64::min)
}

/// The lowest `SIDE` bits, backward. For short rows a table is quicker than `reverse_bits`.
#[inline(always)]
fn reversed<const SIDE: usize>(row: u64) -> u64 {
    static REVERSED_BYTES: [u8; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte] = (byte as u8).reverse_bits();
            byte += 1;
        }
        table
    };
    let bytes = row.to_le_bytes().into_iter().take(SIDE / 8);
    bytes.fold(0, |reversed, byte| reversed << 8 | u64::from(REVERSED_BYTES[usize::from(byte)]))
}

/// The least of eight hashes leans toward 0. This spreads it evenly again.
fn finalise(hash: u64) -> u64 {
    let hash = (hash ^ hash >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let hash = (hash ^ hash >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    hash ^ hash >> 31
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
        let mut hash = ((256 * board.rows() + board.cols()) as u64).wrapping_mul(MULTIPLIER);
        for line in board.to_string().lines().skip(1) {
            let row: u64 = line.match_indices('#').map(|(col, _)| 1 << col).sum();
            hash = (hash ^ row).wrapping_mul(MULTIPLIER).rotate_left(32);
        }
        hash
    }

    /// Users store folds. If this fails, fix the hash, not the test.
    #[test]
    fn folds_never_change() {
        let wide = format!("o#{}#o/{}", ".".repeat(60), "#.".repeat(32));
        let boards = ["oo", "o.#/.o.", "#####/#R.B#/#.#.#/#.O.#/#####", &wide].map(board);
        let folds = boards.each_ref().map(|board| fold(board.grid(), 1_000_000));
        assert_eq!(folds, [436_872, 336_391, 829_576, 606_539]);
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
