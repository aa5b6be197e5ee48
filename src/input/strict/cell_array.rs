//! Packs boards that are arrays of cells. To the scan they are text with other letters, and with
//! nothing after each row.

use super::layout::RowLayouts;
use super::pattern::RowEnd;
use crate::board::Block;
use crate::system::simd::BackEnd;

impl RowLayouts {
    /// Adds boards of this size to the block until it holds `count`. `cells` begins with the block's
    /// first board. It gives `None` at a board that is padded or bad, or so near the end of `cells`
    /// that no whole vector is left.
    #[inline(always)]
    pub fn pack_cells<B: BackEnd>(
        &mut self,
        _: B,
        cells: &[u8],
        (rows, cols): (usize, usize),
        count: usize,
        block: &mut Block,
    ) -> Option<()> {
        let layout = self.headerless(cols, RowEnd::None, rows * cols);
        let mut scratch = [0; _];
        while block.len() < count {
            let board = &cells[block.len() * rows * cols..];
            let info = layout?.scan::<B>(board, block.vacancy(), &mut scratch)?;
            block.stage(info);
            block.commit();
        }
        Some(())
    }
}
