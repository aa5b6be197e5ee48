//! Reads one board from one string, such as a table's cell.

use super::bytes::ChunkEnd;
use super::collector::Sink;
use super::fault::Fault;
use super::list::Printed;
use super::options::ReadRules;
use super::origin::{Offset, Origin};
use super::reader::Reader;
use super::strict::{SingleBoard, SingleScratch};
use crate::board::Block;
use crate::system::error::Error;

/// Reads strings that hold exactly one board each, in any form that a file may have.
pub(crate) struct CellReader {
    reader: Reader,
    scratch: Box<SingleScratch>,
    /// How many lines of text were skipped around the boards, since the count was last taken.
    pub(super) text_lines: u64,
}

impl CellReader {
    pub fn new(rules: ReadRules) -> CellReader {
        let reader = Reader::new(ReadRules { keep_going: false, ..rules });
        CellReader { reader, scratch: SingleScratch::new(), text_lines: 0 }
    }

    /// Adds the cell's board to the block, which must not be full.
    #[inline]
    pub fn push(&mut self, cell: &[u8], block: &mut Block) -> Result<(), Box<Fault>> {
        self.push_from(cell, cell, block)
    }

    /// Adds a board as `push` does, but faster if the cell lies well within `buffer`.
    #[inline]
    pub(super) fn push_from(
        &mut self,
        text: &[u8],
        buffer: &[u8],
        block: &mut Block,
    ) -> Result<(), Box<Fault>> {
        let offset = text.as_ptr().addr().wrapping_sub(buffer.as_ptr().addr());
        let padded = buffer.get(offset..).filter(|rest| rest.len() > text.len()).unwrap_or(text);
        let CellReader { reader: Reader { rules, layouts, .. }, scratch, .. } = self;
        let words = block.vacancy();
        let info = rules.simd.run(SingleBoard { text, padded, layouts, scratch, words });
        match info.filter(|info| rules.only.is_none_or(|only| only == info.puzzle)) {
            Some(info) => block.stage(info),
            None => self.stage_untidy(text, block)?,
        }
        block.commit();
        Ok(())
    }

    fn stage_untidy(&mut self, cell: &[u8], block: &mut Block) -> Result<(), Box<Fault>> {
        let rows = Printed::list(cell).and_then(|list| list.joined(b"/,"));
        let cell = rows.as_deref().unwrap_or(cell);
        let report = self.reader.read(cell, cell.len(), ChunkEnd::Last, &mut Stage(block));
        let cause = match (report.fatal, report.boards) {
            (Some(fault), _) => return Err(fault.into()),
            (None, 1) => {
                self.text_lines += report.text_lines;
                return Ok(());
            }
            (None, 0) if report.text_lines == 0 => "the board's cell is empty".into(),
            (None, 0) => "the cell has text, but no board".into(),
            (None, count) => format!("the cell has {count} boards"),
        };
        let cause = cause + "\neach row needs exactly one board";
        Err(Fault::on_line(1, 1, cause, cell.trim_ascii()).into())
    }
}

/// Puts a board in a block's next free place, where it does not count yet.
struct Stage<'a>(&'a mut Block);

impl Sink for Stage<'_> {
    fn boards(&mut self, block: &Block, _: &[&[u8]]) {
        let grid = block.grid(0);
        self.0.vacancy().copy_from_slice(grid.words);
        self.0.stage(*grid.info);
    }
}

impl Fault {
    /// Makes the error for a string in memory. Rows count from 0, as boards do.
    pub fn into_error(self, input: &str, row: u64) -> Error {
        let origin = Origin { is_binary: true, ..Origin::named(input) };
        origin.error(&Fault { row: Some(row), ..self }, Offset::default())
    }
}
