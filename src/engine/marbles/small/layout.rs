//! Each board's interior as bitboards, and as the tables that a byte shuffle can read.
//!
//! ```text
//! 0  1  2 ..  7    Rows sit 8 bits apart even on a narrow board,
//! 8  9 10 .. 15    so one fixed shift moves every cell a row.
//! ```
//! The loops over boards are plain arithmetic on arrays, which the compiler turns into vectors.

use super::tilt::NOWHERE;
use super::{PerBoard, ShuffleTable};
use crate::board::{Block, Grid};

pub(super) const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
pub(super) const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

#[derive(bytemuck::Zeroable)]
pub(super) struct Layouts {
    /// Each board as the reader packed it: two words of walls, their stride, and a byte
    /// for each piece's row and column and for the board's.
    walls: [PerBoard<u64>; 2],
    strides: PerBoard<u64>,
    infos: PerBoard<u64>,
    pub holes: PerBoard<u64>,
    /// The cells that a marble can rest on: no wall, and not the hole.
    pub floors: PerBoard<u64>,
    /// Floor cells whose neighbour to the right is floor, and those whose neighbour below is.
    pub links: [PerBoard<u64>; 2],
    /// A byte for each row, then for each column. Bit `i` is set if nothing rolls between
    /// offsets `i` and `i + 1`; bit 7 is clear.
    pub cuts: PerBoard<ShuffleTable>,
    /// A byte for each line again: the marble that would arrive in the hole along it.
    pub drops: PerBoard<ShuffleTable>,
    /// Two states: red and blue about to roll along their rows, and along their columns.
    pub starts: PerBoard<u64>,
}

impl Layouts {
    #[inline(always)]
    pub fn add(&mut self, board: usize, grid: Grid<'_>) {
        self.walls[0][board] = grid.words[0];
        self.walls[1][board] = grid.words[1];
        self.strides[board] = grid.info.stride.into();
        self.infos[board] = grid.info.word();
    }

    /// The row and column within the border of red, blue or the hole: piece 0, 1 or 2.
    #[inline(always)]
    pub fn piece(&self, board: usize, piece: u32) -> (u64, u64) {
        let inner = (self.infos[board] - FIRST_COLUMN) >> (16 * piece);
        (inner & 7, inner >> 8 & 7)
    }

    /// The number of a piece's bit.
    #[inline(always)]
    pub fn bit(&self, board: usize, piece: u32) -> u64 {
        let (row, col) = self.piece(board, piece);
        8 * row + col
    }

    /// Says whether a marble on one of the hole's lines is past the hole.
    #[inline(always)]
    pub fn is_past_hole(&self, board: usize, marble: u8) -> bool {
        let drops: &[u8; 16] = bytemuck::cast_ref(&self.drops[board]);
        marble >> 4 > drops[usize::from(marble % 16)] % 8
    }

    #[inline(always)]
    pub fn finish(&mut self, count: usize) {
        let boards = 0..count.min(Block::CAPACITY);
        for board in boards.clone() {
            self.place_pieces(board);
        }
        for board in boards.clone() {
            self.find_floor(board);
        }
        for board in boards {
            let across = self.links[0][board];
            let down = transpose(self.links[1][board]);
            self.cuts[board] = [!across & !LAST_COLUMN, !down & !LAST_COLUMN];
        }
    }

    /// Makes marbles of all three pieces at once, in 16 bits each.
    #[inline(always)]
    fn place_pieces(&mut self, board: usize) {
        const EACH: u64 = 0x0001_0001_0001;
        let inner = self.infos[board] - FIRST_COLUMN;
        let (rows, cols) = (inner & (7 * EACH), inner >> 8 & (7 * EACH));
        let in_row = cols << 4 | rows;
        let in_column = rows << 4 | (8 * EACH) | cols;
        let pair = |marbles: u64| marbles & 0xFF | marbles >> 8 & 0xFF00;
        self.starts[board] = pair(in_row) | pair(in_column) << 16;

        let row = rows >> 32;
        let col = cols >> 32;
        let nowhere = u64::from(NOWHERE);
        let only =
            |marble: u64, line: u64| (nowhere * FIRST_COLUMN) ^ (marble ^ nowhere) << (8 * line);
        self.drops[board] = [only(in_column >> 32, row), only(in_row >> 32, col)];
        self.holes[board] = 1 << (8 * row + col);
    }

    #[inline(always)]
    fn find_floor(&mut self, board: usize) {
        let (rows, cols) = (self.infos[board] >> 48 & 0xFF, self.infos[board] >> 56);
        let interior = (FIRST_COLUMN << (cols - 2)).wrapping_sub(FIRST_COLUMN) >> (8 * (10 - rows));
        let low = self.walls[0][board];
        let high = self.walls[1][board];
        let stride = self.strides[board];
        let fifth_row = 5 * stride + 1;
        let upper = four_rows(low >> (stride + 1), stride);
        let lower = four_rows(low >> fifth_row | high << (64 - fifth_row), stride);
        let floor = interior & !(upper | lower << 32 | self.holes[board]);
        self.floors[board] = floor;
        self.links[0][board] = floor & floor >> 1 & !LAST_COLUMN;
        self.links[1][board] = floor & floor >> 8;
    }
}

/// Eight bits from each of four rows that lie `stride` bits apart.
#[inline(always)]
fn four_rows(bits: u64, stride: u64) -> u64 {
    let row = |row: u64| (bits >> (row * stride) & 0xFF) << (8 * row);
    row(0) | row(1) | row(2) | row(3)
}

#[inline(always)]
pub(super) fn transpose(cells: u64) -> u64 {
    let swap = |cells: u64, shift: u32, mask: u64| {
        let differ = (cells ^ cells >> shift) & mask;
        cells ^ differ ^ differ << shift
    };
    let cells = swap(cells, 7, 0x00AA_00AA_00AA_00AA);
    let cells = swap(cells, 14, 0x0000_CCCC_0000_CCCC);
    swap(cells, 28, 0x0000_0000_F0F0_F0F0)
}
