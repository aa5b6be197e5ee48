//! The turns and mirror images of a board that keep its shape.

use super::{Cell, UnpackedBoard};

#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    rows: u8,
    cols: u8,
    /// Bit 0 flips the rows, bit 1 the columns, and bit 2 swaps the two.
    kind: u8,
}

impl Symmetry {
    /// Eight for a square and four for any other shape, the identity first.
    pub fn all(rows: usize, cols: usize) -> impl Iterator<Item = Symmetry> {
        let kinds = 0..if rows == cols { 8 } else { 4 };
        kinds.map(move |kind| Symmetry { rows: rows as u8, cols: cols as u8, kind })
    }

    pub fn of_cell(self, cell: Cell) -> Cell {
        let row = if self.kind & 1 != 0 { self.rows - 1 - cell.row } else { cell.row };
        let col = if self.kind & 2 != 0 { self.cols - 1 - cell.col } else { cell.col };
        if self.kind & 4 != 0 { Cell { row: col, col: row } } else { Cell { row, col } }
    }

    pub fn of_board(self, board: &UnpackedBoard) -> UnpackedBoard {
        let mut image = board.clone();
        for cell in
            (0..board.rows).flat_map(|row| (0..board.cols).map(move |col| Cell::at(row, col)))
        {
            image.set_wall(self.of_cell(cell), board.is_wall(cell));
        }
        for piece in 0..board.puzzle.pieces().len() {
            image.pieces[piece] = self.of_cell(board.pieces[piece]);
        }
        image
    }
}
