//! Boards side by side in rows of 512 bits, so that one loop over words serves every width.
//!
//! ```text
//! #####################    Neighbours share a wall. No shift or carry gets past a wall,
//! #..#.#...#..#.#..#..#    so what is done to a word is done to each board in it.
//! #....#.#.....##.....#
//! ```

use bytemuck::{Pod, Zeroable};

use super::marble;
use crate::board::{Grid, MAX_SIDE, low_bits};
use crate::engine::lines::transpose_squares;

pub(super) const WORDS: usize = 8;
pub(super) const COLUMNS: usize = 64 * WORDS;

/// A bit for each cell of a row of the strip. No board lies across two words.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line(pub [u64; WORDS]);

impl Line {
    /// Written word by word, and compiled to vectors.
    #[inline(always)]
    pub fn from_fn(word: impl Fn(usize) -> u64) -> Line {
        let mut line = Line::default();
        for at in 0..WORDS {
            line.0[at] = word(at);
        }
        line
    }
}

/// Every line of a strip. A marble is the number of a bit here.
pub(super) type FloorWords = [u64; 2 * MAX_SIDE * WORDS];

/// Where a board lies.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    /// Its cells within its word.
    pub columns: u64,
    /// Red and blue, and the hole as if it were a marble, on their rows.
    pub start: u32,
    pub hole: u16,
    /// In its block.
    pub place: u8,
}

impl Placed {
    #[inline(always)]
    pub fn word(&self) -> usize {
        usize::from(self.hole) / 64 % WORDS
    }
}

pub(super) struct Strip {
    /// The cells that a marble can rest on, by rows, and then by each word's columns.
    pub floor: Box<[[Line; MAX_SIDE]; 2]>,
    pub boards: Vec<Placed>,
    /// At the column of each board's hole: its place in the block.
    pub places: [u8; COLUMNS],
    /// The rows of the tallest board.
    pub height: usize,
    /// The next free column, which is the last board's right wall.
    word: usize,
    column: usize,
}

impl Strip {
    pub fn new() -> Strip {
        Strip {
            floor: Box::new([[Line::default(); _]; 2]),
            boards: Vec::new(),
            places: [0; _],
            height: 0,
            word: 0,
            column: 0,
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.floor[0][..self.height].fill(Line::default());
        self.boards.clear();
        (self.height, self.word, self.column) = (0, 0, 0);
    }

    /// Adds the board with this place in its block, and says whether there was room.
    #[inline(always)]
    pub fn add(&mut self, place: u8, grid: Grid<'_>) -> bool {
        if self.column + grid.cols() > 64 {
            (self.word, self.column) = (self.word + 1, 0);
        }
        let (word, column) = (self.word, self.column);
        if word >= WORDS {
            return false;
        }
        // A copy of the sizes stays in registers while the rows are stored.
        let grid = Grid { info: &{ *grid.info }, ..grid };
        let columns = low_bits(grid.cols());
        for (row, line) in self.floor[0][..grid.rows() - 1].iter_mut().enumerate().skip(1) {
            line.0[word % WORDS] |= (grid.wall_row(row) ^ columns) << column;
        }
        let (first_column, [red, blue, hole]) = (64 * word + column, grid.info.pieces);
        self.floor[0][usize::from(hole.row)].0[word] ^= 1 << (column + usize::from(hole.col));
        self.places[first_column + usize::from(hole.col)] = place;
        self.boards.push(Placed {
            columns: columns << column,
            start: marble::new(red, first_column) | marble::new(blue, first_column) << 16,
            hole: marble::new(hole, first_column) as u16,
            place,
        });
        self.height = self.height.max(grid.rows());
        self.column += grid.cols() - 1;
        true
    }

    #[inline(always)]
    pub fn floor_words(&self) -> &FloorWords {
        bytemuck::cast_slice(self.floor.as_flattened()).try_into().expect("as long as the array")
    }

    /// Works out the columns, once every board is in.
    #[inline(always)]
    pub fn finish(&mut self) {
        let [rows, cols] = &mut *self.floor;
        let cols: &mut [u64] = bytemuck::cast_slice_mut(cols);
        let side = transpose_squares::<WORDS>(bytemuck::cast_slice(rows), cols, self.height);
        // Each line now holds a column of every square, end to end.
        let (squares, rest) = cols.split_at_mut(side * WORDS);
        for (square, lines) in (1..).zip(rest.chunks_exact_mut(side * WORDS)) {
            for (word, all) in lines.iter_mut().zip(&*squares) {
                *word = all >> (square * side);
            }
        }
    }
}
