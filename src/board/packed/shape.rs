//! A puzzle and a size, and the record that boards of that shape have.

use crate::board::{BoardInfo, MAX_SIDE, Puzzle};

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

    /// `None` if no board has this shape.
    #[inline(always)]
    pub fn from_bytes([puzzle, rows, cols]: [u8; 3]) -> Option<Shape> {
        let puzzle = *Puzzle::ALL.get(usize::from(puzzle).wrapping_sub(1))?;
        let fits = usize::from(rows.max(cols)) <= MAX_SIDE;
        (fits && puzzle.has_room(rows.into(), cols.into())).then_some(Shape { puzzle, rows, cols })
    }

    pub fn to_bytes(self) -> [u8; 3] {
        [self.puzzle as u8 + 1, self.rows, self.cols]
    }

    /// The rows within the border.
    #[inline(always)]
    pub fn inner_rows(self) -> usize {
        self.puzzle.inner(self.rows.into())
    }

    #[inline(always)]
    pub fn inner_cols(self) -> usize {
        self.puzzle.inner(self.cols.into())
    }

    #[inline(always)]
    pub fn cells(self) -> usize {
        self.inner_rows() * self.inner_cols()
    }

    #[inline(always)]
    pub fn wall_bytes(self) -> usize {
        self.cells().div_ceil(8)
    }

    /// The bytes that the number of a piece's cell takes.
    #[inline(always)]
    pub fn piece_bytes(self) -> usize {
        if self.cells() <= 256 { 1 } else { 2 }
    }

    #[inline(always)]
    pub fn record_len(self) -> usize {
        self.wall_bytes() + self.puzzle.pieces().len() * self.piece_bytes()
    }

    #[inline(always)]
    pub fn info(self) -> BoardInfo {
        BoardInfo::blank(self.puzzle, self.rows, self.cols)
    }
}
