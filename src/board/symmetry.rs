//! The eight turns and mirror images of a board.

use super::{Cell, UnpackedBoard};

/// One way to turn or mirror the boards of a size: it flips first, and then transposes.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    rows: u8,
    cols: u8,
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

/// Where a row of an image is in the board itself.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub is_column: bool,
    pub number: usize,
    pub is_backward: bool,
}

impl Symmetry {
    /// The identity first, and the four that transpose last.
    #[inline(always)]
    pub(super) fn eight(rows: usize, cols: usize) -> [Symmetry; 8] {
        [0, 1, 2, 3, 4, 5, 6, 7].map(|kind| Symmetry {
            rows: rows as u8,
            cols: cols as u8,
            flips_rows: kind & 1 != 0,
            flips_cols: kind & 2 != 0,
            transposes: kind & 4 != 0,
        })
    }

    /// Those that keep the size: eight for a square and four for any other, the identity first.
    pub fn all(rows: usize, cols: usize) -> impl Iterator<Item = Symmetry> {
        Symmetry::eight(rows, cols).into_iter().take(if rows == cols { 8 } else { 4 })
    }

    /// The rows and columns of the image.
    #[inline(always)]
    pub(super) fn size(self) -> (usize, usize) {
        let (rows, cols) = (self.rows.into(), self.cols.into());
        if self.transposes { (cols, rows) } else { (rows, cols) }
    }

    #[inline(always)]
    pub(super) fn line(self, row: usize) -> Line {
        let counts_from_end = if self.transposes { self.flips_cols } else { self.flips_rows };
        Line {
            is_column: self.transposes,
            number: if counts_from_end { self.size().0 - 1 - row } else { row },
            is_backward: if self.transposes { self.flips_rows } else { self.flips_cols },
        }
    }

    pub fn of_cell(self, cell: Cell) -> Cell {
        let row = if self.flips_rows { self.rows - 1 - cell.row } else { cell.row };
        let col = if self.flips_cols { self.cols - 1 - cell.col } else { cell.col };
        if self.transposes { Cell { row: col, col: row } } else { Cell { row, col } }
    }

    pub fn of_board(self, board: &UnpackedBoard) -> UnpackedBoard {
        let (rows, cols) = self.size();
        let mut image = UnpackedBoard::new(board.puzzle, rows, cols);
        for row in 0..board.rows {
            for cell in (0..board.cols).map(|col| Cell::at(row, col)) {
                image.set_wall(self.of_cell(cell), board.is_wall(cell));
            }
        }
        for piece in 0..board.puzzle.pieces().len() {
            image.pieces[piece] = self.of_cell(board.pieces[piece]);
        }
        image
    }
}

/// One step of transposing a square, whose rows are words. In each square of twice `ROWS` rows and
/// twice `BITS` bits, two quarters change places. Steps of every size down to one cell transpose it.
/// ```text
/// A B      A C
/// C D  ->  B D
/// ```
#[inline(always)]
pub(super) fn swap_quarters<const ROWS: usize, const BITS: usize>(rows: &mut [u64]) {
    let left_halves = const { u64::MAX / ((1 << BITS) + 1) };
    for squares in rows.chunks_exact_mut(2 * ROWS) {
        for row in 0..ROWS {
            let difference = (squares[row] >> BITS ^ squares[row + ROWS]) & left_halves;
            squares[row] ^= difference << BITS;
            squares[row + ROWS] ^= difference;
        }
    }
}
