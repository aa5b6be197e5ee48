//! Holds what clean rows of each width look like.

use std::sync::OnceLock;

use crate::board::cells::CODES;
use crate::board::{Block, MAX_SIDE, low_bits};

/// What follows each row.
#[derive(Clone, Copy, PartialEq)]
pub enum RowEnd {
    Lf,
    CrLf,
    Slash,
    /// Nothing does, in an array of cells. That also has codes in place of letters.
    None,
}

impl RowEnd {
    #[inline(always)]
    pub fn bytes(self) -> &'static [u8] {
        match self {
            RowEnd::Lf => b"\n",
            RowEnd::CrLf => b"\r\n",
            RowEnd::Slash => b"/",
            RowEnd::None => b"",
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
    /// For the letter of each piece of marbles, the bit where its field begins. Any other byte goes
    /// past the three.
    pub fields: [u8; 256],
    pub coin: u8,
}

impl Pattern {
    pub fn of(cols: usize, row_end: RowEnd) -> &'static Pattern {
        static PATTERNS: [[OnceLock<Box<Pattern>>; 4]; MAX_SIDE + 1] =
            [const { [const { OnceLock::new() }; _] }; _];
        PATTERNS[cols][row_end as usize].get_or_init(|| Box::new(Pattern::new(cols, row_end)))
    }

    fn new(cols: usize, row_end: RowEnd) -> Pattern {
        let stride = cols + row_end.bytes().len();
        let cells = std::array::from_fn(|at| (((at % stride) << 8) | (at / stride)) as u16);
        let [floor, wall, red, blue, hole, coin] =
            if row_end == RowEnd::None { CODES } else { *b".#RBOo" };
        let field = |byte| [red, blue, hole].iter().position(|&own| usize::from(own) == byte);
        let fields = std::array::from_fn(|byte| 16 * field(byte).unwrap_or(3) as u8);
        let texts = [[[wall; _], [floor; _]]; _];
        let mut pattern = Pattern { cells, texts, border: [0; _], fields, coin };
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
