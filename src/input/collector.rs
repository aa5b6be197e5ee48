//! Where the readers put what they find.

use super::fault::{Fault, TableRow};
use super::options::ReadRules;
use crate::board::{Block, Texts};
use crate::table::TextCells;

/// Takes the boards, in order.
pub(crate) trait Sink {
    /// Takes a block. `guesses` has one for each board, or is empty if the input has none.
    fn boards(&mut self, block: &Block, guesses: &[&[u8]]);
    /// Called only when the rules say to keep going.
    fn bad_board(&mut self);
}

/// What a chunk held beside its good boards.
#[derive(Default)]
pub(crate) struct ReadReport {
    /// Good boards and bad ones that were passed over.
    pub boards: u64,
    pub bad_boards: u64,
    /// The first of the places that get a note, and how many there are. In extracting, they look
    /// like boards and are none.
    pub warnings: Vec<Fault>,
    pub warning_count: u64,
    /// A table's rows that are no rows, since they have nothing in them.
    pub empty_rows: u64,
    /// Each kept column, with a cell for each of `boards`.
    pub kept: Vec<TextCells>,
    /// The table's own `index` column, with a cell for each of `boards`, if that was asked for.
    pub index: Option<TextCells>,
    /// In extracting, whether there was any text to search.
    pub searched_text: bool,
    /// The first of the faults that were passed over.
    pub faults: Vec<Fault>,
    /// The fault that ended the reading.
    pub fatal: Option<Fault>,
    pub text_lines: u64,
    pub first_text_line: Option<u64>,
    /// The lines since the reader last had nothing open. `None` if the cut fell within a board:
    /// the same reader must then take the next chunk, and goes on counting.
    pub lines: Option<u64>,
}

impl ReadReport {
    /// How many faults are told in full.
    pub const REPORTED: usize = 20;
}

/// Gathers boards into blocks for a sink, and all else into a report.
pub(super) struct Collector<'a> {
    pub rules: ReadRules,
    pub block: &'a mut Block,
    pub sink: &'a mut dyn Sink,
    pub report: ReadReport,
    /// Those of the block's boards, if the input has any.
    pub guesses: Option<&'a mut Texts>,
}

impl<'a> Collector<'a> {
    pub fn new(rules: ReadRules, block: &'a mut Block, sink: &'a mut dyn Sink) -> Collector<'a> {
        Collector { rules, block, sink, report: ReadReport::default(), guesses: None }
    }

    pub fn finish(mut self) -> ReadReport {
        self.flush();
        self.report
    }

    /// Says whether a fault has ended the reading.
    pub fn is_over(&self) -> bool {
        self.report.fatal.is_some()
    }

    pub fn bad_board(&mut self, fault: Fault) {
        self.late_fault(fault);
        if self.rules.keep_going {
            self.flush();
            self.sink.bad_board();
            self.report.boards += 1;
        }
    }

    /// Reports a fault in a board that has its place in the output already.
    pub fn late_fault(&mut self, fault: Fault) {
        if !self.rules.keep_going {
            return self.report.fatal = Some(fault);
        }
        self.report.bad_boards += 1;
        if self.report.faults.len() < ReadReport::REPORTED {
            self.report.faults.push(fault);
        }
    }

    /// Places a fault on the row that comes next, which begins on `line` if the input has lines.
    pub fn on_next_row(&self, fault: Fault, line: Option<u64>) -> Fault {
        let index = self.report.boards + self.block.len() as u64;
        Fault { row: Some(TableRow { index, line }), ..fault }
    }

    pub fn warn(&mut self, fault: Fault) {
        self.report.warning_count += 1;
        if self.report.warnings.len() < ReadReport::REPORTED {
            self.report.warnings.push(fault);
        }
    }

    /// Counts lines of text that were skipped, of which `first` is the first.
    pub fn text(&mut self, first: u64, lines: u64) {
        self.report.text_lines += lines;
        let earliest = self.report.first_text_line.get_or_insert(first);
        *earliest = first.min(*earliest);
    }

    pub fn flush_if_full(&mut self) -> bool {
        let is_full = self.block.is_full();
        if is_full {
            self.flush();
        }
        is_full
    }

    pub fn flush(&mut self) {
        if self.block.len() > 0 {
            self.report.boards += self.block.len() as u64;
            let guesses = self.guesses.iter().flat_map(|texts| texts.iter());
            self.sink.boards(self.block, &guesses.collect::<Vec<_>>());
            if let Some(guesses) = &mut self.guesses {
                guesses.clear();
            }
            self.block.clear();
        }
    }
}
