//! A puzzle and a size, and where a record of that shape has each part of a board.
//!
//! ```text
//! record   abc def                        Between a marbles board's inner rows, its grid has the
//! grid     #####/ #abc#/ #def#/ #####/    border and the line ends. A coins record is a grid as it is.
//! ```

use std::sync::OnceLock;

use crate::board::{BoardInfo, Cell, MAX_SIDE, Puzzle, low_bits};

/// A puzzle, counted from 1, and then the rows and the columns.
pub(super) type Shape = [u8; 3];

/// What a header has in place of a shape when each record begins with its own.
pub(super) const MIXED: Shape = [0; 3];

#[inline(always)]
pub(super) fn shape_of(info: &BoardInfo) -> Shape {
    [info.puzzle as u8 + 1, info.rows, info.cols]
}

/// Gives an info with no pieces yet, or `None` if no board has this shape.
#[inline(always)]
pub(super) fn blank_info([puzzle, rows, cols]: Shape) -> Option<BoardInfo> {
    let puzzle = *Puzzle::ALL.get(usize::from(puzzle).wrapping_sub(1))?;
    let fits = usize::from(rows.max(cols)) <= MAX_SIDE && puzzle.has_room(rows.into(), cols.into());
    // A coins grid has its rows end to end, as the record does. Marbles get a border and line ends.
    let stride = cols.wrapping_add(puzzle.border() as u8);
    fits.then_some(BoardInfo { pieces: Default::default(), rows, cols, stride, puzzle })
}

/// Gives the cell that each number stands for, on the tallest board of this puzzle and width.
#[inline(always)]
pub(super) fn inner_cells(BoardInfo { puzzle, cols, .. }: BoardInfo) -> &'static [Cell] {
    static CELLS: [[OnceLock<Vec<Cell>>; MAX_SIDE]; 2] =
        [const { [const { OnceLock::new() }; _] }; _];

    CELLS[puzzle as usize][usize::from(cols) % MAX_SIDE]
        .get_or_init(move || puzzle.inner_cells(MAX_SIDE, cols.into()))
}

/// Describes each word of a grid of this shape.
#[cold]
fn grid_words(BoardInfo { puzzle, rows, cols, stride, .. }: BoardInfo) -> Vec<GridWord> {
    let (border, rows, stride) = (puzzle.border(), usize::from(rows), usize::from(stride));
    let mut words = vec![GridWord::default(); (rows * stride).div_ceil(64) + 1];
    for row in border..rows - border {
        let bit = row * stride + border;
        let cells = u128::from(low_bits(puzzle.inner(cols.into()))) << (bit % 64);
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

/// Where a record of one shape has each part. This takes less time to work out than to look up.
#[derive(Clone, Copy)]
pub(super) struct RecordLayout {
    /// The cells within the border, and those of them in a row.
    pub cells: usize,
    pub inner_cols: usize,
    pub wall_bytes: usize,
    /// The bytes that the number of a piece's cell takes.
    pub piece_bytes: usize,
    pub len: usize,
}

impl RecordLayout {
    #[inline(always)]
    pub fn of(BoardInfo { puzzle, rows, cols, .. }: BoardInfo) -> RecordLayout {
        let inner_cols = puzzle.inner(cols.into());
        let cells = puzzle.inner(rows.into()) * inner_cols;
        let (wall_bytes, piece_bytes) = (cells.div_ceil(8), 1 + usize::from(cells > 256));
        let len = wall_bytes + puzzle.pieces().len() * piece_bytes;
        RecordLayout { cells, inner_cols, wall_bytes, piece_bytes, len }
    }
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
    pub fn get(&mut self, info: BoardInfo) -> &[GridWord] {
        let at = usize::from(info.rows) * MAX_SIDE + usize::from(info.cols);
        if at >= self.0.len() {
            self.0.resize(at + 1, Default::default());
        }
        let slot = &mut self.0[at];
        if slot.0 != info.shape() {
            *slot = (info.shape(), grid_words(info));
        }
        &slot.1
    }
}
