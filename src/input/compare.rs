//! Reads one text in several ways that must agree, for the property tests and the fuzzers.

use super::{CellReader, ChunkEnd, ReadRules, Reader, Sink};
use crate::board::{Block, Board};
use crate::system::simd::Simd;

/// All that a reading comes to.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Reading {
    /// `None` for a bad board.
    pub boards: Vec<Option<Board>>,
    pub messages: Vec<String>,
    pub text_lines: u64,
    /// Those of the good boards.
    pub guesses: Vec<String>,
    pub notes: Vec<String>,
}

impl Sink for Reading {
    fn boards(&mut self, block: &Block, _: &[&[u8]]) {
        self.boards.extend(block.grids().map(|grid| Some(Board::from_grid(grid))));
    }

    fn bad_board(&mut self) {
        self.boards.push(None);
    }
}

/// Reads the whole text in one go: with the strict reader on this back end, or without it.
pub(crate) fn read_whole(text: &[u8], strict: Option<Simd>, keep_going: bool) -> Reading {
    let mut reader =
        Reader::new(ReadRules { simd: strict.unwrap_or(Simd::OFF), only: None, keep_going });
    reader.forgiving_only = strict.is_none();
    let mut reading = Reading::default();
    let report = reader.read(text, text.len(), ChunkEnd::Last, &mut reading);
    let faults = report.faults.into_iter().chain(report.fatal);
    reading.messages =
        faults.map(|fault| fault.into_error("<input>", Default::default()).to_string()).collect();
    Reading { text_lines: report.text_lines, ..reading }
}

/// Panics if the strict reader changes anything about how the text is read.
pub(crate) fn assert_readers_agree(text: &[u8]) {
    for keep_going in [false, true] {
        let forgiving = read_whole(text, None, keep_going);
        for simd in Simd::available() {
            assert_eq!(read_whole(text, Some(simd), keep_going), forgiving, "{}", simd.name());
        }
    }
}

/// Panics unless a cell gives the board that a file of the same text would, if that is just one.
pub(crate) fn assert_cell_agrees(cell: &[u8]) {
    let file = read_whole(cell, None, false);
    let wanted =
        if file.boards.len() == 1 && file.messages.is_empty() { file.boards } else { vec![] };
    // What follows a cell in memory must not matter.
    let buffer = [cell, &b"/#.o\n".repeat(30)].concat();
    let cells = [cell, &buffer[..cell.len()]];
    for (simd, cell) in Simd::available().flat_map(|simd| cells.map(|it| (simd, it))) {
        let mut block = Block::new();
        let mut read = Reading::default();
        let pushed = CellReader::new(ReadRules { simd, ..ReadRules::default() })
            .push_from(cell, &buffer, &mut block);
        read.boards(&block, &[]);
        assert_eq!(
            (pushed.is_ok(), &read.boards),
            (!wanted.is_empty(), &wanted),
            "{}",
            simd.name()
        );
    }
}
