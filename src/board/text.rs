//! A board as text.

use super::{Grid, UnpackedBoard};

/// By the bits of eight cells: a byte for each.
pub(super) const fn eight_cells(floor: u8, wall: u8) -> [[u8; 8]; 256] {
    let mut table = [[floor; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        if (at / 8) >> (at % 8) & 1 == 1 {
            table[at / 8][at % 8] = wall;
        }
        at += 1;
    }
    table
}

static EIGHT_CELLS: [[u8; 8]; 256] = eight_cells(b'.', b'#');

impl Grid<'_> {
    /// Appends the clean form.
    #[inline]
    pub(crate) fn write_clean(&self, out: &mut Vec<u8>) {
        for (side, after) in [(self.info.rows, b' '), (self.info.cols, b'\n')] {
            if side >= 10 {
                out.extend_from_slice(&[b'0' + side / 10, b'0' + side % 10, after]);
            } else {
                out.extend_from_slice(&[b'0' + side, after]);
            }
        }
        self.write_rows(b'\n', out);
    }

    /// Appends the rows, joined by `/`.
    #[inline]
    pub(crate) fn write_joined(&self, out: &mut Vec<u8>) {
        self.write_rows(b'/', out);
        out.pop();
    }

    /// Appends the rows, each followed by `row_end`. The walls have a bit for each of those bytes.
    #[inline]
    fn write_rows(&self, row_end: u8, out: &mut Vec<u8>) {
        let stride = self.cols() + 1;
        if usize::from(self.info.stride) != stride {
            return self.unpack().write_rows(row_end, out);
        }
        let start = out.len();
        for word in &self.words[..self.info.words()] {
            let cells = word.to_le_bytes().map(|eight| EIGHT_CELLS[usize::from(eight)]);
            out.extend_from_slice(cells.as_flattened());
        }
        out.truncate(start + self.rows() * stride);
        let text = &mut out[start..];
        let mut end = self.cols();
        while let Some(byte) = text.get_mut(end) {
            *byte = row_end;
            end += stride;
        }
        for (&cell, &letter) in self.info.pieces.iter().zip(self.puzzle().pieces()) {
            text[self.wall_bit(cell)] = letter;
        }
    }
}

impl UnpackedBoard {
    /// Appends the rows, each followed by `row_end`.
    pub fn write_rows(&self, row_end: u8, out: &mut Vec<u8>) {
        let mut words = [0; super::Block::MAX_WORDS];
        self.pack(&mut words);
        Grid { info: &self.info(), words: &words }.write_rows(row_end, out);
    }
}
