//! A board while it is being made or changed, and the text that it becomes.

use super::{BoardInfo, Cell, MAX_SIDE, Puzzle, low_bits};

/// A board with each row of walls in a word of its own. It is valid only once its maker says so.
#[derive(Clone, Debug)]
pub(crate) struct UnpackedBoard {
    pub puzzle: Puzzle,
    pub rows: usize,
    pub cols: usize,
    /// In the order of [`Puzzle::pieces`].
    pub pieces: [Cell; 3],
    pub walls: [u64; MAX_SIDE],
}

/// The text of every eight cells.
static EIGHT_CELLS: [[u8; 8]; 256] = {
    let mut table = [[b'.'; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        if (at / 8) >> (at % 8) & 1 == 1 {
            table[at / 8][at % 8] = b'#';
        }
        at += 1;
    }
    table
};

impl UnpackedBoard {
    /// A board with its border, if the puzzle has one, and no other wall.
    pub fn new(puzzle: Puzzle, rows: usize, cols: usize) -> UnpackedBoard {
        let mut unpacked = UnpackedBoard {
            puzzle,
            rows,
            cols,
            pieces: [Cell::default(); 3],
            walls: [0; MAX_SIDE],
        };
        for row in 0..rows {
            unpacked.walls[row] = unpacked.border_row(row);
        }
        unpacked
    }

    /// The walls that this row must have.
    #[inline]
    pub fn border_row(&self, row: usize) -> u64 {
        match self.puzzle {
            Puzzle::Coins => 0,
            Puzzle::Marbles if row == 0 || row == self.rows - 1 => low_bits(self.cols),
            Puzzle::Marbles => 1 | 1 << (self.cols - 1),
        }
    }

    /// The first cell that must be a wall and is not.
    pub fn border_gap(&self) -> Option<Cell> {
        (0..self.rows).find_map(|row| {
            let gaps = self.border_row(row) & !self.walls[row];
            (gaps != 0).then(|| Cell::at(row, gaps.trailing_zeros() as usize))
        })
    }

    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.walls[usize::from(cell.row)] >> cell.col & 1 == 1
    }

    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) {
        let row = &mut self.walls[usize::from(cell.row)];
        *row = *row & !(1 << cell.col) | u64::from(wall) << cell.col;
    }

    /// Coins go in reading order, so that equal boards have equal infos.
    pub fn info(&self) -> BoardInfo {
        let [a, b, _] = self.pieces;
        let pieces = match self.puzzle {
            Puzzle::Marbles => self.pieces,
            Puzzle::Coins => [a.min(b), a.max(b), Cell::default()],
        };
        let (rows, cols) = (self.rows as u8, self.cols as u8);
        BoardInfo { pieces, rows, cols, stride: cols + 1, puzzle: self.puzzle }
    }

    /// Lays the walls out as [`Grid`](super::Grid) reads them, filling `info().words()` words.
    pub fn pack(&self, words: &mut [u64]) {
        let (mut pending, mut bits, mut filled) = (0u128, 0, 0);
        for &row in &self.walls[..self.rows] {
            pending |= (u128::from(row) | 1 << self.cols) << bits;
            bits += self.cols + 1;
            while bits >= 64 {
                words[filled] = pending as u64;
                (pending, bits, filled) = (pending >> 64, bits - 64, filled + 1);
            }
        }
        if bits > 0 {
            words[filled] = pending as u64;
        }
    }

    /// Appends the clean form.
    #[inline]
    pub fn write_clean(&self, out: &mut Vec<u8>) {
        for (side, after) in [(self.rows as u8, b' '), (self.cols as u8, b'\n')] {
            if side >= 10 {
                out.push(b'0' + side / 10);
            }
            out.extend_from_slice(&[b'0' + side % 10, after]);
        }
        self.write_rows(b'\n', out);
    }

    /// Appends the rows, each followed by `row_end`.
    #[inline]
    pub fn write_rows(&self, row_end: u8, out: &mut Vec<u8>) {
        let (start, stride) = (out.len(), self.cols + 1);
        // Cells go out sixteen at a time. The next row covers the excess, and the last is cut.
        out.resize(start + self.rows * stride + 16, 0);
        let text = &mut out[start..];
        for (row, &walls) in self.walls[..self.rows].iter().enumerate() {
            let mut col = 0;
            while col < self.cols {
                let cells = &mut text[row * stride + col..][..16];
                cells[..8].copy_from_slice(&EIGHT_CELLS[usize::from((walls >> col) as u8)]);
                cells[8..].copy_from_slice(&EIGHT_CELLS[usize::from((walls >> col >> 8) as u8)]);
                col += 16;
            }
            text[row * stride + self.cols] = row_end;
        }
        for (cell, &letter) in self.pieces.iter().zip(self.puzzle.pieces()) {
            text[usize::from(cell.row) * stride + usize::from(cell.col)] = letter;
        }
        out.truncate(start + self.rows * stride);
    }
}
