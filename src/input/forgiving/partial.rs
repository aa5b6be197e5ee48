//! Builds a board row by row, and remembers where each row came from.

use std::fmt::Display;
use std::ops::Range;

use super::ascii::is_separator;
use super::line::{Line, LineKind, NumberedLine};
use crate::board::{Cell, MAX_SIDE, Puzzle, UnpackedBoard};
use crate::input::fault::{Fault, other_puzzle};
use crate::system::counted;

const HEADER_SIZE: &str = "the header's size is out of range\na board has 1 to 64 cells a side";
const TOO_WIDE: &str = "a row of more than 64 cells\na board has 1 to 64 cells a side";
const TOO_TALL: &str = "a board of more than 64 rows\n\
    if these are several boards, put a header or a blank line before each";
pub const EXTRA_ROW: &str = "one row too many\n\
    fix the header, or put a header or a blank line before a new board";
const PIECES: &str = "marbles needs one each of `R`, `B` and `O`; coins needs two `o`";

/// The board that the forgiving reader is putting together.
pub struct PartialBoard {
    /// The rows and columns that the header gave.
    size: Option<(usize, usize)>,
    unpacked: UnpackedBoard,
    /// The cells of the red marbles, of the blue ones, and of the holes or coins.
    pieces: [Vec<Cell>; 3],
    /// The board's first line, and then the line of each row. Messages show them.
    sources: Vec<Source>,
    text: Vec<u8>,
}

/// A line that is kept for messages.
struct Source {
    number: u64,
    /// Where the line is in the board's `text`.
    bytes: Range<usize>,
    /// Where the row begins in the normalised line.
    start: usize,
}

impl Default for PartialBoard {
    fn default() -> PartialBoard {
        let unpacked = UnpackedBoard::new(Puzzle::Coins, 0, 0);
        let pieces = Default::default();
        PartialBoard { size: None, unpacked, pieces, sources: Vec::new(), text: Vec::new() }
    }
}

impl PartialBoard {
    /// Begins a new board at this line, which adds no row yet. Fails if its size is out of range.
    pub fn start(&mut self, first: NumberedLine) -> Result<(), Fault> {
        self.size = None;
        self.unpacked.rows = 0;
        self.pieces.iter_mut().for_each(Vec::clear);
        self.sources.clear();
        self.text.clear();
        self.keep(first, 0);
        match first.line.kind {
            LineKind::Header { rows: rows @ 1..=MAX_SIDE, cols: cols @ 1..=MAX_SIDE, .. } => {
                self.size = Some((rows, cols))
            }
            LineKind::Header { .. } => return Err(first.fault(0, HEADER_SIZE)),
            _ => {}
        }
        Ok(())
    }

    pub fn first_line_number(&self) -> u64 {
        self.sources[0].number
    }

    fn keep(&mut self, NumberedLine { number, raw, .. }: NumberedLine, start: usize) {
        let offset = self.text.len();
        self.text.extend_from_slice(&raw[..raw.len().min(Fault::EXCERPT)]);
        self.sources.push(Source { number, bytes: offset..self.text.len(), start });
    }

    /// Makes a fault at this cell, or at the board's first line if there is none.
    fn fault(&self, cell: Option<Cell>, cause: impl Display) -> Fault {
        let (source, col) = cell.map_or((0, 0), |cell| (cell.row + 1, cell.col));
        let Source { number, bytes, start } = &self.sources[usize::from(source)];
        let raw = &self.text[bytes.clone()];
        let line = &Line::of(raw);
        let mut cells = (*start..line.text().len()).filter(|&at| !is_separator(line.text()[at]));
        NumberedLine { number: *number, raw, line }.fault(cells.nth(col.into()).unwrap_or(0), cause)
    }

    /// Adds the row that lies in this part of the line.
    pub fn add_row(&mut self, next: NumberedLine, span: Range<usize>) -> Result<(), Fault> {
        let text = next.line.text();
        let row = self.unpacked.rows;
        let cells = || span.clone().filter(|&at| !is_separator(text[at]));
        let fault = |col, cause: &str| Err(next.fault(cells().nth(col).unwrap_or(span.end), cause));
        let found = cells().count();
        // With no header, the first row gives the width.
        let first_width = if row == 0 { found } else { self.unpacked.cols };
        let (rows, cols) = self.size.unwrap_or((MAX_SIDE, first_width));
        if row == rows {
            return fault(0, if self.size.is_some() { EXTRA_ROW } else { TOO_TALL });
        } else if found != cols {
            let wanted = match self.size {
                Some(_) if row == 0 && found == rows => {
                    format!(
                        "the header says {cols}\n\
                         rows and columns look swapped: write `{cols} {rows}`"
                    )
                }
                Some(_) => format!("the header says {cols}"),
                None => format!(
                    "the first row has {cols}\n\
                     if a new board starts here, put a blank line before it"
                ),
            };
            return fault(
                cols,
                &format!("this row has {}, but {wanted}", counted(found as u64, "cell")),
            );
        } else if found > MAX_SIDE {
            return fault(MAX_SIDE, TOO_WIDE);
        }

        let mut walls = 0;
        for (col, cell) in cells().map(|at| text[at]).enumerate() {
            walls |= u64::from(cell == b'#') << col;
            match cell {
                ..=b'.' => {}
                b'R' | b'r' => self.pieces[0].push(Cell::at(row, col)),
                b'B' | b'b' => self.pieces[1].push(Cell::at(row, col)),
                _ => self.pieces[2].push(Cell::at(row, col)),
            }
        }
        self.unpacked.walls[row] = walls;
        self.unpacked.rows = row + 1;
        self.unpacked.cols = found;
        self.keep(next, span.start);
        Ok(())
    }

    /// Checks what only the whole board can show.
    pub fn finish(&mut self, only: Option<Puzzle>) -> Result<&UnpackedBoard, Fault> {
        let found = self.unpacked.rows;
        if let Some((rows, _)) = self.size.filter(|size| size.0 > found) {
            let rows = counted(rows as u64, "row");
            let fix = "add the missing rows, or fix the header; a blank line or text ends a board";
            let cause = format!("the header says {rows}, but the board has {found}\n{fix}");
            return Err(self.fault(None, cause));
        }
        (self.unpacked.puzzle, self.unpacked.pieces) = self.puzzle_and_pieces()?;
        if let Some(gap) = self.unpacked.border_gap() {
            return Err(
                self.fault(Some(gap), "a gap in the border\na marbles board has `#` all around")
            );
        }
        if only.is_some_and(|only| only != self.unpacked.puzzle) {
            return Err(self.fault(None, other_puzzle(self.unpacked.puzzle)));
        }
        Ok(&self.unpacked)
    }

    /// A board with a marble is a marbles board, and any other is a coins board.
    fn puzzle_and_pieces(&self) -> Result<(Puzzle, [Cell; 3]), Fault> {
        let fault = |cell, cause: &str| self.fault(cell, format!("{cause}\n{PIECES}"));
        let one = |cells: &[Cell], name| match *cells {
            [] => Err(fault(None, &format!("this board has no {name}"))),
            [only] => Ok(only),
            [_, second, ..] => Err(fault(Some(second), &format!("a second {name}"))),
        };
        match self.pieces.each_ref().map(Vec::as_slice) {
            [[], [], &[first, second]] => Ok((Puzzle::Coins, [first, second, Cell::default()])),
            [[], [], &[_, _, third, ..]] => Err(fault(Some(third), "a third coin")),
            [[], [], _] => Err(fault(None, "a coin is missing from this board")),
            [reds, blues, holes] => {
                let red = one(reds, "red marble")?;
                Ok((Puzzle::Marbles, [red, one(blues, "blue marble")?, one(holes, "hole")?]))
            }
        }
    }
}
