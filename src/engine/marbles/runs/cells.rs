//! Cells and runs of floor on one board's lines of bits.

use crate::board::Cell;
use crate::engine::lines::Extent;
use crate::engine::moves::MarbleMoves;

/// A cell, seen along one axis.
/// ```text
/// a llllll oooooo    a: 0 on a row, 1 on a column; l: that line; o: the offset along it
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct LineCell(u32);

impl LineCell {
    const VERTICAL: u32 = 1 << 12;
    /// Every [`LineCell::index`] is below this.
    pub const COUNT: usize = 2 * LineCell::VERTICAL as usize;
    pub const LINES: usize = LineCell::COUNT / 64;

    #[inline(always)]
    pub fn on_row(cell: Cell) -> LineCell {
        LineCell(u32::from(cell.row) << 6 | u32::from(cell.col))
    }

    pub fn index(self) -> usize {
        self.0 as usize % LineCell::COUNT
    }

    /// Rows come first, and columns from 64 on.
    pub fn line(self) -> usize {
        self.index() / 64
    }

    pub fn offset(self) -> u32 {
        self.0 % 64
    }

    pub fn is_vertical(self) -> bool {
        self.0 & LineCell::VERTICAL != 0
    }

    /// Gives this cell as the other axis sees it.
    #[inline(always)]
    pub fn turned(self) -> LineCell {
        LineCell(!self.0 & LineCell::VERTICAL | self.offset() << 6 | self.0 >> 6 & 63)
    }

    /// Gives the cell that is so many steps along this one's line.
    pub fn along(self, steps: i32) -> LineCell {
        LineCell(self.0.wrapping_add_signed(steps))
    }

    /// Gives the cell at the same offset, so many lines away.
    pub fn across(self, lines: i32) -> LineCell {
        self.along(64 * lines)
    }

    /// Measures the run of floor that the cell is in.
    #[inline(always)]
    pub fn extent(self, board: &MarbleMoves) -> Extent {
        Extent::around(self.0, board.obstacles(self.line()))
    }

    /// Gives the first cell of the run that this cell is in.
    pub fn run_start(self, board: &MarbleMoves) -> LineCell {
        LineCell(self.0 - self.extent(board).back)
    }
}

/// Some cells of one line.
#[derive(Clone, Copy)]
pub(super) struct LineCells {
    /// The line's cell at offset 0.
    pub origin: LineCell,
    pub offsets: u64,
}

impl LineCells {
    /// Gives the whole run through a cell.
    #[inline(always)]
    pub fn run(cell: LineCell, board: &MarbleMoves) -> LineCells {
        let Extent { back, forth } = cell.extent(board);
        let offsets = (1 << (cell.offset() + forth)) - (1 << (cell.offset() - back));
        LineCells { origin: LineCell(cell.0 - cell.offset()), offsets }
    }

    /// Keeps the cells at these offsets.
    pub fn only(self, offsets: u64) -> LineCells {
        LineCells { offsets: self.offsets & offsets, ..self }
    }

    /// Keeps the cells that have an obstacle at the same offset, so many lines away.
    #[inline(always)]
    pub fn facing_obstacles(self, board: &MarbleMoves, lines: i32) -> LineCells {
        self.only(board.obstacles(self.origin.across(lines).line()))
    }
}

impl Iterator for LineCells {
    type Item = LineCell;

    #[inline(always)]
    fn next(&mut self) -> Option<LineCell> {
        let offset = (self.offsets != 0).then(|| self.offsets.trailing_zeros())?;
        self.offsets &= self.offsets - 1;
        Some(LineCell(self.origin.0 | offset))
    }
}
