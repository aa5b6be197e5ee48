//! The forgiving reader takes a line at a time, in any accepted form. It alone finds faults.
//!
//! `ascii` normalises a line, `line` classes it, and `text` says whether text could hold a row.
//! `open_board` decides which lines belong together, and `partial` builds a board from their rows.

pub mod ascii;
pub mod line;
mod open_board;
mod partial;
pub mod text;

use super::collector::{Collector, ReadReport, Sink};
use super::fault::Fault;
use super::line_end::MAX_LINE;
use super::options::ReadRules;
use crate::board::Block;
use line::{GAP_IN_ROW, Line, LineKind::*, NumberedLine};
use open_board::{OpenBoard, State::*};
use partial::{EXTRA_ROW, PartialBoard};

const LATE_ROW: &str = "one row too many, for a board that was answered when the input paused\n\
    disregard that board's answer, and fix its header";
const PICTURES: &str = "the rows on this line make no board\n\
    if these are pictures side by side, put each below the one before";

#[derive(Default)]
pub struct Forgiving {
    pub open: OpenBoard,
    board: PartialBoard,
    /// The open board's first fault. It is reported once the lines are sure to be a board.
    fault: Option<Fault>,
}

impl Forgiving {
    pub fn is_idle(&self) -> bool {
        self.open.state == Idle
    }

    /// Reads these lines as a whole file. They are numbered from 0.
    pub fn read_all<'a>(
        lines: impl Iterator<Item = &'a [u8]>,
        rules: ReadRules,
        sink: &mut dyn Sink,
    ) -> ReadReport {
        let mut reader = Forgiving::default();
        let mut block = Block::new();
        let mut collector = Collector::new(rules, &mut block, sink);
        for (number, raw) in (0..).zip(lines) {
            reader.feed(NumberedLine { number, raw, line: &Line::of(raw) }, &mut collector);
        }
        reader.close(&mut collector);
        collector.finish()
    }

    pub fn feed(&mut self, next: NumberedLine, collector: &mut Collector) {
        let line = next.line;
        let continues = self.open.continues(line);
        // Among boards of one line each, a row with both coins is the next board.
        let is_next_board = continues && self.open.is_one_line && line.is_whole_board();
        if !continues || is_next_board {
            self.close(collector);
        }
        // A stray NUL in a row spoils only that board.
        let is_in_board = continues && self.open.state != Tentative && next.raw.len() <= MAX_LINE;
        if !collector.is_over() && !is_in_board {
            collector.report.fatal = Fault::unreadable(next.number, next.raw);
        }
        let may_be_row = continues || line.clues.holds_row || line.clues.row_widths != [0; 2];
        match line.kind {
            _ if collector.is_over() => {}
            Blank => self.open.has_gap = continues,
            Text if line.clues.is_fence || !may_be_row => collector.text(next.number, 1),
            _ => self.take(next, collector),
        }
        // It takes no more rows, or a board with too many coins could pass for two good ones.
        if is_next_board && self.open.state == Open {
            self.open.state = Complete;
        }
    }

    /// Adds a line to the open board, or begins a board with it.
    fn take(&mut self, next: NumberedLine, collector: &mut Collector) {
        if self.is_idle() {
            self.fault = self.board.start(next).err();
        }
        let has_row = self.open.add(next.line);
        match self.open.state {
            Answered => {
                self.open.state = Bad;
                collector.late_fault(next.fault(0, LATE_ROW));
            }
            Complete => self.fault = Some(next.fault(0, EXTRA_ROW)),
            state if state == Bad || self.fault.is_some() => {}
            _ if has_row => self.fault = self.add_rows(next).err(),
            // Other text under a header leaves its board with no rows.
            _ if next.line.kind == Text => self.fault = self.board.finish(None).err(),
            _ => {}
        }
        if let Some(fault) = self.fault.take_if(|_| self.open.state != Tentative) {
            self.open.state = Bad;
            collector.bad_board(fault);
        }
    }

    fn add_rows(&mut self, next: NumberedLine) -> Result<(), Fault> {
        let Forgiving { open, board, .. } = self;
        let line = next.line;
        match (line.kind, line.flaw) {
            (_, Some((at, cause))) => return Err(next.fault(at, cause)),
            (Text, _) if !line.is_zeros => return Err(next.fault_in_text()),
            (Rows, _) if open.rows > 1 => return Err(next.fault(line.rows[0].end, GAP_IN_ROW)),
            (Rows, _) if open.is_pictures => return Err(next.fault(0, PICTURES)),
            _ => line.rows.iter().try_for_each(|row| board.add_row(next, row.clone()))?,
        }
        let has_all_rows = line.kind == Rows || open.is_one_line && line.kind != Row;
        if has_all_rows {
            // Its fault is found now, so that rows below it join this bad board.
            board.finish(None)?;
        }
        if open.state == Open && (has_all_rows || open.rows == open.header_rows) {
            open.state = Complete;
        }
        Ok(())
    }

    /// Ends the open board. After a fault that ended the reading, it is only forgotten.
    pub fn close(&mut self, collector: &mut Collector) {
        match self.open.state {
            _ if collector.is_over() => {}
            Tentative => collector.text(self.board.first_line_number(), self.open.lines),
            Open | Complete => self.answer(collector),
            Idle | Answered | Bad => {}
        }
        self.open = OpenBoard::default();
    }

    /// Gives up waiting for the line after a board that has all its rows.
    pub fn answer_early(&mut self, collector: &mut Collector) {
        if self.open.state == Complete {
            self.answer(collector);
        }
    }

    fn answer(&mut self, collector: &mut Collector) {
        let outcome = self.board.finish(collector.rules.only);
        self.open.state = if outcome.is_ok() { Answered } else { Bad };
        match outcome {
            Ok(board) => collector.block.push_unpacked(board),
            Err(fault) => collector.bad_board(fault),
        }
        collector.flush_if_full();
    }
}
