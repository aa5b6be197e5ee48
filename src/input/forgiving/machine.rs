//! Decides which lines belong to one board.
//!
//! Each line either *continues* the open board, or closes it and is read as if it were the first
//! line of a file. That is what lets chunks be read apart: a cut is good if the line after it does
//! not continue what the chunk before left open.
//!
//! ```text
//!        a line that      a line that     the last row       a pause
//!        may be text      is no text
//!   Idle ---------> Tentative ------> Open ------> Complete --------> Answered
//!                                      |              |                  |
//!                                      +--------------+---> Bad <--------+
//!                                         a fault, or one row too many
//! ```

use super::ascii::{count, is_cell, is_quote, is_separator};
use super::line::{GAP_IN_ROW, Line, LineKind, NumberedLine};
use super::partial::{EXTRA_ROW, PartialBoard};
use crate::board::{Block, MAX_SIDE};
use crate::input::collector::{Collector, ReadReport, Sink};
use crate::input::fault::{Fault, HIDDEN_ROWS};
use crate::input::line_end::MAX_LINE;
use crate::input::options::ReadRules;
use crate::system::text::shown_characters;

const HEADER_SIZE: &str = "the header's size is out of range\na board has 1 to 64 cells a side";
const LATE_ROW: &str = "one row too many, for a board that was answered when the input paused\n\
    disregard that board's answer, and fix its header";
const PICTURES: &str = "the rows on this line make no board\n\
    if these are pictures side by side, put each below the one before";
const CELLS: &str =
    "cells are `#` and `.`, with `R`, `B` and `O` for marbles, or two `o` for coins";

#[derive(Default)]
pub(in crate::input) struct Forgiving {
    open: OpenBoard,
    board: PartialBoard,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Idle,
    /// The lines so far are text, unless a row joins them. They may be a header with a remark,
    /// text that could pass for a row, or full-width cells with no piece.
    Tentative,
    /// More rows must or may come.
    Open,
    /// The board has all its rows, and is good unless one more touches it.
    Complete,
    /// The board is complete, and its answer is out already.
    Answered,
    /// The board's fault is reported, and the rest of its lines are skipped.
    Bad,
}

/// What the lines of the open board have shown so far.
#[derive(Default)]
struct OpenBoard {
    state: State,
    /// The first fault. It is reported once the lines are sure to be a board.
    fault: Option<Fault>,
    /// How many lines there are, and how many of them are rows, good or bad.
    lines: u64,
    rows: usize,
    /// The width of a row, and another that a first line of text may have as a row, or 0.
    cols: usize,
    edge_cols: usize,
    /// Its only line looks like a whole board, so more such boards may follow.
    is_one_line: bool,
    /// Some line has full-width cells.
    is_wide: bool,
    /// A blank line has come since the header.
    has_gap: bool,
    /// Its rows are behind comment marks or in quotes.
    is_hidden: bool,
    /// Its first row looks like the top walls of boards side by side. Each line below could pass
    /// for a board of one line, but belongs to this bad board.
    is_pictures: bool,
}

impl Forgiving {
    pub fn is_idle(&self) -> bool {
        self.open.state == State::Idle
    }

    /// Forgets the open board.
    pub fn reset(&mut self) {
        self.open = OpenBoard::default();
    }

    fn lacks_rows(&self) -> bool {
        !self.open.is_one_line && self.board.size.is_some_and(|(rows, _)| self.open.rows < rows)
    }

    fn fits(&self, width: usize) -> bool {
        width > 0 && (width == self.open.cols || width == self.open.edge_cols)
    }

    /// Says whether the line belongs to the open board.
    pub fn continues(&self, line: &Line) -> bool {
        let OpenBoard { state, rows, is_wide, .. } = self.open;
        let fits = self.fits(line.width);
        let is_complete = matches!(state, State::Complete | State::Answered);
        match line.kind {
            _ if state == State::Idle => false,
            _ if line.is_zeros && fits => state == State::Open || self.lacks_rows(),
            LineKind::Header { .. } => false,
            LineKind::Blank => rows == 0 || line.is_empty_row && self.lacks_rows(),
            _ if line.is_wide_rule() => match self.board.size {
                None if is_wide => true,
                Some(_) if state == State::Open => true,
                _ => fits && (is_wide || !is_complete),
            },
            _ if state == State::Tentative && rows > 0 => {
                line.kind == LineKind::Row && (fits || is_wide && line.ascii.is_wide)
            }
            LineKind::Row => true,
            LineKind::Rows if is_complete => false,
            LineKind::Rows => {
                let is_row_with_gap = state == State::Open && fits && !self.open.is_one_line;
                let is_picture = self.open.is_pictures && !line.has_slash();
                rows == 0 || !line.is_whole_board() || is_row_with_gap || is_picture
            }
            LineKind::Text if is_fence(line) => rows == 0,
            LineKind::Text if is_complete => line.clues.is_damaged && !line.clues.holds_board,
            LineKind::Text => rows == 0 && state != State::Tentative || self.is_row(line),
        }
    }

    /// Says whether a line of text stands in the place of one of the open board's rows.
    fn is_row(&self, line: &Line) -> bool {
        let Line { clues, width, .. } = line;
        // Under `5x5 cases`, a rule or a title may be five characters wide by chance.
        let is_rule = line.text().iter().all(|byte| b"-= ".contains(byte));
        let is_title = self.open.has_gap && line.text().contains(&b' ');
        let is_chance = self.open.state == State::Tentative && (is_rule || is_title);
        self.lacks_rows() && self.fits(*width) && !is_chance
            || self.fits(clues.row_width)
            || self.fits(clues.edge_width)
            || clues.holds_row && (!clues.holds_board || self.open.is_pictures)
            || clues.has_cells && self.open.is_hidden
    }

    pub fn feed(&mut self, next: NumberedLine<'_>, collector: &mut Collector<'_>) {
        let line = next.line;
        let continues = self.continues(line);
        // Among boards of one line each, a row with both coins is the next board.
        let is_next_board = continues && self.open.is_one_line && line.is_whole_board();
        if !continues || is_next_board {
            self.close(collector);
        }
        // A stray NUL in a row spoils only that board.
        let is_in_board = continues && self.open.state != State::Tentative;
        if !collector.is_over() && (!is_in_board || next.raw.len() > MAX_LINE) {
            collector.report.fatal = Fault::unreadable(next.number, next.raw);
        }
        let may_be_row = line.clues.holds_row || line.clues.row_width > 0;
        match line.kind {
            _ if collector.is_over() => {}
            LineKind::Blank => self.open.has_gap = true,
            LineKind::Text
                if is_fence(line) || !continues && !may_be_row && line.clues.edge_width == 0 =>
            {
                collector.text(next.number, 1);
            }
            _ => self.take(next, collector),
        }
        // It takes no more rows, or a board with too many coins could pass for two good ones.
        if is_next_board && self.open.state == State::Open {
            self.open.state = State::Complete;
        }
    }

    /// Adds a line to the open board, or begins a board with it.
    fn take(&mut self, next: NumberedLine<'_>, collector: &mut Collector<'_>) {
        let line = next.line;
        let is_first = self.is_idle();
        if is_first {
            self.begin(next);
        }
        let is_sure = match line.kind {
            _ if line.is_zeros => !is_first,
            LineKind::Header { has_remark, .. } => !has_remark,
            _ if line.is_wide_rule() => self.board.size.is_some(),
            LineKind::Text if is_first || self.open.has_gap => line.clues.holds_row,
            _ => true,
        };
        let is_row = match line.kind {
            LineKind::Header { .. } if is_first => line.is_whole_board(),
            LineKind::Text if !is_first => self.is_row(line) || line.clues.holds_row,
            _ => true,
        };
        let open = &mut self.open;
        if is_sure && open.state == State::Tentative {
            open.state = State::Open;
        }
        if open.rows == 0 && line.rows.len() != 1 && !line.has_slash() {
            let has_wall = line.text().windows(3).any(|cells| cells == b"###");
            open.is_pictures = has_wall && !line.is_whole_board() && line.pieces() != 1;
        }
        open.is_one_line = is_first && line.is_whole_board();
        open.is_wide |= line.ascii.is_wide;
        open.lines += 1;
        open.rows += usize::from(is_row);
        match open.state {
            State::Bad => return,
            State::Answered => {
                open.state = State::Bad;
                return collector.late_fault(next.fault(0, LATE_ROW));
            }
            State::Complete => open.fault = Some(next.fault(0, EXTRA_ROW)),
            _ if open.fault.is_some() => {}
            _ if is_row => self.open.fault = self.add_rows(next).err(),
            // Other text under a header leaves its board with no rows.
            _ if !is_first => open.fault = self.board.finish(None).err(),
            _ => {}
        }
        if let Some(fault) = self.open.fault.take_if(|_| self.open.state != State::Tentative) {
            self.open.state = State::Bad;
            collector.bad_board(fault);
        }
    }

    fn begin(&mut self, first: NumberedLine<'_>) {
        let line = first.line;
        self.board.start(first);
        self.open = OpenBoard { state: State::Tentative, cols: line.width, ..OpenBoard::default() };
        match line.kind {
            LineKind::Header { rows, cols, .. } => {
                self.board.size = Some((rows, cols));
                self.open.cols = cols;
                if rows.min(cols) == 0 || rows.max(cols) > MAX_SIDE {
                    self.open.fault = Some(first.fault(0, HEADER_SIZE));
                }
            }
            LineKind::Text => {
                self.open.cols = line.clues.row_width;
                self.open.edge_cols = line.clues.edge_width;
            }
            _ => {}
        }
    }

    fn add_rows(&mut self, next: NumberedLine<'_>) -> Result<(), Fault> {
        let line = next.line;
        match (line.kind, line.flaw) {
            (_, Some((at, cause))) => return Err(next.fault(at, cause)),
            (LineKind::Text, _) if !line.is_zeros => return Err(self.fault_in_text(next)),
            (LineKind::Rows, _) if self.open.rows > 1 => {
                return Err(next.fault(line.rows[0].end, GAP_IN_ROW));
            }
            (LineKind::Rows, _) if self.open.is_pictures => return Err(next.fault(0, PICTURES)),
            _ => {}
        }
        for row in &line.rows {
            self.board.add_row(next, row.clone())?;
        }
        if line.kind == LineKind::Rows || self.open.is_one_line && line.kind != LineKind::Row {
            // A fault in a board of one line is found now, so that rows below it join that board.
            self.board.finish(None)?;
        } else if self.board.size.is_none() || self.lacks_rows() {
            return Ok(());
        }
        if self.open.state == State::Open {
            self.open.state = State::Complete;
        }
        Ok(())
    }

    /// Text in the place of a row is a row with an unknown cell, or else a row among other things.
    fn fault_in_text(&mut self, next: NumberedLine<'_>) -> Fault {
        let Line { clues, width, .. } = next.line;
        let text = next.line.text();
        let is_one_word = *width < text.len() || count(text, is_separator) == 0;
        let is_like_row =
            !clues.holds_row && clues.edge_width == 0 || self.open.lines > 1 && self.fits(*width);
        if count(text, is_quote) > 0 || !(clues.is_damaged || is_one_word && is_like_row) {
            self.open.is_hidden = true;
            return next.fault(0, HIDDEN_ROWS);
        }
        let is_unknown = |&byte: &u8| !is_cell(byte) && !is_separator(byte) && byte != b'/';
        let fault = next.fault(text.iter().position(is_unknown).unwrap_or(0), "");
        let cell = shown_characters(next.raw).nth(fault.column as usize - 1).unwrap_or_default();
        Fault { cause: format!("unknown cell `{cell}`\n{CELLS}"), ..fault }
    }

    /// Reads these lines as a whole file. They are numbered from 0.
    pub fn read_all<'a>(
        &mut self,
        lines: impl Iterator<Item = &'a [u8]>,
        rules: ReadRules,
        sink: &mut dyn Sink,
    ) -> ReadReport {
        let mut block = Block::new();
        let mut collector = Collector::new(rules, &mut block, sink);
        for (number, raw) in (0..).zip(lines) {
            self.feed(NumberedLine { number, raw, line: &Line::of(raw) }, &mut collector);
        }
        self.close(&mut collector);
        collector.finish()
    }

    /// Ends the open board.
    pub fn close(&mut self, collector: &mut Collector<'_>) {
        match self.open.state {
            _ if collector.is_over() => {}
            State::Tentative => collector.text(self.board.first_line_number(), self.open.lines),
            State::Open | State::Complete => _ = self.answer(collector),
            State::Idle | State::Answered | State::Bad => {}
        }
        self.reset();
    }

    /// Gives up waiting for the line after a board that has all its rows.
    pub fn answer_early(&mut self, collector: &mut Collector<'_>) {
        if self.open.state == State::Complete {
            self.open.state = self.answer(collector);
        }
    }

    fn answer(&mut self, collector: &mut Collector<'_>) -> State {
        match self.board.finish(collector.rules.only) {
            Ok(board) => {
                collector.block.push_unpacked(board);
                collector.flush_if_full();
                State::Answered
            }
            Err(fault) => {
                collector.bad_board(fault);
                State::Bad
            }
        }
    }
}

/// Says whether the line opens or closes a block of code in Markdown, and has nothing else in it.
fn is_fence(line: &Line) -> bool {
    matches!(line.text().first_chunk(), Some(b"```" | b"~~~")) && !line.clues.holds_row
}
