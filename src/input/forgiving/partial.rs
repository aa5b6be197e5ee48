//! The board that the forgiving reader is putting together, and where each part of it came from.

use std::ops::Range;

use super::ascii::is_separator;
use super::line::Line;
use crate::board::{Cell, MAX_SIDE, Puzzle, UnpackedBoard};
use crate::input::fault::{Cause, Fault, Piece};

/// A cause, on one of the lines that the board has kept.
#[derive(Clone, Copy)]
pub(super) struct Problem {
    line: usize,
    column: u32,
    pub cause: Cause,
}

pub(super) struct PartialBoard {
    /// The rows and columns that the header gave.
    pub size: Option<(usize, usize)>,
    /// The header has no remark, so rows must follow it.
    pub has_bare_header: bool,
    /// Some line has full-width cells.
    pub is_wide: bool,
    /// Its first line is all of it, or would be were it good. More such boards may follow.
    pub is_one_line: bool,
    unpacked: UnpackedBoard,
    /// The first few `R`, `B`, and `O` or `o`.
    letters: [Vec<Cell>; 3],
    /// For messages: the board's lines, and each cell's line and column.
    text: Vec<u8>,
    lines: Vec<KeptLine>,
    row_lines: [usize; MAX_SIDE],
    columns: Box<[[u32; MAX_SIDE]; MAX_SIDE]>,
}

struct KeptLine {
    number: u64,
    text: Range<usize>,
    first_column: u32,
}

impl PartialBoard {
    pub fn new() -> PartialBoard {
        PartialBoard {
            size: None,
            has_bare_header: false,
            is_wide: false,
            is_one_line: false,
            unpacked: UnpackedBoard::new(Puzzle::Coins, 0, 0),
            letters: Default::default(),
            text: Vec::new(),
            lines: Vec::new(),
            row_lines: [0; _],
            columns: Box::new([[0; _]; _]),
        }
    }

    pub fn restart(&mut self) {
        self.size = None;
        self.unpacked.rows = 0;
        self.unpacked.cols = 0;
        self.letters.iter_mut().for_each(Vec::clear);
        self.has_bare_header = false;
        self.is_wide = false;
        self.text.clear();
        self.lines.clear();
    }

    pub fn rows(&self) -> usize {
        self.unpacked.rows
    }

    /// The width that rows must have, or 0 before that is known.
    pub fn cols(&self) -> usize {
        self.size.map_or(self.unpacked.cols, |size| size.1)
    }

    pub fn rows_missing(&self) -> usize {
        self.size.map_or(0, |size| size.0 - self.rows())
    }

    pub fn first_line_number(&self) -> u64 {
        self.lines[0].number
    }

    pub fn keep_line(&mut self, number: u64, raw: &[u8], line: &Line) {
        self.is_wide |= line.ascii.is_wide;
        self.is_one_line = self.lines.is_empty() && line.is_whole_board();
        let start = self.text.len();
        self.text.extend_from_slice(&raw[..raw.len().min(Fault::EXCERPT)]);
        let first_column = line.ascii.column(0);
        self.lines.push(KeptLine { number, text: start..self.text.len(), first_column });
    }

    pub fn on_first_line(&self, cause: Cause) -> Problem {
        Problem { line: 0, column: self.lines[0].first_column, cause }
    }

    pub fn on_last_line(&self, column: u32, cause: Cause) -> Problem {
        Problem { line: self.lines.len() - 1, column, cause }
    }

    fn on_cell(&self, cell: Cell, cause: Cause) -> Problem {
        let row = usize::from(cell.row);
        let col = usize::from(cell.col);
        Problem { line: self.row_lines[row], column: self.columns[row][col], cause }
    }

    pub fn fault(&self, Problem { line, column, cause }: Problem) -> Fault {
        let KeptLine { number, text, .. } = &self.lines[line];
        Fault::on_line(*number, column, cause, &self.text[text.clone()])
    }

    /// Adds the rows of the line that was kept last.
    pub fn add_rows(&mut self, line: &Line) -> Result<(), Problem> {
        if let Some((at, cause)) = line.flaw {
            return Err(self.on_last_line(line.ascii.column(at), cause));
        }
        line.rows.iter().try_for_each(|row| self.add_row(line, row.clone()))
    }

    fn add_row(&mut self, line: &Line, span: Range<usize>) -> Result<(), Problem> {
        let text = line.ascii.text();
        let row = self.rows();
        let wanted = self.cols();
        let cells = || span.clone().filter(|&at| !is_separator(text[at]));
        let at_cell = |col: usize, cause| {
            Err(self.on_last_line(line.ascii.column(cells().nth(col).unwrap_or(span.end)), cause))
        };
        let found = cells().count();
        match self.size {
            Some((rows, _)) if row == rows => {
                return at_cell(0, Cause::TooManyRows { wanted: rows });
            }
            None if row == MAX_SIDE => return at_cell(0, Cause::TooTall),
            None if row == 0 && found > MAX_SIDE => return at_cell(MAX_SIDE, Cause::TooWide),
            None if row == 0 => {}
            size if found != wanted => {
                let swapped = row == 0 && size.is_some_and(|size| size.0 == found);
                let cause = Cause::RowWidth { found, wanted, by_header: size.is_some(), swapped };
                return at_cell(wanted, cause);
            }
            _ => {}
        }

        let mut walls = 0;
        for (col, at) in cells().enumerate() {
            self.columns[row][col] = line.ascii.column(at);
            walls |= u64::from(text[at] == b'#') << col;
            if text[at] > b'.' {
                let letter = match text[at] {
                    b'R' | b'r' => 0,
                    b'B' | b'b' => 1,
                    _ => 2,
                };
                if self.letters[letter].len() < 3 {
                    self.letters[letter].push(Cell::at(row, col));
                }
            }
        }
        self.unpacked.walls[row] = walls;
        self.row_lines[row] = self.lines.len() - 1;
        self.unpacked.rows = row + 1;
        self.unpacked.cols = found;
        Ok(())
    }

    fn is_walled(&self) -> bool {
        let frame = UnpackedBoard::new(Puzzle::Marbles, self.rows(), self.unpacked.cols);
        (0..self.rows()).all(|row| frame.walls[row] & !self.unpacked.walls[row] == 0)
    }

    /// Checks what only the whole board can show.
    pub fn finish(&mut self, only: Option<Puzzle>) -> Result<&UnpackedBoard, Problem> {
        if let Some((wanted, _)) = self.size.filter(|_| self.rows_missing() > 0) {
            return Err(self.on_first_line(Cause::TooFewRows { found: self.rows(), wanted }));
        }
        let [reds, blues, holes_or_coins] = &self.letters;
        if reds.is_empty() && blues.is_empty() && holes_or_coins.len() == 1 && self.is_walled() {
            return Err(self.on_first_line(Cause::MarblesMissing));
        }
        let exactly = |cells: &[Cell], count: usize, piece| match cells.get(count) {
            Some(&surplus) => Err(self.on_cell(surplus, Cause::Surplus(piece))),
            None if cells.len() < count => Err(self.on_first_line(Cause::Missing(piece))),
            None => Ok(cells[0]),
        };
        (self.unpacked.puzzle, self.unpacked.pieces) = if reds.is_empty() && blues.is_empty() {
            (
                Puzzle::Coins,
                [exactly(holes_or_coins, 2, Piece::Coin)?, holes_or_coins[1], Cell::default()],
            )
        } else {
            let red = exactly(reds, 1, Piece::Red)?;
            (
                Puzzle::Marbles,
                [red, exactly(blues, 1, Piece::Blue)?, exactly(holes_or_coins, 1, Piece::Hole)?],
            )
        };
        if let Some(gap) = self.unpacked.border_gap() {
            return Err(self.on_cell(gap, Cause::BorderGap));
        }
        if only.is_some_and(|only| only != self.unpacked.puzzle) {
            return Err(self.on_first_line(Cause::OtherPuzzle(self.unpacked.puzzle)));
        }
        Ok(&self.unpacked)
    }
}
