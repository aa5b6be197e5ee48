//! What clean rows of each width look like.

use std::sync::OnceLock;

use crate::board::{Block, MAX_SIDE};

/// What follows each row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowEnd {
    Lf,
    CrLf,
    Slash,
}

impl RowEnd {
    #[inline(always)]
    pub fn bytes(self) -> &'static [u8] {
        match self {
            RowEnd::Lf => b"\n",
            RowEnd::CrLf => b"\r\n",
            RowEnd::Slash => b"/",
        }
    }
}

/// Endless rows of one width, to compare the text with from any column on.
#[repr(C, align(64))]
pub(super) struct Pattern {
    pub walls: [u8; 192],
    pub floors: [u8; 192],
    /// The cell at each of the first offsets, as `col << 8 | row`.
    pub cells: [u16; 128],
    /// A bit for each row's first cell, last cell and end.
    pub sides: [u64; Block::MAX_WORDS],
}

impl Pattern {
    pub fn of(cols: usize, row_end: RowEnd) -> &'static Pattern {
        static PATTERNS: [[OnceLock<Box<Pattern>>; 3]; MAX_SIDE + 1] =
            [const { [const { OnceLock::new() }; _] }; _];
        PATTERNS[cols][row_end as usize].get_or_init(|| Box::new(Pattern::new(cols, row_end)))
    }

    fn new(cols: usize, row_end: RowEnd) -> Pattern {
        let stride = cols + row_end.bytes().len();
        let rows_of = |cell: u8| {
            std::array::from_fn(|at| match (at % stride).checked_sub(cols) {
                Some(past) => row_end.bytes()[past],
                None => cell,
            })
        };
        let mut sides = [0; Block::MAX_WORDS];
        for row in 0..MAX_SIDE {
            for bit in (cols - 1..stride).chain([0]).map(|col| row * stride + col) {
                sides[bit / 64] |= 1 << (bit % 64);
            }
        }
        let cells = std::array::from_fn(|at| (((at % stride) << 8) | (at / stride)) as u16);
        Pattern { walls: rows_of(b'#'), floors: rows_of(b'.'), cells, sides }
    }
}
