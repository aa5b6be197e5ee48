//! The borrowed view of a packed board.

use super::{Cell, Position, Puzzle, UnpackedBoard, from_word, to_word};

/// Gives a word with its lowest `count` bits set, or all of them from 64 on.
#[inline(always)]
pub(crate) const fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// Lists the positions of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Holds everything about a board except its walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct BoardInfo {
    /// The pieces' cells, in the order of [`Puzzle::pieces`].
    pub pieces: [Cell; 3],
    pub rows: u8,
    pub cols: u8,
    /// The bits from one row of walls to the next: the columns, and a line end of up to two bytes.
    /// Arrays of cells, and coins from a packed file, have no line end.
    pub stride: u8,
    pub puzzle: Puzzle,
}

impl BoardInfo {
    /// Makes an info with one bit for each line end, and the pieces not yet placed.
    #[inline(always)]
    pub fn blank(puzzle: Puzzle, rows: u8, cols: u8) -> BoardInfo {
        BoardInfo { pieces: [Cell::default(); 3], rows, cols, stride: cols + 1, puzzle }
    }

    #[inline(always)]
    pub fn words(&self) -> usize {
        (usize::from(self.rows) * usize::from(self.stride)).div_ceil(64)
    }

    /// Packs the size, the stride and the puzzle, which together say where each cell's bit is.
    #[inline(always)]
    pub fn shape(&self) -> u32 {
        u32::from_le_bytes([self.rows, self.cols, self.stride, self.puzzle as u8])
    }

    /// Counts the infos at the start that have the shape of the first.
    #[inline(always)]
    pub fn alike(infos: &[BoardInfo]) -> usize {
        infos.iter().take_while(|info| info.shape() == infos[0].shape()).count()
    }

    /// Packs the row and the column of each piece in turn, and then the size, from the lowest byte
    /// up.
    #[inline(always)]
    pub fn word(&self) -> u64 {
        let [a, b, c] = self.pieces;
        u64::from_le_bytes([a.row, a.col, b.row, b.col, c.row, c.col, self.rows, self.cols])
    }

    /// Makes each info this one, but for its [`word`](BoardInfo::word). The compiler stores eight
    /// bytes at once only if they come from one word, in a loop of their own.
    #[inline(always)]
    pub fn fill_with_words(self, infos: &mut [BoardInfo], words: &[u64]) {
        infos.fill(self);
        for (info, word) in infos.iter_mut().zip(words) {
            let [a, b, c] = &mut info.pieces;
            [a.row, a.col, b.row, b.col, c.row, c.col, info.rows, info.cols] = word.to_le_bytes();
        }
    }

    /// Gives the info with the moving pieces at this position. Coins stay in reading order.
    #[inline(always)]
    pub fn moved_to(mut self, position: Position) -> BoardInfo {
        let word = to_word(position);
        let [first, second] = position;
        let order = |cell: Cell| u16::from_be_bytes([cell.row, cell.col]);
        let swaps = (self.puzzle == Puzzle::Coins) & (order(first) > order(second));
        [self.pieces[0], self.pieces[1]] = from_word(word.rotate_left(16 * u32::from(swaps)));
        self
    }
}

/// A borrowed board, as an [`Encoding`](crate::tools::bench::Encoding) is shown it.
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a> {
    pub(crate) info: &'a BoardInfo,
    /// One bit for each byte of the rows' text, set for a wall or a line end:
    /// ```text
    /// o.#\n.o.\n    The reader makes these with one vector comparison,
    /// 001 1000 1    and never has to move a row.
    /// ```
    /// The last word is zero past the text. Any words after it are not this board's.
    pub(crate) words: &'a [u64],
}

impl Grid<'_> {
    /// The puzzle that the board belongs to.
    #[inline]
    pub fn puzzle(&self) -> Puzzle {
        self.info.puzzle
    }

    /// The height, border included.
    #[inline]
    pub fn rows(&self) -> usize {
        self.info.rows.into()
    }

    /// The width, border included.
    #[inline]
    pub fn cols(&self) -> usize {
        self.info.cols.into()
    }

    /// Whether the cell is a wall. Cells off the board are not.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        let bit = self.wall_bit(cell);
        self.contains(cell) && self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The number of a cell's bit in the packed walls.
    #[inline(always)]
    pub(super) fn wall_bit(&self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.info.stride) + usize::from(cell.col)
    }

    /// Returns the cells on which the moving pieces begin.
    #[inline]
    pub fn start(&self) -> Position {
        [self.info.pieces[0], self.info.pieces[1]]
    }

    /// The hole, if this is a marbles board.
    #[inline]
    pub fn hole(&self) -> Option<Cell> {
        (self.puzzle() == Puzzle::Marbles).then_some(self.info.pieces[2])
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        cell.row < self.info.rows && cell.col < self.info.cols
    }

    /// Gives the cells of one row that are not walls. The hole is one of them.
    #[inline(always)]
    pub(crate) fn floor_row(&self, row: usize) -> u64 {
        low_bits(self.cols()) & !self.wall_row(row)
    }

    /// Gives the walls of one row, column 0 in the lowest bit.
    #[inline(always)]
    pub(crate) fn wall_row(&self, row: usize) -> u64 {
        let bit = row * usize::from(self.info.stride);
        let bytes: &[u8] = bytemuck::cast_slice(self.words);
        let near = bytes.get(bit / 8..bit / 8 + 9);
        let walls = match near {
            // Two loads a byte apart are quicker than one shift across two words.
            Some(near) => {
                let word =
                    |at: usize| u64::from_le_bytes(*near[at..].first_chunk().expect("nine bytes"));
                word(0) >> (bit % 8) | word(1) << (8 - bit % 8)
            }
            None => {
                let next = self.words.get(bit / 64 + 1).copied().unwrap_or(0);
                self.words[bit / 64] >> (bit % 64) | next << 1 << (63 - bit % 64)
            }
        };
        walls & low_bits(self.cols())
    }

    /// Counts the walls, without a marbles board's border.
    #[inline(always)]
    pub(crate) fn inner_walls(&self) -> usize {
        let set: u32 = self.words[..self.info.words()].iter().map(|word| word.count_ones()).sum();
        let inner = self.puzzle().inner(self.rows()) * self.puzzle().inner(self.cols());
        set as usize + inner - self.rows() * usize::from(self.info.stride)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols();
        (0..self.rows()).flat_map(move |row| (0..cols).map(move |col| Cell::at(row, col)))
    }

    pub(crate) fn unpack(&self) -> UnpackedBoard {
        let mut unpacked = UnpackedBoard::new(self.puzzle(), self.rows(), self.cols());
        unpacked.pieces = self.info.pieces;
        for row in 0..self.rows() {
            unpacked.walls[row] = self.wall_row(row);
        }
        unpacked
    }
}
