//! Checks one board's rows and packs its walls.
//!
//! Each byte must be a wall, floor or a line end in its right place. The bytes that are not, the
//! *mismatches*, must be exactly the pieces.

use std::hint::select_unpredictable;

use super::find::across;
use super::layout::{RowLayout, SHORT};
use crate::board::{Block, BoardInfo, Cell, Puzzle};
use crate::system::prefetch::fetch_ahead;
use crate::system::simd::BackEnd;

pub type Words = [u64; Block::MAX_WORDS];

/// The mismatches of a long board's words, from index 1 on. Index 0 stands for no word, and stays
/// 0.
pub type MismatchWords = [u64; 128];

/// A mismatch's byte, and its cell as `col << 8 | row`.
type Mismatch = (u8, u16);

impl RowLayout {
    /// `text` begins with the rows, and must run on to a multiple of 64 bytes.
    #[inline(always)]
    pub fn scan<B: BackEnd>(
        &self,
        text: &[u8],
        words: &mut Words,
        scratch: &mut MismatchWords,
    ) -> Option<BoardInfo> {
        if usize::from(self.size) <= SHORT {
            self.scan_short::<B>(text.first_chunk()?, words)
        } else {
            self.scan_long::<B>(
                text.get(..usize::from(self.size).next_multiple_of(64))?,
                words,
                scratch,
            )
        }
    }

    /// Sets the bit that a scan of rows joined by `/` leaves out.
    #[inline(always)]
    pub fn end_last_row(&self, words: &mut Words) {
        let last = usize::from(self.size) - 1;
        words[last / 64] |= 1 << (last % 64);
    }

    #[inline(always)]
    fn scan_short<B: BackEnd>(&self, text: &[u8; SHORT], words: &mut Words) -> Option<BoardInfo> {
        let halves = text.as_chunks().0;
        let own = self.own;
        let texts = &self.pattern.texts;
        let low = compare::<B>(&halves[0], &texts[0]);
        let high = compare::<B>(&halves[1], &texts[1]);
        words[0] = low.0 & own[0];
        words[1] = high.0 & own[1];
        let low = low.1 & own[0];
        let high = high.1 & own[1];

        let first = across(low.trailing_zeros(), high.trailing_zeros());
        let last = SHORT - 1 - across(high.leading_zeros(), low.leading_zeros());
        let mismatch = |offset: usize| (text[offset], self.pattern.cells[offset]);
        match low.count_ones() + high.count_ones() {
            2 => self.coins([mismatch(first), mismatch(last)]),
            3 => {
                let mismatched = u128::from(high) << 64 | u128::from(low);
                let rest = mismatched & (mismatched - 1);
                let middle =
                    across((rest as u64).trailing_zeros(), ((rest >> 64) as u64).trailing_zeros());
                // With the border and the line ends all there, the pieces lie within them.
                let gaps = self.frame[0] & !words[0] | self.frame[1] & !words[1];
                self.marbles([mismatch(first), mismatch(middle), mismatch(last)])
                    .filter(|_| gaps == 0)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn scan_long<B: BackEnd>(
        &self,
        text: &[u8],
        words: &mut Words,
        mismatches: &mut MismatchWords,
    ) -> Option<BoardInfo> {
        let (last_text, texts) = text.as_chunks::<64>().0.split_last()?;
        let pattern = self.pattern;
        let end = texts.len();
        if !(2..Block::MAX_WORDS).contains(&end) {
            return None;
        }
        // The indices of the words with a mismatch, a byte each, the latest lowest. No store's
        // address may depend on the text: some processors hold every later load for it.
        let mut marked = 0u64;
        let mut gaps = 0;
        let mut note = |index: usize, bits: u64| {
            mismatches[index] = bits;
            marked = select_unpredictable(bits == 0, marked, marked << 8 | index as u64);
        };
        for at in 0..end {
            let (walls, mismatched) = compare::<B>(&texts[at], &pattern.texts[at]);
            words[at] = walls;
            gaps |= pattern.border[at] & !walls;
            note(at + 1, mismatched);
        }
        let (walls, mismatched) = compare::<B>(last_text, &pattern.texts[end]);
        words[end] = walls & self.own[1];
        note(end + 1, mismatched & self.own[1]);
        if !(1..1 << 24).contains(&marked) {
            return None;
        }

        let word = |shift: u32| {
            let index = (marked >> shift) as usize % mismatches.len();
            (index, mismatches[index])
        };
        let mismatch = |index: usize, bit: u32| {
            let offset = 64 * (index - 1) + bit as usize;
            let row = (offset * self.reciprocal as usize) >> 20;
            (text[offset], ((offset - row * usize::from(self.stride)) << 8 | row) as u16)
        };
        let earliest = word(marked.ilog2() / 8 * 8);
        let latest = word(0);
        let before = word(8);
        let last_bit = (latest.1 | 1).ilog2();
        let first = mismatch(earliest.0, earliest.1.trailing_zeros());
        let last = mismatch(latest.0, last_bit);
        match latest.1.count_ones() + before.1.count_ones() + word(16).1.count_ones() {
            2 => self.coins([first, last]),
            3 => {
                // The middle one is in the last one's word, or else in the one before that has any.
                let rest = (latest.0, latest.1 ^ 1 << last_bit);
                let (index, bits) = select_unpredictable(rest.1 == 0, before, rest);
                // With the border and the row ends all there, the pieces lie within them.
                gaps |= self.frame[0] & !words[end - 1] | self.frame[1] & !words[end];
                let middle = mismatch(index, (bits | 1).ilog2());
                self.marbles([first, middle, last]).filter(|_| gaps == 0)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn info(&self, puzzle: Puzzle, cells: [u16; 3]) -> BoardInfo {
        let pieces = cells.map(|cell| Cell { row: cell as u8, col: (cell >> 8) as u8 });
        BoardInfo { pieces, rows: self.rows, cols: self.cols, stride: self.stride, puzzle }
    }

    #[inline(always)]
    fn coins(&self, [first, second]: [Mismatch; 2]) -> Option<BoardInfo> {
        // A coin may have stood where a line end belongs.
        let inside = first.1.max(second.1) >> 8 < u16::from(self.cols);
        ((first.0 == self.pattern.coin) & (second.0 == self.pattern.coin) & inside)
            .then(|| self.info(Puzzle::Coins, [first.1, second.1, 0]))
    }

    #[inline(always)]
    fn marbles(&self, mismatches: [Mismatch; 3]) -> Option<BoardInfo> {
        // Each letter moves its cell to its own field. No piece may be on cell 0, a corner, so
        // a field left at 0 is a missing piece.
        let placed =
            |(letter, cell): Mismatch| u64::from(cell) << self.pattern.fields[usize::from(letter)];
        let fields = placed(mismatches[0]) | placed(mismatches[1]) | placed(mismatches[2]);
        let cells = [fields as u16, (fields >> 16) as u16, (fields >> 32) as u16];
        (!cells.contains(&0)).then(|| self.info(Puzzle::Marbles, cells))
    }
}

/// Gives a bit for each wall or row end that is in its place, and a bit for each mismatch.
#[inline(always)]
fn compare<B: BackEnd>(text: &[u8; 64], [walls, floors]: &[[u8; 64]; 2]) -> (u64, u64) {
    fetch_ahead(text);
    let walls = B::equal_bits(text, walls);
    (walls, !(walls | B::equal_bits(text, floors)))
}
