//! A board as text.

use super::{BoardInfo, Grid};

/// Builds a table from the wall bits of eight cells to a byte for each cell.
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
                out.push(b'0' + side / 10);
            }
            out.extend([b'0' + side % 10, after]);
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
    #[inline(always)]
    fn write_rows(&self, row_end: u8, out: &mut Vec<u8>) {
        // A copy of the sizes stays in registers while the text is stored.
        let grid = Grid { info: &{ *self.info }, ..*self };
        let stride = grid.cols() + 1;
        if usize::from(grid.info.stride) != stride {
            return grid.write_row_by_row(row_end, out);
        }
        let start = out.len();
        for word in &grid.words[..grid.info.words()] {
            out.extend_from_slice(&[0; 64]);
            let cells = out.last_chunk_mut::<64>().expect("just added").as_chunks_mut().0;
            for (cells, eight) in cells.iter_mut().zip(word.to_le_bytes()) {
                *cells = EIGHT_CELLS[usize::from(eight)];
            }
        }
        out.truncate(start + grid.rows() * stride);
        let text = &mut out[start..];
        let mut end = grid.cols();
        while let Some(byte) = text.get_mut(end) {
            *byte = row_end;
            end += stride;
        }
        grid.info.write_pieces(grid.puzzle().pieces(), stride, text);
    }

    /// Writes a board that has two bits after each row, from CRLF, or none.
    #[inline(never)]
    fn write_row_by_row(&self, row_end: u8, out: &mut Vec<u8>) {
        let (start, pitch) = (out.len(), self.cols() + 1);
        out.resize(start + self.rows() * pitch, row_end);
        self.write_cells(&EIGHT_CELLS, self.puzzle().pieces(), pitch, &mut out[start..]);
    }

    /// Writes a byte for each cell, in rows that begin `pitch` bytes apart. `eights` is a table from
    /// [`eight_cells`], and `letters` has a byte for each piece.
    #[inline(always)]
    pub(super) fn write_cells(
        &self,
        eights: &[[u8; 8]; 256],
        letters: &[u8],
        pitch: usize,
        out: &mut [u8],
    ) {
        let eight = |walls: u64| &eights[usize::from(walls as u8)];
        for row in 0..self.rows() {
            let walls = self.wall_row(row);
            let line = &mut out[row * pitch..][..self.cols()];
            let Some(last) = line.len().checked_sub(8) else {
                line.copy_from_slice(&eight(walls)[..self.cols()]);
                continue;
            };
            // The last eight cells may overlap those before.
            let mut col = 0;
            while col < last {
                line[col..col + 8].copy_from_slice(eight(walls >> col));
                col += 8;
            }
            line[last..].copy_from_slice(eight(walls >> last));
        }
        self.info.write_pieces(letters, pitch, out);
    }
}

impl BoardInfo {
    #[inline(always)]
    fn write_pieces(&self, letters: &[u8], pitch: usize, out: &mut [u8]) {
        for (cell, &letter) in self.pieces.iter().zip(letters) {
            out[usize::from(cell.row) * pitch + usize::from(cell.col)] = letter;
        }
    }
}
