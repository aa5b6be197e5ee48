//! Coordinates side by side, each in as few bits as the board needs.

use super::Encoding;
use crate::board::{Cell, Grid, Position};

/// ```text
/// | first row | first col | second row | second col |    10x10 marbles: 3 bits each
/// ```
/// Coordinates count from within the border.
#[derive(Default)]
pub(crate) struct Packed {
    border: u32,
    row_bits: u32,
    col_bits: u32,
}

impl Encoding for Packed {
    const NAME: &'static str = "packed";

    #[inline]
    fn prepare(&mut self, grid: Grid<'_>) -> u32 {
        let bits = |side| grid.puzzle().inner(side).next_power_of_two().ilog2();
        let border = grid.puzzle().border() as u32;
        *self = Packed { border, row_bits: bits(grid.rows()), col_bits: bits(grid.cols()) };
        1 << (2 * (self.row_bits + self.col_bits))
    }

    #[inline]
    fn encode(&self, [first, second]: Position) -> u32 {
        let pack = |cell: Cell| {
            (u32::from(cell.row) - self.border) << self.col_bits
                | (u32::from(cell.col) - self.border)
        };
        pack(first) << (self.row_bits + self.col_bits) | pack(second)
    }

    #[inline]
    fn decode(&self, state: u32) -> Position {
        let field = |bits: u32, width: u32| ((bits & ((1 << width) - 1)) + self.border) as u8;
        let unpack = |bits: u32| Cell {
            row: field(bits >> self.col_bits, self.row_bits),
            col: field(bits, self.col_bits),
        };
        [unpack(state >> (self.row_bits + self.col_bits)), unpack(state)]
    }
}
