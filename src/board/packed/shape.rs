//! A puzzle and a size, and where a record of that shape has each part of a board.
//!
//! ```text
//! record   abc def                        Between a marbles board's inner rows, its grid has the
//! grid     #####/ #abc#/ #def#/ #####/    border and the line ends. A coins record is a grid as it is.
//! ```

use std::sync::OnceLock;

use crate::board::{BoardInfo, Cell, MAX_SIDE, Puzzle, low_bits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub puzzle: Puzzle,
    pub rows: u8,
    pub cols: u8,
}

impl Shape {
    /// What a header has in place of a shape when each record begins with its own.
    pub const MIXED: [u8; 3] = [0; 3];

    #[inline(always)]
    pub fn of(info: &BoardInfo) -> Shape {
        Shape { puzzle: info.puzzle, rows: info.rows, cols: info.cols }
    }

    /// Gives `None` if no board has this shape.
    #[inline(always)]
    pub fn from_bytes([puzzle, rows, cols]: [u8; 3]) -> Option<Shape> {
        let puzzle = *Puzzle::ALL.get(usize::from(puzzle).wrapping_sub(1))?;
        let fits = usize::from(rows.max(cols)) <= MAX_SIDE;
        (fits && puzzle.has_room(rows.into(), cols.into())).then_some(Shape { puzzle, rows, cols })
    }

    #[inline(always)]
    pub fn to_bytes(self) -> [u8; 3] {
        [self.puzzle as u8 + 1, self.rows, self.cols]
    }

    #[inline(always)]
    pub fn layout(self) -> RecordLayout {
        let inner_cols = self.puzzle.inner(self.cols.into());
        let cells = self.puzzle.inner(self.rows.into()) * inner_cols;
        let (wall_bytes, piece_bytes) = (cells.div_ceil(8), 1 + usize::from(cells > 256));
        let len = wall_bytes + self.puzzle.pieces().len() * piece_bytes;

        RecordLayout { shape: self, cells, inner_cols, wall_bytes, piece_bytes, len }
    }

    /// Gives the cell that each number stands for, on the tallest board of this puzzle and width.
    #[inline(always)]
    pub fn inner_cells(self) -> &'static [Cell] {
        static CELLS: [[OnceLock<Vec<Cell>>; MAX_SIDE]; 2] =
            [const { [const { OnceLock::new() }; _] }; _];
        let Shape { puzzle, cols, .. } = self;
        CELLS[puzzle as usize][usize::from(cols) % MAX_SIDE]
            .get_or_init(move || puzzle.inner_cells(MAX_SIDE, cols.into()))
    }

    /// Describes each word of a grid of this shape.
    #[cold]
    fn grid_words(self, stride: usize) -> Vec<GridWord> {
        let (border, rows) = (self.puzzle.border(), usize::from(self.rows));
        let mut words = vec![GridWord::default(); (rows * stride).div_ceil(64) + 1];
        for row in border..rows - border {
            let bit = row * stride + border;
            let cells = u128::from(low_bits(self.puzzle.inner(self.cols.into()))) << (bit % 64);
            words[bit / 64].inner |= cells as u64;
            words[bit / 64 + 1].inner |= (cells >> 64) as u64;
        }
        words.pop();
        let mut cells = 0;
        for (at, word) in words.iter_mut().enumerate() {
            word.fixed = low_bits(rows * stride - 64 * at) & !word.inner;
            word.first_cell = cells;
            cells += word.inner.count_ones() as u16;
        }
        words
    }
}

/// Where a record of one shape has each part. This takes less time to work out than to look up.
#[derive(Clone, Copy)]
pub(super) struct RecordLayout {
    pub shape: Shape,
    /// The cells within the border, and those of them in a row.
    pub cells: usize,
    pub inner_cols: usize,
    pub wall_bytes: usize,
    /// The bytes that the number of a piece's cell takes.
    pub piece_bytes: usize,
    pub len: usize,
}

/// One word of a grid's walls.
#[derive(Clone, Copy, Default)]
pub(super) struct GridWord {
    /// The bits of its inner cells, and those that are always set.
    pub inner: u64,
    pub fixed: u64,
    /// The inner cells in the words before it.
    pub first_cell: u16,
}

/// The words of the grids that were needed so far, by size. Each has its shape and its stride.
#[derive(Default)]
pub(super) struct GridWords(Vec<(u32, Vec<GridWord>)>);

impl GridWords {
    #[inline(always)]
    pub fn get(&mut self, shape: Shape, stride: u8) -> &[GridWord] {
        let key = u32::from_le_bytes([shape.puzzle as u8, shape.rows, shape.cols, stride]);
        let at = usize::from(shape.rows) * MAX_SIDE + usize::from(shape.cols);
        if at >= self.0.len() {
            self.0.resize(at + 1, Default::default());
        }
        let slot = &mut self.0[at];
        if slot.0 != key {
            *slot = (key, shape.grid_words(stride.into()));
        }
        &slot.1
    }
}
