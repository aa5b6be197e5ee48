//! The one of a board's eight turns and mirror images whose text sorts first.

use super::Grid;

/// An image, as a way to walk the text of the board itself.
#[derive(Clone, Copy)]
struct Image {
    /// Where its first cell is, and how far on the next row's and the next column's are.
    origin: isize,
    down: isize,
    right: isize,
    rows: usize,
    cols: usize,
}

impl Image {
    fn all(rows: usize, cols: usize) -> [Image; 8] {
        let stride = cols as isize + 1;
        std::array::from_fn(|kind| {
            let (top, down) =
                if kind & 1 == 0 { (0, stride) } else { ((rows as isize - 1) * stride, -stride) };
            let (left, right) = if kind & 2 == 0 { (0, 1) } else { (cols as isize - 1, -1) };
            match kind & 4 {
                0 => Image { origin: top + left, down, right, rows, cols },
                _ => Image { origin: top + left, down: right, right: down, rows: cols, cols: rows },
            }
        })
    }

    #[inline(always)]
    fn cell(&self, text: &[u8], row: usize, col: usize) -> u8 {
        text[(self.origin + row as isize * self.down + col as isize * self.right) as usize]
    }

    /// Eight bytes of a row and its `/`, as a number that sorts as they do.
    #[inline(always)]
    fn key(&self, text: &[u8], row: usize, first: usize) -> u64 {
        let cell = |at| self.cell(text, row, first + at);
        u64::from_be_bytes(match self.cols - first {
            8.. => std::array::from_fn(cell),
            left => std::array::from_fn(|at| if at < left { cell(at) } else { b'/' }),
        })
    }
}

/// Appends that image's rows, joined by `/`. `text` is scratch.
pub(crate) fn write_canonical(grid: Grid<'_>, text: &mut Vec<u8>, out: &mut Vec<u8>) {
    text.clear();
    grid.unpack().write_rows(b'/', text);
    let image = first_image(grid, text);
    let start = out.len();
    out.resize(start + image.rows * (image.cols + 1), b'/');
    for (row, line) in out[start..].chunks_exact_mut(image.cols + 1).enumerate() {
        for (col, cell) in line[..image.cols].iter_mut().enumerate() {
            *cell = image.cell(text, row, col);
        }
    }
    out.pop();
}

/// Compares the images eight cells at a time, and drops each that falls behind. Images of two
/// shapes differ within their first row, where one has a `/`.
fn first_image(grid: Grid<'_>, text: &[u8]) -> Image {
    let images = Image::all(grid.rows(), grid.cols());
    // On a square, the border is the same in all of them.
    let border = if grid.rows() == grid.cols() { grid.puzzle().border() } else { 0 };
    let (mut left, mut row, mut col) = (u8::MAX, border, border);
    loop {
        let keys: [u64; 8] = std::array::from_fn(|kind| match left >> kind & 1 {
            1 => images[kind].key(text, row, col),
            _ => u64::MAX,
        });
        let least = keys.into_iter().fold(u64::MAX, u64::min);
        left = (0..8).fold(0, |kinds, kind| kinds | u8::from(keys[kind] == least) << kind);
        let image = images[left.trailing_zeros() as usize];
        (row, col) = if col + 8 + border > image.cols { (row + 1, border) } else { (row, col + 8) };
        if left.is_power_of_two() || row == image.rows {
            return image;
        }
    }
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
