//! Packs boards that are arrays of cells. To the scan they are text with other letters, and with
//! nothing after each row.

use super::layout::RowLayouts;
use super::pattern::RowEnd;
use super::text_kernel::{Compare, TextKernel};
use crate::board::Block;

/// Boards of `rows` by `cols` cells are added to the block until it holds `count`. That ends sooner
/// at a board that is padded or bad, or too near the end of `cells` for a whole vector.
pub(crate) struct CellBoards<'a> {
    pub cells: &'a [u8],
    pub rows: usize,
    pub cols: usize,
    pub count: usize,
    pub layouts: &'a mut RowLayouts,
    pub block: &'a mut Block,
}

impl TextKernel for CellBoards<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn read<C: Compare>(self) -> Option<()> {
        let CellBoards { cells, rows, cols, count, layouts, block } = self;
        let layout = layouts.headerless(cols, RowEnd::None, rows * cols);
        let mut scratch = [0; _];
        while block.len() < count {
            let board = &cells[block.len() * rows * cols..];
            let info = layout?.scan::<C>(board, block.vacancy(), &mut scratch)?;
            block.stage(info);
            block.commit();
        }
        Some(())
    }
}
