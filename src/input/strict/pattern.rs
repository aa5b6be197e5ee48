//! Holds what clean rows of each width look like.

use std::sync::OnceLock;

use crate::board::{Block, MAX_SIDE, low_bits};

/// What follows each row.
#[derive(Clone, Copy, PartialEq)]
pub enum RowEnd {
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

/// The rows of the tallest board of one width, to compare the text with, 64 bytes to a word.
#[repr(C, align(64))]
pub struct Pattern {
    /// The cell at each of the first offsets, as `col << 8 | row`.
    pub cells: [u16; 128],
    /// Each word's text if all cells are walls, and if all are floor.
    pub texts: [[[u8; 64]; 2]; Block::MAX_WORDS],
    /// A bit for each row's end, and for the top and the sides of a marbles board.
    pub border: [u64; Block::MAX_WORDS],
}

impl Pattern {
    pub fn of(cols: usize, row_end: RowEnd) -> &'static Pattern {
        static PATTERNS: [[OnceLock<Box<Pattern>>; 3]; MAX_SIDE + 1] =
            [const { [const { OnceLock::new() }; _] }; _];
        PATTERNS[cols][row_end as usize].get_or_init(|| Box::new(Pattern::new(cols, row_end)))
    }

    fn new(cols: usize, row_end: RowEnd) -> Pattern {
        let stride = cols + row_end.bytes().len();
        let cells = std::array::from_fn(|at| (((at % stride) << 8) | (at / stride)) as u16);
        let mut pattern = Pattern { cells, texts: [[[b'#'; _], [b'.'; _]]; _], border: [0; _] };
        pattern.border[0] = low_bits(cols);
        for start in (0..MAX_SIDE).map(|row| row * stride) {
            for (at, &byte) in (start + cols..).zip(row_end.bytes()) {
                pattern.texts[at / 64].iter_mut().for_each(|text| text[at % 64] = byte);
            }
            for at in (start + cols - 1..start + stride).chain([start]) {
                pattern.border[at / 64] |= 1 << (at % 64);
            }
        }
        pattern
    }
}
