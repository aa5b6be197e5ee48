//! The one of a board's eight turns and mirror images whose text sorts first.
//!
//! Each row of an image is a row or a column of the board, read forward or backward. So the rows
//! and the columns are written out once, and an image is read from them eight cells at a time:
//!
//! ```text
//! o.#      margin    rows     margin    columns, each in whole tiles of eight   margin
//! .o.      ________  o.#/.o.  ________  o.______ .o______ #.______ ________ ..  ________
//! ```
//!
//! Only the cells within the border are read, since it is the same in all images of one shape.

use std::cmp::Ordering;
use std::hint::select_unpredictable as select;

use super::Grid;
use super::symmetry::{Symmetry, swap_quarters};

/// Eight bytes of an image's text, as a number that sorts as they do.
type Key = u64;

/// The cells of a key, and the side of a tile.
const TILE: usize = 8;

/// Appends that image's rows, joined by `/`. `text` is scratch.
pub(crate) fn write_canonical(grid: Grid<'_>, text: &mut Vec<u8>, out: &mut Vec<u8>) {
    let lines = Lines::write(grid, text);
    let image = lines.first_image();
    let (rows, cols) = image.size();
    let border = lines.border;
    let stride = cols + 2 * border + 1;
    let start = out.len();
    let len = (rows + 2 * border) * stride - 1;
    // A key may reach past its row. What comes next covers the excess, and the last is cut.
    out.resize(start + len + TILE, b'#');
    let text = &mut out[start..];
    for row in 0..rows {
        let mut col = 0;
        while col < cols {
            let at = (border + row) * stride + border + col;
            text[at..at + TILE].copy_from_slice(&lines.key(image, row, col).to_be_bytes());
            col += TILE;
        }
    }
    let mut row_end = stride - 1;
    while let Some(byte) = text.get_mut(row_end) {
        *byte = b'/';
        row_end += stride;
    }
    out.truncate(start + len);
}

/// The text of a board's rows and columns. Sizes and places leave the border out.
struct Lines<'a> {
    text: &'a [u8],
    rows: usize,
    cols: usize,
    border: usize,
    /// For the rows and for the columns: where the first begins, and how far apart they are.
    starts: [usize; 2],
    strides: [usize; 2],
    /// What follows a row's cells in the board's text, in every byte.
    filler: Key,
}

impl<'a> Lines<'a> {
    #[inline(always)]
    fn write(grid: Grid<'_>, text: &'a mut Vec<u8>) -> Lines<'a> {
        let border = grid.puzzle().border();
        let rows = grid.puzzle().inner(grid.rows());
        let cols = grid.puzzle().inner(grid.cols());
        text.clear();
        text.extend([0; TILE]);
        grid.write_joined(text);
        let strides = [grid.cols() + 1, rows.next_multiple_of(TILE)];
        let starts = [TILE + border * (strides[0] + 1), text.len() + TILE];
        text.resize(starts[1] + cols.next_multiple_of(TILE) * strides[1] + TILE, 0);

        for top in (0..rows.div_ceil(TILE)).map(|tile| TILE * tile) {
            for left in (0..cols.div_ceil(TILE)).map(|tile| TILE * tile) {
                let mut tile = [0; TILE];
                for (row, cells) in tile.iter_mut().enumerate() {
                    let at = starts[0] + (top + row).min(rows - 1) * strides[0] + left;
                    *cells = u64::from_le_bytes(eight_bytes(text, at));
                }
                transpose_bytes(&mut tile);
                for (col, cells) in tile.iter().enumerate() {
                    let at = starts[1] + (left + col) * strides[1] + top;
                    text[at..at + TILE].copy_from_slice(&cells.to_le_bytes());
                }
            }
        }
        let filler = Key::from_be_bytes([if border > 0 { b'#' } else { b'/' }; TILE]);
        Lines { text, rows, cols, border, starts, strides, filler }
    }

    /// From this cell of the image on.
    #[inline(always)]
    fn key(&self, image: Symmetry, row: usize, col: usize) -> Key {
        let line = image.line(row);
        let (_, cols) = image.size();
        let axis = usize::from(line.is_column);
        let start = self.starts[axis] + line.number * self.strides[axis];
        let at = select(line.is_backward, start + cols - col - TILE, start + col);
        let bytes = eight_bytes(self.text, at);
        let key = select(line.is_backward, Key::from_le_bytes(bytes), Key::from_be_bytes(bytes));
        let past_end = Key::MAX.unbounded_shr(8 * (cols - col) as u32);
        key & !past_end | self.filler & past_end
    }

    /// Compares the images a key at a time, and drops each that falls behind. Images of two
    /// shapes differ within their first row, where one has a `/`.
    #[inline(always)]
    fn first_image(&self) -> Symmetry {
        let images = Symmetry::eight(self.rows, self.cols);
        // A bit for each image. `#` sorts before `/`, so the longer top border comes first.
        let mut remaining: u8 = match self.rows.cmp(&self.cols) {
            Ordering::Less if self.border > 0 => 0x0F,
            Ordering::Greater if self.border > 0 => 0xF0,
            _ => 0xFF,
        };
        let mut row = 0;
        let mut col = 0;
        loop {
            let mut keys = [Key::MAX; 8];
            for (kind, key) in keys.iter_mut().enumerate() {
                if remaining >> kind & 1 == 1 {
                    *key = self.key(images[kind], row, col);
                }
            }
            let least = keys.into_iter().fold(Key::MAX, Key::min);
            remaining = (0..8).fold(0, |kinds, kind| kinds | u8::from(keys[kind] == least) << kind);
            let image = images[remaining.trailing_zeros() as usize];
            let (rows, cols) = image.size();
            col += TILE;
            if col + self.border > cols {
                row += 1;
                col = 0;
            }
            if remaining.is_power_of_two() || row == rows {
                return image;
            }
        }
    }
}

#[inline(always)]
fn eight_bytes(text: &[u8], at: usize) -> [u8; TILE] {
    text[at..at + TILE].try_into().expect("as long as the range")
}

/// Swaps two quarters of the tile, then two of each quarter, and then single bytes.
#[inline(always)]
fn transpose_bytes(tile: &mut [u64; TILE]) {
    swap_quarters::<4, 32>(tile);
    swap_quarters::<2, 16>(tile);
    swap_quarters::<1, 8>(tile);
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
