//! The three forms of boards in memory: packed, as strings, and as arrays of cells.

use std::ops::Range;

use super::indexed::{Extent, Indexed, Loader};
use crate::board::Boards;
use crate::board::cells::read_cells;
use crate::input::{CellReader, ReadRules, RowLayouts};
use crate::system::{Error, Monitor, Place, with_back_end};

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
                let text = self.0[index as usize];
                let pushed = reader.push(text, text, block);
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
        let CellArray { cells, rows, cols } = *self;
        let mut layouts = RowLayouts::new();
        Box::new(move |Range { start, end }, block| {
            let (cells, count) = (&cells[start as usize * rows * cols..], (end - start) as usize);
            while with_back_end!(rules.simd, |back_end| {
                layouts.pack_cells(back_end, cells, (rows, cols), count, block).is_none()
            }) {
                // The plain reader takes the board that the scan has left, and alone finds faults.
                let board = read_cells(&cells[block.len() * rows * cols..][..rows * cols], cols);
                let place = || Place::row("<cells>", start + block.len() as u64);
                block.push_unpacked(&board.map_err(|cause| Error::at(place(), cause))?);
            }
            Ok(())
        })
    }
}
