//! Takes what the readers find: boards go to a sink in blocks, and all else into a report.

use super::fault::Fault;
use super::options::ReadRules;
use crate::board::{Block, Board, Grid, Texts};
use crate::table::TextCells;

/// Takes the boards, in order.
pub(crate) trait Sink {
    /// Takes a block. `guesses` has one for each board, or is empty if the input has none.
    fn boards(&mut self, block: &Block, guesses: &[&[u8]]);
    /// Takes the place of a bad board. It is called only when the rules say to keep going.
    fn bad_board(&mut self) {}
}

impl Sink for Vec<Board> {
    fn boards(&mut self, block: &Block, _: &[&[u8]]) {
        self.extend(block.grids().map(Board::from_grid));
    }
}

/// What a chunk held beside its good boards.
#[derive(Default)]
pub(crate) struct ReadReport {
    /// How many boards there were, with the bad ones that were passed over.
    pub boards: u64,
    pub bad_boards: u64,
    /// The first faults that were passed over.
    pub faults: Vec<Fault>,
    /// The fault that ended the reading.
    pub fatal: Option<Fault>,
    /// In extracting, the first places that look like boards and are none, and how many there are.
    pub warnings: Vec<Fault>,
    pub warning_count: u64,
    /// In extracting, whether there was any text to search.
    pub searched_text: bool,
    /// How many rows of a table were skipped, since they have nothing in them.
    pub empty_rows: u64,
    /// Each kept column, with a cell for each of `boards`.
    pub kept: Vec<TextCells>,
    /// The table's own `index` column, with a cell for each of `boards`, if that was asked for.
    pub index: Option<TextCells>,
    /// How many lines of text were skipped, and the number of the first.
    pub text_lines: u64,
    pub first_text_line: Option<u64>,
    /// How many lines were read since the reader last had nothing open. It is `None` if the cut
    /// fell within a board: the same reader must then take the next chunk, and goes on counting.
    pub lines: Option<u64>,
}

impl ReadReport {
    /// This many faults are reported in full.
    pub const REPORTED: usize = 20;
}

pub struct Collector<'a> {
    pub rules: ReadRules,
    pub block: &'a mut Block,
    /// A guess for each of the block's boards, if the input has guesses.
    pub guesses: Texts,
    pub sink: &'a mut dyn Sink,
    pub report: ReadReport,
}

impl<'a> Collector<'a> {
    pub fn new(rules: ReadRules, block: &'a mut Block, sink: &'a mut dyn Sink) -> Collector<'a> {
        Collector { rules, block, guesses: Texts::default(), sink, report: ReadReport::default() }
    }

    pub fn finish(mut self) -> ReadReport {
        self.flush();
        self.report
    }

    /// Says whether a fault has ended the reading.
    pub fn is_over(&self) -> bool {
        self.report.fatal.is_some()
    }

    pub fn push(&mut self, grid: Grid<'_>) {
        self.block.push(grid);
        self.flush_if_full();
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
        self.report.faults.push(fault);
        self.report.faults.truncate(ReadReport::REPORTED);
    }

    pub fn warn(&mut self, fault: Fault) {
        self.report.warning_count += 1;
        self.report.warnings.push(fault);
        self.report.warnings.truncate(ReadReport::REPORTED);
    }

    /// Places a fault on the row that comes next, which is on this line.
    pub fn on_next_row(&self, fault: Fault, line: u64) -> Fault {
        Fault { row: Some(self.report.boards + self.block.len() as u64), line, ..fault }
    }

    /// Ends the reading with a fault on the next row, unless it has ended already.
    pub fn stop_at_row(&mut self, fault: Fault, line: u64) {
        let fault = self.on_next_row(fault, line);
        self.report.fatal.get_or_insert(fault);
    }

    /// Counts lines of text that were skipped, of which `first` is the first.
    pub fn text(&mut self, first: u64, lines: u64) {
        self.report.text_lines += lines;
        let earliest = self.report.first_text_line.get_or_insert(first);
        *earliest = first.min(*earliest);
    }

    /// Gives the sink a block that is full, and says whether it was.
    pub fn flush_if_full(&mut self) -> bool {
        self.block.is_full().then(|| self.flush()).is_some()
    }

    fn flush(&mut self) {
        if self.block.len() > 0 {
            self.report.boards += self.block.len() as u64;
            self.sink.boards(self.block, &self.guesses.iter().collect::<Vec<_>>());
            self.block.clear();
            self.guesses.clear();
        }
    }
}
