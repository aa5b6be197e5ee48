//! Checks one board's rows and packs its walls.
//!
//! Each byte must be a wall, floor or a line end in its right place. The bytes that are not, the
//! *mismatches*, must be exactly the pieces.

use super::compare::Compare;
use super::layout::{RowLayout, SHORT};
use crate::board::{Block, BoardInfo, Cell, Grid, Puzzle, low_bits};
use crate::prefetch::fetch_ahead;

type Words = [u64; Block::MAX_WORDS];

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

    #[inline(always)]
    fn compare<C: Compare>(&self, text: &[u8; 64], column: usize) -> (u64, u64) {
        fetch_ahead(text);
        let window =
            |rows: &'static [u8; 192]| rows[column % 128..].first_chunk().expect("in range");
        C::compare(text, window(&self.pattern.walls), window(&self.pattern.floors))
    }

    #[inline(always)]
    fn scan_short<C: Compare>(&self, text: &[u8; SHORT], words: &mut Words) -> Option<BoardInfo> {
        let (halves, own) = (text.as_chunks().0, self.own);
        let (low, high) = (self.compare::<C>(&halves[0], 0), self.compare::<C>(&halves[1], 64));
        (words[0], words[1]) = (low.0 & own[0], high.0 & own[1]);
        let (low, high) = (low.1 & own[0], high.1 & own[1]);

        // A count of zeros is 64 in an empty word, and only then does the other word's add to it.
        let onward =
            |near: u32, far: u32| (near + (far & (near / 64).wrapping_neg())) as usize % SHORT;
        let first = onward(low.trailing_zeros(), high.trailing_zeros());
        let last = SHORT - 1 - onward(high.leading_zeros(), low.leading_zeros());
        let mismatch = |offset: usize| (text[offset], self.pattern.cells[offset]);
        match low.count_ones() + high.count_ones() {
            2 => self.coins([mismatch(first), mismatch(last)]),
            3 => {
                let mismatched = u128::from(high) << 64 | u128::from(low);
                let rest = mismatched & (mismatched - 1);
                let middle =
                    onward((rest as u64).trailing_zeros(), ((rest >> 64) as u64).trailing_zeros());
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
        let ((walls, mismatched), own) =
            (self.compare::<C>(last, column), u64::MAX >> (self.size.wrapping_neg() % 64));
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
        mismatch_words[first / 64] &= mismatch_words[first / 64] - 1;
        let word = mismatch_words.iter().position(|&mismatched| mismatched != 0)?;
        let middle = 64 * word + mismatch_words[word].trailing_zeros() as usize;
        self.marbles([first, middle, last].map(mismatch)).filter(|&info| is_walled(info, words))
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

fn is_walled(info: BoardInfo, words: &Words) -> bool {
    let grid = Grid { info: &info, words };
    let everywhere = (0..grid.rows()).fold(u64::MAX, |walls, row| walls & grid.wall_row(row));
    grid.wall_row(0) & grid.wall_row(grid.rows() - 1) == low_bits(grid.cols())
        && everywhere & everywhere >> (grid.cols() - 1) & 1 == 1
        && info.pieces.iter().all(|&piece| grid.contains(piece))
}

/// For each letter, the bit where its field begins. Any other byte goes past the three.
static FIELDS: [u8; 256] = {
    let mut fields = [48; 256];
    (fields[b'R' as usize], fields[b'B' as usize], fields[b'O' as usize]) = (0, 16, 32);
    fields
};
