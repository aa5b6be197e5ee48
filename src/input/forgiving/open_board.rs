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

use super::line::{Line, LineKind::*};
use State::*;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum State {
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
pub struct OpenBoard {
    pub state: State,
    /// How many lines there are, and how many of them are rows, good or bad.
    pub lines: u64,
    pub rows: usize,
    /// How many lines of rows its header announces, or 0.
    pub header_rows: usize,
    /// The widths that a row may have. Only a first line of text gives two.
    widths: [usize; 2],
    /// Its only line looks like a whole board, so more such boards may follow.
    pub is_one_line: bool,
    /// Some line has full-width cells.
    is_wide: bool,
    /// A blank line has come since the header.
    pub has_gap: bool,
    /// Its first row looks like the top walls of boards side by side. Each line below could pass
    /// for a board of one line, but belongs to this bad board.
    pub is_pictures: bool,
}

impl OpenBoard {
    fn fits(&self, width: usize) -> bool {
        width > 0 && self.widths.contains(&width)
    }

    /// Says whether the line belongs to this board.
    pub fn continues(&self, line: &Line) -> bool {
        let OpenBoard { state, rows, header_rows, is_wide, .. } = *self;
        let fits = self.fits(line.width);
        let is_complete = matches!(state, Complete | Answered);
        match line.kind {
            _ if state == Idle => false,
            _ if line.is_zeros && fits => state == Open || rows < header_rows,
            Header { .. } => false,
            Blank => rows == 0 || line.is_empty_row && rows < header_rows,
            _ if line.is_wide_rule() && header_rows == 0 => is_wide || fits && !is_complete,
            _ if line.is_wide_rule() => state == Open || fits && (is_wide || !is_complete),
            _ if state == Tentative && rows > 0 => {
                line.kind == Row && (fits || is_wide && line.ascii.is_wide)
            }
            Row => true,
            Rows | Text if is_complete => line.clues.is_damaged && !line.is_whole_board(),
            Rows if line.is_whole_board() && rows > 0 => {
                // It may still be one row with a blank in the place of a cell.
                state == Open && fits && !self.is_one_line || self.is_pictures && !line.has_slash()
            }
            Rows => true,
            Text if line.clues.is_fence => rows == 0,
            Text => rows == 0 && state != Tentative || self.has_place_for(line),
        }
    }

    /// Says whether a line of text stands in the place of one of the rows.
    fn has_place_for(&self, line: &Line) -> bool {
        let clues = line.clues;
        // Under `5x5 cases`, a rule or a title may be five characters wide by chance.
        let is_rule = line.text().iter().all(|byte| b"-= ".contains(byte));
        let is_title = self.has_gap && line.text().contains(&b' ');
        let is_chance = self.state == Tentative && (is_rule || is_title);
        self.rows < self.header_rows && self.fits(line.width) && !is_chance
            || clues.row_widths.iter().any(|&width| self.fits(width))
            || clues.holds_row && (!clues.holds_board || self.is_pictures)
            || clues.has_cells && self.state == Bad
    }

    /// Counts a line that begins or continues the board, and says whether it has a row.
    pub fn add(&mut self, line: &Line) -> bool {
        let is_first = self.state == Idle;
        self.is_one_line = is_first && line.is_whole_board();
        let (is_sure, has_row) = match line.kind {
            Header { rows, cols, has_remark } if is_first => {
                self.header_rows = if self.is_one_line { 0 } else { rows };
                self.widths = [cols, 0];
                (!has_remark, self.is_one_line)
            }
            Text if is_first => {
                self.widths = line.clues.row_widths;
                (line.clues.holds_row, true)
            }
            Text if !line.is_zeros => {
                let holds_row = line.clues.holds_row;
                (holds_row || !self.has_gap, holds_row || self.has_place_for(line))
            }
            _ if is_first => {
                self.widths = [line.width, 0];
                (true, true)
            }
            _ => (true, true),
        };
        if matches!(self.state, Idle | Tentative) {
            let may_be_rule = line.is_wide_rule() && self.header_rows == 0;
            self.state = if is_sure && !may_be_rule { Open } else { Tentative };
        }
        if self.rows == 0 && line.rows.len() != 1 && !line.has_slash() {
            let has_wall = line.text().windows(3).any(|cells| cells == b"###");
            self.is_pictures = has_wall && !line.is_whole_board() && line.pieces() != 1;
        }
        self.is_wide |= line.ascii.is_wide;
        self.lines += 1;
        self.rows += usize::from(has_row);
        has_row
    }
}
