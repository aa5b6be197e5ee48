//! Coordinates side by side, each in as few bits as the board needs.

use super::Encoding;
use crate::board::{Grid, Position, from_word, to_word};

/// ```text
/// | second row | second col | first row | first col |    10x10 marbles: 3 bits each
/// ```
/// Coordinates count from within the border. The two pieces are packed at once, one in each half
/// of a word.
#[derive(Default)]
pub(crate) struct Packed {
    /// The border's width, repeated in each byte.
    borders: u32,
    col_bits: u32,
    cell_bits: u32,
    /// The mask of a column's bits, in each half of a word.
    col_masks: u32,
}

const LOW_BYTES: u32 = 0x00FF_00FF;

impl Encoding for Packed {
    const NAME: &'static str = "packed";

    #[inline]
    fn prepare(&mut self, grid: Grid<'_>) -> u32 {
        let bits = |side| usize::BITS - (grid.puzzle().inner(side) - 1).leading_zeros();
        self.borders = grid.puzzle().border() as u32 * 0x0101_0101;
        self.col_bits = bits(grid.cols());
        self.cell_bits = bits(grid.rows()) + self.col_bits;
        self.col_masks = ((1 << self.col_bits) - 1) * 0x0001_0001;
        1 << (2 * self.cell_bits)
    }

    #[inline]
    fn encode(&self, position: Position) -> u32 {
        let inner = to_word(position) - self.borders;
        let rows = inner & LOW_BYTES;
        let cols = inner >> 8 & LOW_BYTES;
        let cells = rows << self.col_bits | cols;
        cells >> 16 << self.cell_bits | cells & 0xFFFF
    }

    #[inline]
    fn decode(&self, state: u32) -> Position {
        let first = state & ((1 << self.cell_bits) - 1);
        let second = state >> self.cell_bits;
        let cells = second << 16 | first;
        let rows = cells >> self.col_bits & LOW_BYTES;
        let cols = cells & self.col_masks;
        from_word((cols << 8 | rows) + self.borders)
    }
}
