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

/// Locates an image's cells among those of the board, which are laid out row after row.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub rows: usize,
    pub cols: usize,
    /// The index of its first cell, and the offsets to the next row and to the next column.
    pub origin: usize,
    pub down: isize,
    pub right: isize,
}

impl Walk {
    #[inline(always)]
    pub fn place(&self, row: usize, col: usize) -> usize {
        self.origin.wrapping_add_signed(row as isize * self.down + col as isize * self.right)
    }
}

impl Symmetry {
    /// `kind` is below 8. The identity is first, and the four that transpose are last.
    #[inline(always)]
    pub fn new(rows: usize, cols: usize, kind: usize) -> Symmetry {
        Symmetry {
            rows: rows as u8,
            cols: cols as u8,
            flips_rows: kind & 1 != 0,
            flips_cols: kind & 2 != 0,
            transposes: kind & 4 != 0,
        }
    }

    /// Lists the symmetries that keep the size, the identity first: eight for a square, else four.
    pub fn all(rows: usize, cols: usize) -> impl Iterator<Item = Symmetry> {
        (0..if rows == cols { 8 } else { 4 }).map(move |kind| Symmetry::new(rows, cols, kind))
    }

    /// The rows and columns of the image.
    #[inline(always)]
    fn size(self) -> (usize, usize) {
        let (rows, cols) = (self.rows.into(), self.cols.into());
        if self.transposes { (cols, rows) } else { (rows, cols) }
    }

    /// `stride` is how far apart the board's rows are.
    #[inline(always)]
    pub(super) fn walk(self, stride: usize) -> Walk {
        let top = if self.flips_rows { usize::from(self.rows) - 1 } else { 0 };
        let left = if self.flips_cols { usize::from(self.cols) - 1 } else { 0 };
        let vertical = if self.flips_rows { -(stride as isize) } else { stride as isize };
        let horizontal = if self.flips_cols { -1 } else { 1 };
        let (down, right) =
            if self.transposes { (horizontal, vertical) } else { (vertical, horizontal) };
        let (rows, cols) = self.size();
        Walk { rows, cols, origin: top * stride + left, down, right }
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
