//! The three forms of boards in memory: packed, as strings, and as arrays of cells.

use std::ops::Range;

use super::indexed::{Extent, Indexed, Loader};
use crate::board::Boards;
use crate::board::cells::{CellPacker, read_cells};
use crate::input::{CellReader, ReadRules};
use crate::system::{Error, Monitor, Place};

impl Indexed for &Boards {
    fn indices(&self) -> Range<u64> {
        0..self.len() as u64
    }

    fn extent(&self, start: u64) -> Extent {
        let part = self.part_with(start as usize);
        let (rows, cols) = part.largest();
        Extent { boards: part.indices().end as u64 - start, cells: rows * cols }
    }

    fn loader(&self, _: ReadRules, _: &Monitor) -> Loader<'_> {
        Box::new(|indices, block| {
            let indices = indices.start as usize..indices.end as usize;
            self.part_with(indices.start).fill(indices, block);
            Ok(())
        })
    }
}

/// Strings of one board each.
pub(super) struct BoardTexts<'a>(pub &'a [&'a [u8]]);

impl Indexed for BoardTexts<'_> {
    fn indices(&self) -> Range<u64> {
        0..self.0.len() as u64
    }

    fn extent(&self, start: u64) -> Extent {
        let texts = self.0[start as usize..].iter().take(Extent::MOST_BOARDS as usize);
        let cells = texts.map(|text| text.len()).max().unwrap_or(0);
        Extent { boards: Extent::MOST_BOARDS, cells }
    }

    fn loader(&self, rules: ReadRules, _: &Monitor) -> Loader<'_> {
        let mut reader = CellReader::new(rules);
        Box::new(move |mut indices, block| {
            indices.try_for_each(|index| {
                let pushed = reader.push(self.0[index as usize], block);
                pushed.map_err(|fault| fault.into_error("<texts>", index))
            })
        })
    }
}

/// Boards of one size, a byte to a cell.
pub(super) struct CellArray<'a> {
    pub cells: &'a [u8],
    pub rows: usize,
    pub cols: usize,
}

impl Indexed for CellArray<'_> {
    fn indices(&self) -> Range<u64> {
        0..self.cells.len().checked_div(self.rows.saturating_mul(self.cols)).unwrap_or(0) as u64
    }

    fn extent(&self, _: u64) -> Extent {
        Extent { boards: Extent::MOST_BOARDS, cells: self.rows * self.cols }
    }

    fn loader(&self, rules: ReadRules, _: &Monitor) -> Loader<'_> {
        let mut packer = CellPacker::new(self.rows, self.cols);
        let size = self.rows * self.cols;
        let cells_from = move |index: u64| &self.cells[index as usize * size..];
        Box::new(move |Range { start: mut next, end }, block| {
            while next < end {
                let count = (end - next) as usize;
                next += packer.pack(rules.simd, cells_from(next), count, block) as u64;
                if next < end {
                    // The vectors stop at a board that is padded or bad.
                    let board = read_cells(&cells_from(next)[..size], self.cols);
                    let in_row = |cause| Error::at(Place::row("<cells>", next), cause);
                    block.push_unpacked(&board.map_err(in_row)?);
                    next += 1;
                }
            }
            Ok(())
        })
    }
}
