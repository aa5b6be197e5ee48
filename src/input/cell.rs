//! One board from one string, such as a table's cell.

use super::bytes::ChunkEnd;
use super::collector::Sink;
use super::fault::{Fault, TableRow};
use super::list;
use super::options::ReadRules;
use super::reader::Reader;
use super::strict::{SingleBoard, SingleScratch};
use crate::board::Block;
use crate::system::error::Error;

const ONE_A_ROW: &str = "each row needs exactly one board";

/// Reads strings that hold exactly one board each, in any form that a file may have.
pub(crate) struct CellReader {
    reader: Reader,
    scratch: Box<SingleScratch>,
    /// The lines of text that were skipped around the boards, until somebody takes the count.
    pub(super) text_lines: u64,
}

/// Why a string is not exactly one board.
#[derive(Debug)]
pub(crate) struct CellFault(pub(super) Box<Fault>);

impl CellReader {
    pub fn new(rules: ReadRules) -> CellReader {
        let reader = Reader::new(ReadRules { keep_going: false, ..rules });
        CellReader { reader, scratch: SingleScratch::new(), text_lines: 0 }
    }

    /// Adds the cell's board to the block, which must not be full.
    #[inline]
    pub fn push(&mut self, cell: &[u8], block: &mut Block) -> Result<(), CellFault> {
        self.push_from(cell, cell, block)
    }

    /// The same, and faster for a cell that lies within `buffer`, well before its end.
    #[inline]
    pub(super) fn push_from(
        &mut self,
        cell: &[u8],
        buffer: &[u8],
        block: &mut Block,
    ) -> Result<(), CellFault> {
        let offset = cell.as_ptr().addr().wrapping_sub(buffer.as_ptr().addr());
        let padded = buffer.get(offset..).filter(|rest| rest.len() > cell.len()).unwrap_or(cell);
        let CellReader { reader: Reader { rules, layouts, .. }, scratch, .. } = self;
        let info = rules.simd.run(SingleBoard {
            text: cell,
            padded,
            layouts,
            scratch,
            words: block.vacancy(),
        });
        match info.filter(|info| rules.only.is_none_or(|only| only == info.puzzle)) {
            Some(info) => block.stage(info),
            None => self.stage_untidy(cell, block).map_err(|fault| CellFault(Box::new(fault)))?,
        }
        block.commit();
        Ok(())
    }

    fn stage_untidy(&mut self, cell: &[u8], block: &mut Block) -> Result<(), Fault> {
        let rows = list::joined(cell, b'/');
        let cell = rows.as_deref().unwrap_or(cell);
        let report = self.reader.read(cell, cell.len(), ChunkEnd::Last, &mut Stage(block));
        match (report.fatal, report.boards) {
            (Some(fault), _) => Err(fault),
            (None, 0) if report.text_lines == 0 => {
                Err(Fault::of(format!("the board's cell is empty\n{ONE_A_ROW}")))
            }
            (None, 0) => Err(Fault::on_line(
                1,
                1,
                format!("the cell has text, but no board\n{ONE_A_ROW}"),
                cell,
            )),
            (None, 1) => {
                self.text_lines += report.text_lines;
                Ok(())
            }
            (None, count) => Err(Fault::of(format!("the cell has {count} boards\n{ONE_A_ROW}"))),
        }
    }
}

/// Puts a board in a block's vacancy, where it does not count yet.
struct Stage<'a>(&'a mut Block);

impl Sink for Stage<'_> {
    fn boards(&mut self, block: &Block, _: &[&[u8]]) {
        let grid = block.grid(0);
        self.0.vacancy().copy_from_slice(grid.words);
        self.0.stage(*grid.info);
    }

    fn bad_board(&mut self) {}
}

impl CellFault {
    /// Rows count from 0, as boards do.
    pub fn into_error(self, input: &str, row: u64) -> Error {
        let row = Some(TableRow { index: row, line: None });
        Fault { row, ..*self.0 }.into_error(input, Default::default())
    }
}
