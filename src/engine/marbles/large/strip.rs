//! Boards side by side in rows of 512 bits, so that one loop over words serves every width.
//!
//! ```text
//! #####################    Neighbours share a wall. No shift or carry gets past a wall,
//! #..#.#...#..#.#..#..#    so what is done to a word is done to each board in it.
//! #....#.#.....##.....#
//! ```

use bytemuck::{Pod, Zeroable};

use super::address::Address;
use crate::board::{Cell, Grid, MAX_SIDE, low_bits};
use crate::engine::lines::{Extent, Pair, transpose_squares};

pub(super) const WORDS: usize = 8;

/// A bit for each cell of a row of the strip. No board lies across two words.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub [u64; WORDS]);

impl Row {
    /// Written word by word, and compiled to vectors.
    #[inline(always)]
    pub fn from_fn(word: impl Fn(usize) -> u64) -> Row {
        let mut row = Row::default();
        for at in 0..WORDS {
            row.0[at] = word(at);
        }
        row
    }
}

/// A bit for each [`Address`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::engine::marbles) struct Addresses(pub(super) [[Row; MAX_SIDE]; 2]);

impl Addresses {
    /// The word that holds this bit.
    #[inline(always)]
    pub fn line(&self, address: Address) -> u64 {
        bytemuck::cast_slice(self.0.as_flattened())[address.word()]
    }

    #[inline(always)]
    pub fn contains(&self, address: Address) -> bool {
        self.line(address) >> address.offset() & 1 == 1
    }
}

/// A board in the strip. Its pieces are on their rows.
#[derive(Clone, Copy)]
pub(super) struct PlacedBoard {
    pub start: Pair,
    pub hole: Address,
    /// The strip's column that holds its first.
    pub first_column: usize,
    /// Its cells within its word.
    pub columns: u64,
    /// In its block.
    pub place: u8,
}

pub(super) struct Strip {
    /// The cells that a marble can rest on: no wall, and not the hole.
    pub floor: [Row; MAX_SIDE],
    /// All other cells, by rows and by columns.
    pub obstacles: Addresses,
    pub boards: Vec<PlacedBoard>,
    /// The rows of the tallest board, and the columns of the widest.
    pub height: usize,
    pub widest: usize,
    /// Where the next board goes: on the last one's right wall.
    word: usize,
    column: usize,
}

impl Strip {
    pub fn new() -> Strip {
        Strip {
            floor: Zeroable::zeroed(),
            obstacles: Zeroable::zeroed(),
            boards: Vec::new(),
            height: 0,
            widest: 0,
            word: 0,
            column: 0,
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.floor[..self.height].fill(Row::default());
        self.boards.clear();
        self.height = 0;
        self.widest = 0;
        self.word = 0;
        self.column = 0;
    }

    /// Adds the board with this place in its block, and says whether there was room.
    #[inline(always)]
    pub fn add(&mut self, place: u8, grid: Grid<'_>) -> bool {
        if self.column + grid.cols() > 64 {
            self.word += 1;
            self.column = 0;
        }
        let Strip { word, column, .. } = *self;
        if word >= WORDS {
            return false;
        }
        // A copy of the sizes stays in registers while the rows are stored.
        let grid = Grid { info: &{ *grid.info }, ..grid };
        let columns = low_bits(grid.cols());
        for (row, floor) in self.floor[..grid.rows() - 1].iter_mut().enumerate().skip(1) {
            floor.0[word] |= (grid.wall_row(row) ^ columns) << column;
        }
        let [red, blue, hole] = grid.info.pieces;
        self.floor[usize::from(hole.row)].0[word] ^= 1 << (column + usize::from(hole.col));

        let first_column = 64 * word + column;
        let address = |cell: Cell| Address::new(cell, first_column);
        let start = Pair::new(address(red).0, address(blue).0);
        self.boards.push(PlacedBoard {
            start,
            hole: address(hole),
            first_column,
            columns: columns << column,
            place,
        });
        self.height = self.height.max(grid.rows());
        self.widest = self.widest.max(grid.cols());
        self.column += grid.cols() - 1;
        true
    }

    /// Works out the obstacles, once every board is in.
    #[inline(always)]
    pub fn finish(&mut self) {
        let [rows, columns] = &mut self.obstacles.0;
        for (obstacles, floor) in rows.iter_mut().zip(&self.floor[..self.height]) {
            *obstacles = Row::from_fn(|at| !floor.0[at]);
        }
        let columns: &mut [u64] = bytemuck::cast_slice_mut(columns);
        let side = transpose_squares::<WORDS>(bytemuck::cast_slice(rows), columns, self.height);
        // Each of the first lines now holds a column of every square, end to end. The later
        // squares' columns move down to lines of their own.
        let (first, rest) = columns.split_at_mut(side * WORDS);
        for (square, lines) in (1..).zip(rest.chunks_exact_mut(side * WORDS)) {
            for (word, all) in lines.iter_mut().zip(&*first) {
                *word = all >> (square * side);
            }
        }
    }

    /// The run of floor that a marble is in.
    #[inline(always)]
    pub fn extent(&self, marble: Address) -> Extent<u32> {
        Extent::around(marble.0, self.obstacles.line(marble))
    }
}
