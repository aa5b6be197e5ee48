//! A board while it is being made or changed.

use super::{BoardInfo, Cell, MAX_SIDE, Puzzle, low_bits};

/// A board with each row of walls in a word of its own. Nothing here checks that it is valid.
#[derive(Clone, Debug)]
pub(crate) struct UnpackedBoard {
    pub puzzle: Puzzle,
    pub rows: usize,
    pub cols: usize,
    /// The pieces' cells, in the order of [`Puzzle::pieces`].
    pub pieces: [Cell; 3],
    pub walls: [u64; MAX_SIDE],
}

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

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.walls[usize::from(cell.row)] >> cell.col & 1 == 1
    }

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
        BoardInfo { pieces, ..BoardInfo::blank(self.puzzle, self.rows as u8, self.cols as u8) }
    }

    /// Lays the walls out as [`Grid`](super::Grid) reads them, filling `info().words()` words.
    pub fn pack(&self, words: &mut [u64]) {
        let mut pending = 0u128;
        let mut bits = 0;
        let mut filled = 0;
        for &row in &self.walls[..self.rows] {
            pending |= (u128::from(row) | 1 << self.cols) << bits;
            bits += self.cols + 1;
            while bits >= 64 {
                words[filled] = pending as u64;
                pending >>= 64;
                bits -= 64;
                filled += 1;
            }
        }
        if bits > 0 {
            words[filled] = pending as u64;
        }
    }
}
