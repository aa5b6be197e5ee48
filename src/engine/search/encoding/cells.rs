//! Each piece's cell number, as the two digits of one number.

use super::Encoding;
use crate::board::{Cell, Grid, Position};

/// A state is `first * cells + second`, where a cell's number is `row * cols + col`, border included.
#[derive(Default)]
pub(crate) struct CellNumbers {
    cols: u32,
    cells: u32,
}

impl Encoding for CellNumbers {
    const NAME: &'static str = "cells";

    #[inline]
    fn prepare(&mut self, grid: Grid<'_>) -> u32 {
        self.cols = grid.cols() as u32;
        self.cells = self.cols * grid.rows() as u32;
        self.cells * self.cells
    }

    #[inline]
    fn encode(&self, [first, second]: Position) -> u32 {
        let number = |cell: Cell| u32::from(cell.row) * self.cols + u32::from(cell.col);
        number(first) * self.cells + number(second)
    }

    #[inline]
    fn decode(&self, state: u32) -> Position {
        let cell =
            |number| Cell { row: (number / self.cols) as u8, col: (number % self.cols) as u8 };
        [cell(state / self.cells), cell(state % self.cells)]
    }
}
