//! Reads one board from one string, such as a table's cell.

use super::bytes::ChunkEnd;
use super::fault::Fault;
use super::list::Printed;
use super::options::ReadRules;
use super::origin::{Offset, Origin};
use super::reader::Reader;
use super::strict::SingleBoard;
use crate::board::{Block, Board};
use crate::system::{Error, with_back_end};

/// Reads strings that hold exactly one board each, in any form that a file may have.
pub(crate) struct CellReader {
    reader: Reader,
    strict: Box<SingleBoard>,
    /// How many lines of text were skipped around the boards, since the count was last taken.
    pub(super) text_lines: u64,
}

impl CellReader {
    pub fn new(rules: ReadRules) -> CellReader {
        let reader = Reader::new(ReadRules { keep_going: false, ..rules });
        CellReader { reader, strict: SingleBoard::new(), text_lines: 0 }
    }

    /// Adds the cell's board to the block, which must not be full. That is
    /// faster if the cell lies well within `buffer`.
    pub fn push(
        &mut self,
        text: &[u8],
        buffer: &[u8],
        block: &mut Block,
    ) -> Result<(), Box<Fault>> {
        let offset = text.as_ptr().addr().wrapping_sub(buffer.as_ptr().addr());
        let padded = buffer.get(offset..).filter(|rest| rest.len() > text.len()).unwrap_or(text);
        let (rules, words) = (self.reader.rules, block.vacancy());
        let info =
            with_back_end!(rules.simd, |back_end| self.strict.pack(back_end, text, padded, words));
        let Some(info) = info.filter(|info| rules.only.is_none_or(|only| only == info.puzzle))
        else {
            return self.push_untidy(text, block);
        };
        block.stage(info);
        block.commit();
        Ok(())
    }

    fn push_untidy(&mut self, cell: &[u8], block: &mut Block) -> Result<(), Box<Fault>> {
        let rows = Printed::list(cell).and_then(|list| list.joined(b"/,"));
        let cell = rows.as_deref().unwrap_or(cell);
        let mut boards = Vec::<Board>::new();
        let report = self.reader.read(cell, cell.len(), ChunkEnd::Last, &mut boards);
        let cause = match (report.fatal, &boards[..]) {
            (Some(fault), _) => return Err(fault.into()),
            (None, [board]) => {
                self.text_lines += report.text_lines;
                block.push(board.grid());
                return Ok(());
            }
            (None, []) if report.text_lines == 0 => "the board's cell is empty".into(),
            (None, []) => "the cell has text, but no board".into(),
            (None, all) => format!("the cell has {} boards", all.len()),
        };
        let cause = cause + "\neach row needs exactly one board";
        Err(Fault::on_line(1, 1, cause, cell.trim_ascii()).into())
    }
}

impl Fault {
    /// Makes the error for a string in memory. Rows count from 0, as boards do.
    pub fn into_error(self, input: &str, row: u64) -> Error {
        let origin = Origin { is_binary: true, ..Origin::named(input) };
        origin.error(&Fault { row: Some(row), ..self }, Offset::default())
    }
}
