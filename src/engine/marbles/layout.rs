//! Each board's interior as bitboards, and as the tables that a byte shuffle can read.
//!
//! ```text
//! 0  1  2 ..  7    Rows sit 8 bits apart even on a narrow board,
//! 8  9 10 .. 15    so one fixed shift moves every cell a row.
//! ```
//! The loops over boards are plain arithmetic on arrays, which the compiler turns into vectors.

use super::PerBoard;
use super::tilt::Marble;
use crate::board::{Block, Grid, low_bits};

pub(super) const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
pub(super) const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

pub(super) struct Layouts {
    /// The two words of walls as the reader packed them, and the bits from row to row there.
    packed: [PerBoard<u64>; 2],
    strides: PerBoard<u64>,
    interiors: PerBoard<u64>,
    pub holes: PerBoard<u64>,
    /// The cells that a marble can rest on: no wall, and not the hole.
    pub floors: PerBoard<u64>,
    /// Floor cells whose neighbour to the right is floor, and those whose neighbour below is.
    pub links: [PerBoard<u64>; 2],
    /// A byte for each row, then for each column. Bit `i` is set if nothing rolls between
    /// offsets `i` and `i + 1`; bit 7 is clear.
    pub cuts: PerBoard<[[u8; 8]; 2]>,
    /// A byte for each line again: the marble that would arrive in the hole along it.
    pub drops: PerBoard<[u8; 16]>,
}

impl Layouts {
    pub fn new() -> Layouts {
        let zeros = [0; Block::CAPACITY];
        Layouts {
            packed: [zeros; 2],
            strides: zeros,
            interiors: zeros,
            holes: zeros,
            floors: zeros,
            links: [zeros; 2],
            cuts: [[[0; 8]; 2]; Block::CAPACITY],
            drops: [[0; 16]; Block::CAPACITY],
        }
    }

    #[inline(always)]
    pub fn add(&mut self, board: u8, grid: Grid<'_>) {
        let (board, hole) = (usize::from(board), grid.head.pieces[2]);
        (self.packed[0][board], self.packed[1][board]) = (grid.words[0], grid.words[1]);
        self.strides[board] = grid.head.stride.into();
        let columns = FIRST_COLUMN * low_bits(grid.cols() - 2);
        self.interiors[board] = columns >> (8 * (10 - grid.rows()));
        self.holes[board] = 1 << (8 * hole.row + hole.col - 9);

        let [in_row, in_column] = Marble::both_ways(hole);
        self.drops[board] = [Marble::NOWHERE; 16];
        self.drops[board][usize::from(in_row % 16)] = in_column;
        self.drops[board][usize::from(in_column % 16)] = in_row;
    }

    #[inline(always)]
    pub fn finish(&mut self, count: usize) {
        for board in 0..count.min(Block::CAPACITY) {
            let (low, high, stride) =
                (self.packed[0][board], self.packed[1][board], self.strides[board]);
            let fifth_row = 5 * stride + 1;
            let upper = four_rows(low >> (stride + 1), stride);
            let lower = four_rows(low >> fifth_row | high << (64 - fifth_row), stride);
            let floor = self.interiors[board] & !(upper | lower << 32 | self.holes[board]);
            let (across, down) = (floor & floor >> 1 & !LAST_COLUMN, floor & floor >> 8);
            (self.floors[board], self.links[0][board], self.links[1][board]) =
                (floor, across, down);
        }
        for board in 0..count.min(Block::CAPACITY) {
            let (across, down) = (self.links[0][board], transpose(self.links[1][board]));
            self.cuts[board][0] = (!across & !LAST_COLUMN).to_le_bytes();
            self.cuts[board][1] = (!down & !LAST_COLUMN).to_le_bytes();
        }
    }
}

/// Eight bits from each of four rows that lie `stride` bits apart.
#[inline(always)]
fn four_rows(bits: u64, stride: u64) -> u64 {
    let row = |row: u64| (bits >> (row * stride) & 0xFF) << (8 * row);
    row(0) | row(1) | row(2) | row(3)
}

#[inline(always)]
fn transpose(cells: u64) -> u64 {
    let swap = |cells: u64, shift: u32, mask: u64| {
        let differ = (cells ^ cells >> shift) & mask;
        cells ^ differ ^ differ << shift
    };
    let cells = swap(cells, 7, 0x00AA_00AA_00AA_00AA);
    let cells = swap(cells, 14, 0x0000_CCCC_0000_CCCC);
    swap(cells, 28, 0x0000_0000_F0F0_F0F0)
}
