//! Cuts boards into frames, and packs each.

use std::ops::Range;

use super::header::Header;
use super::shape::{GridWord, GridWords, MIXED, RecordLayout, Shape, shape_of};
use crate::board::{BoardInfo, Boards, Cell, Part, Puzzle};
use crate::system::simd::{BitPacker, Simd};
use crate::system::with_cpu_features;

/// The boards of one frame, ready to be packed on any thread. Where a frame ends depends on the
/// boards alone, never on how they came.
#[derive(Default)]
pub(crate) struct Frame {
    /// The boards before these in the file.
    first: u64,
    boards: usize,
    /// The bytes of their records, not counting shapes.
    bytes: usize,
    runs: Vec<(Part, Range<usize>)>,
    /// The shape of them all, or [`MIXED`].
    shape: Shape,
}

impl Frame {
    /// Large enough that stepping over frames is quick, and small enough to stay in the cache.
    const MOST_BOARDS: usize = 1 << 13;
    /// A frame also ends with the board that brings its records to this many bytes.
    const MOST_BYTES: usize = 128 << 10;

    fn is_full(&self) -> bool {
        self.boards == Frame::MOST_BOARDS || self.bytes >= Frame::MOST_BYTES
    }

    /// Counts in as many of these boards as there is room for, and gives their number.
    fn admit(&mut self, mut infos: &[BoardInfo]) -> usize {
        let before = self.boards;
        while !infos.is_empty() && !self.is_full() {
            let record_len = RecordLayout::of(infos[0]).len;
            let room = (Frame::MOST_BYTES - self.bytes).div_ceil(record_len);
            let most = room.min(Frame::MOST_BOARDS - self.boards).min(infos.len());
            let count = BoardInfo::alike(&infos[..most]);
            let own = shape_of(&infos[0]);
            self.shape = if self.boards == 0 || self.shape == own { own } else { MIXED };
            self.boards += count;
            self.bytes += count * record_len;
            infos = &infos[count..];
        }
        self.boards - before
    }

    /// Appends the header and the records.
    pub fn write(&self, simd: Simd, out: &mut Vec<u8>) {
        let is_mixed = self.shape == MIXED;
        let shape_bytes = if is_mixed { 3 * self.boards } else { 0 };
        let start = out.len();
        let end = start + Header::LEN + self.bytes + shape_bytes;
        // Records are written in whole words, each of which the next record partly covers.
        out.resize(end + 16, 0);
        let (header, body) = out[start..].split_at_mut(Header::LEN);
        let (mut grids, packer) = (GridWords::default(), BitPacker::new(simd));
        let mut len = 0;
        for (part, mut boards) in self.runs.iter().map(|(part, boards)| (part, boards.clone())) {
            while !boards.is_empty() {
                let infos = &part.infos()[boards.clone()];
                let infos = &infos[..if is_mixed { 1 } else { BoardInfo::alike(infos) }];

                if is_mixed {
                    body[len..][..3].copy_from_slice(&shape_of(&infos[0]));
                    len += 3;
                }
                let (layout, words) = (RecordLayout::of(infos[0]), grids.get(infos[0]));
                let walls = part.grid(boards.start).words;
                with_cpu_features!(
                    simd,
                    pack(layout, words, infos, walls, packer, &mut body[len..])
                );
                len += infos.len() * layout.len;
                boards.start += infos.len();
            }
        }
        let made = Header::new(self.shape, self.first, self.boards, &body[..len]);
        header.copy_from_slice(bytemuck::bytes_of(&made));
        out.truncate(end);
    }

    /// Adds boards to this open frame, and gives the frames that they fill.
    pub fn add(&mut self, boards: &Boards) -> Vec<Frame> {
        let mut full = Vec::new();
        for part in boards.parts() {
            let mut start = 0;
            while start < part.infos().len() {
                let end = start + self.admit(&part.infos()[start..]);
                self.runs.push((part.clone(), start..end));
                start = end;
                if self.is_full() {
                    full.push(self.close());
                }
            }
        }
        full
    }

    /// Gives the last frame of boards, if one is open, and then the end mark.
    pub fn finish(&mut self) -> Vec<Frame> {
        let last = (self.boards > 0).then(|| self.close());
        last.into_iter().chain([self.close()]).collect()
    }

    fn close(&mut self) -> Frame {
        let first = self.first + self.boards as u64;
        std::mem::replace(self, Frame { first, ..Frame::default() })
    }
}

/// Writes the records of boards that have one layout, and whose walls follow one another.
#[inline(always)]
fn pack(
    layout: RecordLayout,
    words: &[GridWord],
    infos: &[BoardInfo],
    walls: &[u64],
    packer: BitPacker,
    out: &mut [u8],
) {
    let (inner_cols, piece_bits) = (layout.inner_cols as u32, 8 * layout.piece_bytes);
    let puzzle = infos[0].puzzle;
    let corner = puzzle.border() as u32 * (inner_cols + 1);
    for (board, (info, walls)) in infos.iter().zip(walls.chunks_exact(words.len())).enumerate() {
        let record = &mut out[board * layout.len..];
        for (&walls, word) in walls.iter().zip(words) {
            // The word before may have filled the first bits of the first byte.
            let bytes = &mut record[usize::from(word.first_cell / 8)..][..16];
            let cells = u128::from(packer.pack(walls, word.inner)) << (word.first_cell % 8);
            let cells = cells | u128::from(bytes[0]);
            bytes.copy_from_slice(&cells.to_le_bytes());
        }
        let number =
            |cell: Cell| u64::from(u32::from(cell.row) * inner_cols + u32::from(cell.col) - corner);
        let [first, second] = [number(info.pieces[0]), number(info.pieces[1])];
        // Equal boards must give equal bytes, so coins go in reading order.
        let swaps = puzzle == Puzzle::Coins && first > second;
        let [first, second] = if swaps { [second, first] } else { [first, second] };
        // A coins board's third piece is 0, and falls where the next record begins.
        let numbers = first | second << piece_bits | number(info.pieces[2]) << (2 * piece_bits);
        record[layout.wall_bytes..][..8].copy_from_slice(&numbers.to_le_bytes());
    }
}
