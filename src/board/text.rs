//! A board as text.

use std::ops::Range;

use super::{BoardInfo, Grid, Part};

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
        let (header, len) = header(self.info);
        let end = out.len() + len;
        out.extend_from_slice(&header);
        out.truncate(end);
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

impl Part {
    /// Appends the clean form of some of its boards.
    pub fn write_clean(&self, boards: Range<usize>, out: &mut Vec<u8>) {
        let infos = &self.infos()[boards.clone()];
        match infos.first() {
            Some(&first)
                if first.stride == first.cols + 1 && BoardInfo::alike(infos) == infos.len() =>
            {
                write_alike(infos, self.grid(boards.start).words, out);
            }
            _ => boards.for_each(|board| self.grid(board).write_clean(out)),
        }
    }
}

/// Boards of one size share their header, and the places of their line ends. A line end's bit
/// makes a `#`, which one XOR with the same bytes for each board turns into `\n`.
fn write_alike(infos: &[BoardInfo], walls: &[u64], out: &mut Vec<u8>) {
    let first = infos[0];
    let stride = usize::from(first.stride);
    let text_len = usize::from(first.rows) * stride;
    let mut line_ends = vec![[[0; 8]; 8]; first.words()];
    for end in (stride - 1..text_len).step_by(stride) {
        line_ends.as_flattened_mut().as_flattened_mut()[end] = b'#' ^ b'\n';
    }
    let (header, header_len) = header(&first);

    // Each board is written in whole words of walls, and the next covers what is too much.
    let mut start = out.len();
    out.resize(start + infos.len() * (header_len + text_len) + 64, 0);
    for (info, words) in infos.iter().zip(walls.chunks_exact(first.words())) {
        let room = &mut out[start..];
        room[..8].copy_from_slice(&header);
        let text = &mut room[header_len..];
        for ((cells, word), ends) in
            text.as_chunks_mut::<64>().0.iter_mut().zip(words).zip(&line_ends)
        {
            for (at, cells) in cells.as_chunks_mut().0.iter_mut().enumerate() {
                let eight = u64::from_ne_bytes(EIGHT_CELLS[usize::from((word >> (8 * at)) as u8)]);
                *cells = (eight ^ u64::from_ne_bytes(ends[at])).to_ne_bytes();
            }
        }
        info.write_pieces(first.puzzle.pieces(), stride, text);
        start += header_len + text_len;
    }
    out.truncate(start);
}

/// Gives the line with a board's size, and its length.
#[inline(always)]
fn header(info: &BoardInfo) -> ([u8; 8], usize) {
    let mut header = 0u64;
    let mut len = 0;
    for (side, after) in [(info.rows, b' '), (info.cols, b'\n')] {
        let skipped = usize::from(side < 10);
        let text = u32::from_le_bytes([b'0' + side / 10, b'0' + side % 10, after, 0]);
        header |= u64::from(text >> (8 * skipped)) << (8 * len);
        len += 3 - skipped;
    }
    (header.to_le_bytes(), len)
}
