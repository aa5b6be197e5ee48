//! Checks one board's rows and packs its walls.
//!
//! Each byte must be a wall, floor or a line end in its right place. The bytes that are not, the
//! *mismatches*, must be exactly the pieces.

use super::compare::{Compare, across};
use super::layout::{RowLayout, SHORT};
use crate::board::{Block, BoardInfo, Cell, Grid, Puzzle, low_bits};
use crate::prefetch::fetch_ahead;

pub(super) type Words = [u64; Block::MAX_WORDS];

/// A mismatch's byte, and its cell as `col << 8 | row`.
type Mismatch = (u8, u16);

impl RowLayout {
    /// `text` begins with the rows, and must run on to a multiple of 64 bytes.
    #[inline(always)]
    pub fn scan<C: Compare>(
        &self,
        text: &[u8],
        words: &mut Words,
        scratch: &mut Words,
    ) -> Option<BoardInfo> {
        if usize::from(self.size) <= SHORT {
            self.scan_short::<C>(text.first_chunk()?, words)
        } else {
            self.scan_long::<C>(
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

    /// A bit for each wall or row end in its place, and one for each mismatch.
    #[inline(always)]
    fn compare<C: Compare>(&self, text: &[u8; 64], column: usize) -> (u64, u64) {
        fetch_ahead(text);
        let window =
            |rows: &'static [u8; 192]| rows[column % 128..].first_chunk().expect("in range");
        let walls = C::equal_bits(text, window(&self.pattern.walls));
        (walls, !(walls | C::equal_bits(text, window(&self.pattern.floors))))
    }

    #[inline(always)]
    fn scan_short<C: Compare>(&self, text: &[u8; SHORT], words: &mut Words) -> Option<BoardInfo> {
        let (halves, own) = (text.as_chunks().0, self.own);
        let (low, high) = (self.compare::<C>(&halves[0], 0), self.compare::<C>(&halves[1], 64));
        (words[0], words[1]) = (low.0 & own[0], high.0 & own[1]);
        let (low, high) = (low.1 & own[0], high.1 & own[1]);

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
    fn scan_long<C: Compare>(
        &self,
        text: &[u8],
        words: &mut Words,
        mismatch_words: &mut Words,
    ) -> Option<BoardInfo> {
        // No store's address may hang on the text: some processors hold every later load for it.
        let (mut count, mut marked) = (0, 0u128);
        let mut note = |mismatched: u64, slot: &mut u64| {
            *slot = mismatched;
            (count, marked) =
                (count + mismatched.count_ones(), marked << 1 | u128::from(mismatched != 0));
        };
        let ((last, whole), mut column) = (text.as_chunks::<64>().0.split_last()?, 0);
        for ((text, word), slot) in whole.iter().zip(&mut *words).zip(&mut *mismatch_words) {
            let (walls, mismatched) = self.compare::<C>(text, column);
            *word = walls;
            note(mismatched, slot);
            column += usize::from(self.advance);
            column = column.min(column.wrapping_sub(self.stride.into()));
        }
        let ((walls, mismatched), own) = (self.compare::<C>(last, column), self.own[0]);
        words[whole.len()] = walls & own;
        note(mismatched & own, &mut mismatch_words[whole.len()]);
        if count != 2 && count != 3 {
            return None;
        }

        let (first, last) =
            (whole.len() - marked.ilog2() as usize, whole.len() - marked.trailing_zeros() as usize);
        let (first, last) = (
            64 * first + mismatch_words[first].trailing_zeros() as usize,
            64 * last + mismatch_words[last].ilog2() as usize,
        );
        let mismatch = |offset: usize| {
            let row = (offset * self.reciprocal as usize) >> 20;
            (text[offset], ((offset - row * usize::from(self.stride)) << 8 | row) as u16)
        };
        if count == 2 {
            return self.coins([mismatch(first), mismatch(last)]);
        }
        // The middle one is in the first one's word, or else in the next that has any.
        let rest = mismatch_words[first / 64] & (mismatch_words[first / 64] - 1);
        mismatch_words[first / 64] = rest;
        marked ^= u128::from(rest == 0) << marked.ilog2();
        let word = whole.len() - marked.ilog2() as usize;
        let middle = 64 * word + mismatch_words[word].trailing_zeros() as usize;
        let info = self.marbles([mismatch(first), mismatch(middle), mismatch(last)])?;

        // With the border and the row ends all there, the pieces lie within them.
        let (sides, grid) = (&self.pattern.sides, Grid { info: &info, words });
        let mut gaps = sides[whole.len()] & own & !words[whole.len()];
        for (side, walls) in sides.iter().zip(&words[..whole.len()]) {
            gaps |= side & !walls;
        }
        gaps |= low_bits(grid.cols()) & !(grid.wall_row(0) & grid.wall_row(grid.rows() - 1));
        (gaps == 0).then_some(info)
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
        ((first.0 == b'o') & (second.0 == b'o') & inside)
            .then(|| self.info(Puzzle::Coins, [first.1, second.1, 0]))
    }

    #[inline(always)]
    fn marbles(&self, mismatches: [Mismatch; 3]) -> Option<BoardInfo> {
        // Each letter moves its cell to its own field. No piece may be on cell 0, a corner, so
        // a field left at 0 is a missing piece.
        let placed = |(letter, cell): Mismatch| u64::from(cell) << FIELDS[usize::from(letter)];
        let fields = placed(mismatches[0]) | placed(mismatches[1]) | placed(mismatches[2]);
        let cells = [fields as u16, (fields >> 16) as u16, (fields >> 32) as u16];
        (!cells.contains(&0)).then(|| self.info(Puzzle::Marbles, cells))
    }
}

/// For each letter, the bit where its field begins. Any other byte goes past the three.
static FIELDS: [u8; 256] = {
    let mut fields = [48; 256];
    (fields[b'R' as usize], fields[b'B' as usize], fields[b'O' as usize]) = (0, 16, 32);
    fields
};
