//! A puzzle and a size, and where a record of that shape has each part of a board.
//!
//! ```text
//! record   abc def                        Between a marbles board's inner rows, its grid has the
//! grid     #####/ #abc#/ #def#/ #####/    border and the line ends. A coins record is a grid as it is.
//! ```

use crate::board::{BoardInfo, MAX_SIDE, Puzzle, low_bits};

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
    fn from_bytes([puzzle, rows, cols]: [u8; 3]) -> Option<Shape> {
        let puzzle = *Puzzle::ALL.get(usize::from(puzzle).wrapping_sub(1))?;
        let fits = usize::from(rows.max(cols)) <= MAX_SIDE;
        (fits && puzzle.has_room(rows.into(), cols.into())).then_some(Shape { puzzle, rows, cols })
    }

    #[inline(always)]
    pub fn to_bytes(self) -> [u8; 3] {
        [self.puzzle as u8 + 1, self.rows, self.cols]
    }

    /// Counts the cells within the border.
    #[inline(always)]
    fn cells(self) -> usize {
        self.puzzle.inner(self.rows.into()) * self.puzzle.inner(self.cols.into())
    }

    /// Gives the bytes that the number of a piece's cell takes.
    #[inline(always)]
    fn piece_bytes(self) -> usize {
        if self.cells() <= 256 { 1 } else { 2 }
    }

    #[inline(always)]
    pub fn record_len(self) -> usize {
        self.cells().div_ceil(8) + self.puzzle.pieces().len() * self.piece_bytes()
    }
}

/// What follows from a shape and a stride, worked out once for all the boards that have them.
#[derive(Clone)]
pub(super) struct RecordLayout {
    shape: [u8; 3],
    /// The info of such a board, but for its pieces.
    pub info: BoardInfo,
    pub cells: u32,
    pub inner_cols: u32,
    /// This is 2^18 over the inner columns, rounded up. It divides the number of any cell exactly.
    pub reciprocal: u32,
    pub wall_bytes: usize,
    /// The bits of the last byte of walls that no cell has.
    pub spare_bits: u8,
    pub piece_bytes: usize,
    pub len: usize,
    pub words: Vec<GridWord>,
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

impl RecordLayout {
    fn new(shape: Shape, stride: u8) -> RecordLayout {
        let info = BoardInfo { stride, ..BoardInfo::blank(shape.puzzle, shape.rows, shape.cols) };
        let (border, stride) = (shape.puzzle.border(), usize::from(stride));
        let inner_cols = shape.puzzle.inner(shape.cols.into());
        let mut words = vec![GridWord::default(); info.words() + 1];
        for row in border..usize::from(shape.rows) - border {
            let bit = row * stride + border;
            let cells = u128::from(low_bits(inner_cols)) << (bit % 64);
            words[bit / 64].inner |= cells as u64;
            words[bit / 64 + 1].inner |= (cells >> 64) as u64;
        }
        words.pop();
        let mut cells = 0;
        for (at, word) in words.iter_mut().enumerate() {
            word.fixed = low_bits(usize::from(shape.rows) * stride - 64 * at) & !word.inner;
            word.first_cell = cells as u16;
            cells += word.inner.count_ones();
        }
        RecordLayout {
            shape: shape.to_bytes(),
            info,
            cells,
            inner_cols: inner_cols as u32,
            reciprocal: (1u32 << 18).div_ceil(inner_cols as u32),
            wall_bytes: shape.cells().div_ceil(8),
            spare_bits: !(0xFF >> (cells.wrapping_neg() % 8)),
            piece_bytes: shape.piece_bytes(),
            len: shape.record_len(),
            words,
        }
    }
}

/// The layouts that were needed so far, by puzzle, rows and columns.
pub(super) struct RecordLayouts(Vec<Option<Box<RecordLayout>>>);

impl RecordLayouts {
    pub fn new() -> RecordLayouts {
        RecordLayouts(std::iter::repeat_with(|| None).take(2 * MAX_SIDE * MAX_SIDE).collect())
    }

    /// Gives `None` if no board has this shape.
    #[inline(always)]
    pub fn get(&mut self, shape: [u8; 3], stride: u8) -> Option<&RecordLayout> {
        let [puzzle, rows, cols] = shape.map(usize::from);
        let slot =
            &mut self.0[(puzzle % 2 * MAX_SIDE + rows % MAX_SIDE) * MAX_SIDE + cols % MAX_SIDE];
        if slot.as_ref().is_none_or(|known| (known.shape, known.info.stride) != (shape, stride)) {
            *slot = Some(Box::new(RecordLayout::new(Shape::from_bytes(shape)?, stride)));
        }
        slot.as_deref()
    }
}
