//! Reads one text in several ways that must agree, for the property tests and the fuzzers.

use super::forgiving::Forgiving;
use super::line_end::next_line;
use super::{CellReader, ChunkEnd, Offset, Origin, ReadRules, Reader, Sink};
use crate::board::{Block, Board};
use crate::system::Simd;

/// Everything that reading a text gives.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Reading {
    /// A bad board is `None`.
    pub boards: Vec<Option<Board>>,
    pub messages: Vec<String>,
    pub text_lines: u64,
    /// The guess of each good board.
    pub guesses: Vec<String>,
    pub notes: Vec<String>,
}

impl Sink for Reading {
    fn boards(&mut self, block: &Block, guesses: &[&[u8]]) {
        assert!(guesses.is_empty() || guesses.len() == block.len());
        self.guesses.extend(guesses.iter().map(|guess| guess.escape_ascii().to_string()));
        self.boards.extend(block.grids().map(|grid| Some(Board::from_grid(grid))));
    }

    fn bad_board(&mut self) {
        self.boards.push(None);
    }
}

/// Reads the whole text in one go: with the strict reader on this back end, or without it.
pub(crate) fn read_whole(text: &[u8], strict: Option<Simd>, keep_going: bool) -> Reading {
    let rules = ReadRules { simd: strict.unwrap_or(Simd::Off), only: None, keep_going };
    let mut reading = Reading::default();
    let report = match strict {
        Some(_) => Reader::new(rules).read(text, text.len(), ChunkEnd::Last, &mut reading),
        None => {
            let lines = std::iter::successors(Some((&b""[..], text)), |&(_, rest)| {
                let (raw, len) = next_line(rest);
                (len > 0).then(|| (raw, &rest[len..]))
            });
            Forgiving::read_all(lines.map(|(raw, _)| raw), rules, &mut reading)
        }
    };
    let error = |fault| Origin::named("<input>").error(fault, Offset::default()).to_string();
    reading.messages = report.faults.iter().chain(&report.fatal).map(error).collect();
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
            .push(cell, &buffer, &mut block);
        read.boards(&block, &[]);
        assert_eq!(
            (pushed.is_ok(), &read.boards),
            (!wanted.is_empty(), &wanted),
            "{}",
            simd.name()
        );
    }
}
