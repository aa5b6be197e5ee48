//! One board from one string, such as a table's cell.

use super::fault::Fault;
use super::{ChunkEnd, ReadRules, Reader, Sink};
use crate::board::Block;
use crate::error::Error;

/// Reads strings that hold exactly one board each, in any form that a file may have.
pub(crate) struct CellReader {
    reader: Reader,
}

/// Why a string is not exactly one board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CellFault(Box<Flaw>);

#[derive(Clone, Debug, PartialEq)]
enum Flaw {
    Count(u64),
    BadBoard(Fault),
}

impl CellReader {
    pub fn new(rules: ReadRules) -> CellReader {
        CellReader { reader: Reader::new(ReadRules { keep_going: false, ..rules }) }
    }

    /// Adds the cell's board to the block, which must not be full.
    pub fn push(&mut self, cell: &[u8], block: &mut Block) -> Result<(), CellFault> {
        let report = self.reader.read(cell, cell.len(), ChunkEnd::Last, &mut Stage(block));
        match (report.fatal, report.boards) {
            (Some(fault), _) => Err(CellFault(Box::new(Flaw::BadBoard(fault)))),
            (None, 1) => {
                block.commit();
                Ok(())
            }
            (None, count) => Err(CellFault(Box::new(Flaw::Count(count)))),
        }
    }
}

/// Puts a board in a block's vacancy, where it does not count yet.
struct Stage<'a>(&'a mut Block);

impl Sink for Stage<'_> {
    fn boards(&mut self, block: &Block) {
        let grid = block.grid(0);
        self.0.vacancy().copy_from_slice(grid.words);
        self.0.stage(*grid.info);
    }

    fn bad_board(&mut self) {}
}

impl CellFault {
    /// Rows count from 0, as boards do.
    pub fn into_error(self, input: &str, row: u64) -> Error {
        let place = format!("{input}: row {row}");
        match *self.0 {
            Flaw::Count(count) => Error::placed(format!("{place}: {count} boards, not one")),
            Flaw::BadBoard(fault) => fault.into_error(&place, 0),
        }
    }
}
