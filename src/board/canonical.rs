//! Finds which of a board's eight turns and mirror images has the text that sorts first.
//!
//! Only the first image is ever written out. Each is only a way to walk the text of the board
//! itself.

use super::Grid;
use super::symmetry::{Symmetry, Walk};

/// The text of any board fits this many bytes. As a power of two, it lets a mask stand in for a
/// bounds check.
const TEXT_BYTES: usize = 1 << 13;
type Text = [u8; TEXT_BYTES];

/// Appends that image's rows, joined by `/`. `text` is scratch.
pub(crate) fn write_canonical(grid: Grid<'_>, text: &mut Vec<u8>, out: &mut Vec<u8>) {
    let start = out.len();
    grid.write_joined(out);
    let len = out.len() - start;
    text.resize(TEXT_BYTES, 0);
    text[..len].copy_from_slice(&out[start..]);
    let text = text.first_chunk().expect("just resized");

    let rows = grid.rows();
    let cols = grid.cols();
    let border = grid.puzzle().border();
    if rows != cols {
        let image = first_image(text, rows, cols, 0);
        out.truncate(start);
        out.resize(start + image.rows * (image.cols + 1) - 1, b'/');
        write_cells(text, image, 0, &mut out[start..]);
    } else if (rows, border) == (10, 1) {
        // The judge's size is the common one. With constants, the walks unroll into plain loads.
        rewrite_square(text, 10, 1, &mut out[start..]);
    } else {
        rewrite_square(text, rows, border, &mut out[start..]);
    }
}

/// A square's border and row ends are the same in all images, so they stay as they are.
#[inline(always)]
fn rewrite_square(text: &Text, side: usize, border: usize, out: &mut [u8]) {
    let image = Walk { rows: side, cols: side, ..first_image(text, side, side, border) };
    write_cells(text, image, border, out);
}

/// Copies the image's cells that lie within `border`.
#[inline(always)]
fn write_cells(text: &Text, image: Walk, border: usize, out: &mut [u8]) {
    for row in border..image.rows - border {
        let mut at = image.place(row, border);
        for cell in &mut out[row * (image.cols + 1)..][border..image.cols - border] {
            *cell = text[at % TEXT_BYTES];
            at = at.wrapping_add_signed(image.right);
        }
    }
}

/// Compares the images eight cells at a time, and drops each that falls behind. Images of two
/// shapes differ within their first row, where one has a `/`.
#[inline(always)]
fn first_image(text: &Text, rows: usize, cols: usize, border: usize) -> Walk {
    // A bit for each image.
    let mut remaining = u8::MAX;
    let mut row = border;
    let mut col = border;
    loop {
        let key = std::convert::identity(
            #[inline(always)]
            |kind: usize| match remaining >> kind & 1 {
                1 => key(text, Symmetry::new(rows, cols, kind).walk(cols + 1), row, col),
                _ => u64::MAX,
            },
        );
        // Written out, so that each image's steps are constants.
        let keys = [key(0), key(1), key(2), key(3), key(4), key(5), key(6), key(7)];
        let least = keys.into_iter().fold(u64::MAX, u64::min);
        remaining = (0..8).fold(0, |kinds, kind| kinds | u8::from(keys[kind] == least) << kind);
        let image = Symmetry::new(rows, cols, remaining.trailing_zeros() as usize).walk(cols + 1);
        col += 8;
        if col + 2 * border > image.cols {
            row += 1;
            col = border;
        }
        if remaining.is_power_of_two() || row == image.rows {
            return image;
        }
    }
}

/// Eight bytes of a row and its `/`, as a number that sorts as they do.
#[inline(always)]
fn key(text: &Text, image: Walk, row: usize, first: usize) -> u64 {
    let mut key = 0;
    for col in first..first + 8 {
        key = key << 8 | u64::from(text[image.place(row, col) % TEXT_BYTES]);
    }
    let past_end = u64::MAX.unbounded_shr(8 * (image.cols - first) as u32);
    key & !past_end | u64::from_be_bytes([b'/'; 8]) & past_end
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::{Board, Puzzle};
    use crate::testing::{any_board, every_board, seeded};

    fn assert_sorts_first(board: &Board) {
        let clean = board.to_string();
        let mut rows: Vec<Vec<u8>> = clean.lines().skip(1).map(Vec::from).collect();
        let mut images = Vec::new();
        for _ in 0..4 {
            rows =
                (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect();
            images.push(rows.join(&b'/'));
            rows.reverse();
            images.push(rows.join(&b'/'));
        }
        let mut text = b"kept".to_vec();
        write_canonical(board.grid(), &mut Vec::new(), &mut text);
        assert_eq!(text.strip_prefix(b"kept"), images.iter().min().map(Vec::as_slice), "{clean}");
    }

    #[test]
    fn every_small_board_gets_the_least_of_its_eight_texts() {
        let coins = [(1, 2), (2, 1), (2, 3), (3, 3), (1, 8), (9, 1)];
        let coins =
            coins.into_iter().flat_map(|(rows, cols)| every_board(Puzzle::Coins, rows, cols));
        let marbles = every_board(Puzzle::Marbles, 4, 4).chain(every_board(Puzzle::Marbles, 5, 4));
        coins.chain(marbles).for_each(|board| assert_sorts_first(&board));
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_board_gets_the_least_of_its_eight_texts(board in any_board()) {
            assert_sorts_first(&board);
        }
    }
}
