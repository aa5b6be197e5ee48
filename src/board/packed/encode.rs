//! Cuts boards into frames, and packs each.

use std::ops::Range;

use super::header::Header;
use super::rows::{self, WIDE, Words};
use super::shape::Shape;
use crate::board::{BoardInfo, Boards, Part, Puzzle};
use crate::system::simd::Simd;

/// Gathers boards into frames whose ends depend on the boards alone, never on how they came.
#[derive(Default)]
pub(crate) struct Framer {
    open: Frame,
}

/// The boards of one frame, ready to be packed on any thread.
#[derive(Default)]
pub(crate) struct Frame {
    /// The boards before these in the file.
    first: u64,
    boards: usize,
    /// The bytes of their records, not counting shapes.
    bytes: usize,
    runs: Vec<(Part, Range<usize>)>,
    first_info: Option<BoardInfo>,
    /// Whether any has another shape than the first.
    is_mixed: bool,
    /// Whether any was read with other line ends than the first.
    has_two_strides: bool,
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
            let record_len = Shape::of(&infos[0]).record_len();
            let room = (Frame::MOST_BYTES - self.bytes).div_ceil(record_len);
            let most = room.min(Frame::MOST_BOARDS - self.boards).min(infos.len());
            let count = BoardInfo::alike(&infos[..most]);
            let first = *self.first_info.get_or_insert(infos[0]);
            self.is_mixed |= Shape::of(&first) != Shape::of(&infos[0]);
            self.has_two_strides |= first.stride != infos[0].stride;
            self.boards += count;
            self.bytes += count * record_len;
            infos = &infos[count..];
        }
        self.boards - before
    }

    /// Appends the header and the records.
    pub fn write(&self, simd: Simd, out: &mut Vec<u8>) {
        let common = self.first_info.filter(|_| !self.is_mixed);
        let shape = common.map_or(Shape::MIXED, |info| Shape::of(&info).to_bytes());
        let are_alike = !self.is_mixed && !self.has_two_strides;
        let shape_bytes = if self.is_mixed { 3 * self.boards } else { 0 };
        let start = out.len();
        let end = start + Header::LEN + self.bytes + shape_bytes;
        // Records are written in whole words, each of which the next record partly covers.
        out.resize(end + 8, 0);
        let (header, body) = out[start..].split_at_mut(Header::LEN);
        let mut packer = Packer { body, len: 0, words: Words::new() };
        for (part, boards) in &self.runs {
            simd.with_cpu_features(
                #[inline(always)]
                || packer.add(part, boards.clone(), self.is_mixed, are_alike),
            );
        }
        let made = Header::new(shape, self.first, self.boards, &packer.body[..packer.len]);
        header.copy_from_slice(bytemuck::bytes_of(&made));
        out.truncate(end);
    }
}

impl Framer {
    /// Gives the frames that these boards fill.
    pub fn add(&mut self, boards: &Boards) -> Vec<Frame> {
        let mut full = Vec::new();
        for part in boards.parts() {
            let mut start = 0;
            while start < part.infos().len() {
                let end = start + self.open.admit(&part.infos()[start..]);
                self.open.runs.push((part.clone(), start..end));
                start = end;
                if self.open.is_full() {
                    full.push(self.close());
                }
            }
        }
        full
    }

    /// Gives the last frame of boards, if one is open, and then the end mark.
    pub fn finish(&mut self) -> Vec<Frame> {
        let last = (self.open.boards > 0).then(|| self.close());
        last.into_iter().chain([self.close()]).collect()
    }

    fn close(&mut self) -> Frame {
        let first = self.open.first + self.open.boards as u64;
        std::mem::replace(&mut self.open, Frame { first, ..Frame::default() })
    }
}

struct Packer<'a> {
    body: &'a mut [u8],
    /// The bytes that are written.
    len: usize,
    words: Words,
}

impl Packer<'_> {
    #[inline(always)]
    fn add(&mut self, part: &Part, mut boards: Range<usize>, is_mixed: bool, are_alike: bool) {
        while !boards.is_empty() {
            let infos = &part.infos()[boards.clone()];
            if is_mixed {
                self.body[self.len..][..3].copy_from_slice(&Shape::of(&infos[0]).to_bytes());
                self.len += 3;
            }
            let walls = part.grid(boards.start).words;
            if are_alike && infos.len() >= WIDE {
                self.pack::<WIDE>(infos, walls);
                boards.start += WIDE;
            } else {
                self.pack::<1>(infos, walls);
                boards.start += 1;
            }
        }
    }

    /// Writes the records of the first `N` boards, whose walls follow one another.
    #[inline(always)]
    fn pack<const N: usize>(&mut self, infos: &[BoardInfo], walls: &[u64]) {
        let shape = Shape::of(&infos[0]);
        let stride = usize::from(infos[0].stride);
        let [record, grid] = self.words.of::<N>(shape, stride);
        let words = grid.len();
        for (word, lanes) in grid.iter_mut().enumerate() {
            for (lane, board) in lanes.iter_mut().zip(walls.chunks_exact(words)) {
                *lane = board[word];
            }
        }
        rows::to_record(shape, stride, grid, record);

        let numbers = piece_numbers::<N>(shape, infos);
        let record_len = shape.record_len();
        let wall_bytes = shape.wall_bytes();
        for (lane, numbers) in numbers.into_iter().enumerate() {
            let bytes = &mut self.body[self.len + lane * record_len..][..wall_bytes + 8];
            for (bytes, lanes) in bytes.as_chunks_mut().0.iter_mut().zip(&*record) {
                *bytes = lanes[lane].to_le_bytes();
            }
            bytes[wall_bytes..].copy_from_slice(&numbers.to_le_bytes());
        }
        self.len += N * record_len;
    }
}

/// For each of the first `N` boards, the numbers of its pieces' cells as they are stored. A coins
/// board's third is 0, and falls where the next record begins.
#[inline(always)]
fn piece_numbers<const N: usize>(shape: Shape, infos: &[BoardInfo]) -> [u64; N] {
    let mut pieces = [0; N];
    for (pieces, info) in pieces.iter_mut().zip(&infos[..N]) {
        *pieces = info.word();
    }
    let cols = shape.inner_cols() as u32;
    let corner = shape.puzzle.border() as u32 * (cols + 1);
    let bits = 8 * shape.piece_bytes();
    for pieces in &mut pieces {
        let number = |piece: u32| {
            let cell = (*pieces >> (16 * piece)) as u32;
            u64::from((cell & 0xFF) * cols + (cell >> 8 & 0xFF) - corner)
        };
        // Equal boards must give equal bytes, so coins go in reading order.
        let swaps = shape.puzzle == Puzzle::Coins && number(0) > number(1);
        let [first, second] = if swaps { [number(1), number(0)] } else { [number(0), number(1)] };
        *pieces = first | second << bits | number(2) << (2 * bits);
    }
    pieces
}
