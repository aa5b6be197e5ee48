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
        grid.write_pieces(text);
    }

    #[inline(always)]
    fn write_pieces(&self, text: &mut [u8]) {
        for (&cell, &letter) in self.info.pieces.iter().zip(self.puzzle().pieces()) {
            text[self.wall_bit(cell)] = letter;
        }
    }

    /// Writes a board that has two bits after each row, from CRLF, or none, from a packed file.
    #[inline(never)]
    fn write_row_by_row(&self, row_end: u8, out: &mut Vec<u8>) {
        let info = BoardInfo { stride: self.info.cols + 1, ..*self.info };
        let (start, stride) = (out.len(), usize::from(info.stride));
        // Each row is written eight cells at a time, and the next covers what is too much.
        out.resize(start + self.rows() * stride + 72, 0);
        for row in 0..self.rows() {
            let line = &mut out[start + row * stride..][..72];
            let eights = line.as_chunks_mut().0.iter_mut().zip(self.wall_row(row).to_le_bytes());
            for (cells, eight) in eights.take(self.cols().div_ceil(8)) {
                *cells = EIGHT_CELLS[usize::from(eight)];
            }
            line[stride - 1] = row_end;
        }
        out.truncate(start + self.rows() * stride);
        Grid { info: &info, ..*self }.write_pieces(&mut out[start..]);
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
        Grid { info: &BoardInfo { pieces: info.pieces, ..first }, words }.write_pieces(text);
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
