//! Coordinates side by side, each in as few bits as the board needs.

use super::Encoding;
use crate::board::{Grid, Position, from_word, to_word};

/// ```text
/// | second row | second col | first row | first col |    10x10 marbles: 3 bits each
/// ```
/// Coordinates count from within the border. Both pieces are packed at once, in a word's halves.
#[derive(Default)]
pub(crate) struct Packed {
    /// The border's width in each byte.
    borders: u32,
    col_bits: u32,
    cell_bits: u32,
    /// A column's bits in each half.
    col_masks: u32,
}

const LOW_BYTES: u32 = 0x00FF_00FF;

impl Encoding for Packed {
    const NAME: &'static str = "packed";

    #[inline]
    fn prepare(&mut self, grid: Grid<'_>) -> u32 {
        let bits = |side| usize::BITS - (grid.puzzle().inner(side) - 1).leading_zeros();
        let (col_bits, borders) = (bits(grid.cols()), grid.puzzle().border() as u32 * 0x0101_0101);
        let (cell_bits, col_masks) =
            (bits(grid.rows()) + col_bits, ((1 << col_bits) - 1) * 0x0001_0001);
        *self = Packed { borders, col_bits, cell_bits, col_masks };
        1 << (2 * cell_bits)
    }

    #[inline]
    fn encode(&self, position: Position) -> u32 {
        let inner = to_word(position) - self.borders;
        let cells = (inner & LOW_BYTES) << self.col_bits | inner >> 8 & LOW_BYTES;
        cells >> 16 << self.cell_bits | cells & 0xFFFF
    }

    #[inline]
    fn decode(&self, state: u32) -> Position {
        let cells = state >> self.cell_bits << 16 | state & ((1 << self.cell_bits) - 1);
        from_word(
            (cells >> self.col_bits & LOW_BYTES | (cells & self.col_masks) << 8) + self.borders,
        )
    }
}
