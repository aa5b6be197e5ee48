//! Checks a frame, and unpacks it into blocks. No block is passed on unless all its boards are
//! valid.

use super::header::{Damage, Header};
use super::shape::{GridWord, GridWords, RecordLayout, Shape};
use crate::board::{Block, BoardInfo, Cell, Puzzle};
use crate::system::simd::{BitPacker, Simd};
use crate::system::with_cpu_features;

/// A worker's scratch.
pub(crate) struct Decoder {
    simd: Simd,
    /// A copy of the frame's body, and then [`PADDING`] bytes of anything. The copy is what is
    /// checked, so a mapped file that changes meanwhile can do no harm.
    body: Vec<u8>,
    grids: GridWords,
    block: Block,
}

/// With this many bytes after a record's start, any cell that 16 bits can name may be read.
const PADDING: usize = (1 << 16) / 8 + 16;

impl Decoder {
    pub fn new(simd: Simd) -> Decoder {
        Decoder { simd, body: Vec::new(), grids: GridWords::new(), block: Block::new() }
    }

    /// Gives `take` the boards of one whole frame.
    pub fn read(&mut self, frame: &[u8], take: &mut dyn FnMut(&Block)) -> Result<(), Damage> {
        let header = Header::read(frame)?.ok_or(Damage::CutShort)?;
        let Decoder { simd, body, grids, block } = self;
        let len = frame.len() - Header::LEN;
        body.resize(body.len().max(len + PADDING), 0);
        body[..len].copy_from_slice(&frame[Header::LEN..]);
        if !header.is_header_of(&body[..len]) {
            return Err(Damage::Checksum);
        }
        let mut rest = &body[..len + PADDING];
        let packer = BitPacker::new(*simd);
        for first in (0..header.boards()).step_by(Block::CAPACITY) {
            let count = Block::CAPACITY.min(header.boards() - first);
            rest = with_cpu_features!(simd, fill(block, count, header.shape, rest, grids, packer))?;
            take(block);
        }
        if rest.len() == PADDING { Ok(()) } else { Err(Damage::ImpossibleFrame) }
    }
}

/// Unpacks `count` records into the block, and gives the bytes after them.
#[inline(always)]
fn fill<'a>(
    block: &mut Block,
    count: usize,
    shape: [u8; 3],
    mut bytes: &'a [u8],
    grids: &mut GridWords,
    packer: BitPacker,
) -> Result<&'a [u8], Damage> {
    block.has_one_shape = shape != Shape::MIXED;
    match Shape::from_bytes(shape).map(Shape::layout) {
        Some(layout) if layout.shape.puzzle == Puzzle::Coins => block.fill(
            count,
            #[inline(always)]
            |info, walls| unpack_coins(Record::take(&mut bytes, layout)?, info, walls),
        ),
        Some(layout) => {
            let words = grids.get(layout.shape, layout.shape.cols + 1);
            block.fill(
                count,
                #[inline(always)]
                |info, walls| {
                    unpack_marbles(Record::take(&mut bytes, layout)?, words, packer, info, walls)
                },
            )
        }
        None if shape == Shape::MIXED => block.fill(
            count,
            #[inline(always)]
            |info, walls| {
                let shape = *bytes.split_off(..3).and_then(<[u8]>::first_chunk).expect("padded");
                let shape = Shape::from_bytes(shape).ok_or(Damage::ImpossibleBoard)?;
                if shape.puzzle == Puzzle::Coins {
                    return unpack_coins(Record::take(&mut bytes, shape.layout())?, info, walls);
                }
                let words = grids.get(shape, shape.cols + 1);
                unpack_marbles(
                    Record::take(&mut bytes, shape.layout())?,
                    words,
                    packer,
                    info,
                    walls,
                )
            },
        ),
        None => Err(Damage::ImpossibleBoard),
    }?;
    Ok(bytes)
}

/// One board's bytes, and whatever follows them.
#[derive(Clone, Copy)]
struct Record<'a> {
    bytes: &'a [u8; PADDING],
    layout: RecordLayout,
}

impl<'a> Record<'a> {
    /// Takes a record off the bytes. It must have no wall past its last cell.
    #[inline(always)]
    fn take(bytes: &mut &'a [u8], layout: RecordLayout) -> Result<Record<'a>, Damage> {
        if bytes.len() < layout.len + PADDING {
            return Err(Damage::ImpossibleFrame);
        }
        let record = Record { bytes: bytes.first_chunk().expect("padded"), layout };
        *bytes = &bytes[layout.len..];
        let spare_bits = !(0xFF >> (layout.cells.wrapping_neg() % 8));
        let has_spare_walls = record.word_at(layout.wall_bytes - 1) as u8 & spare_bits != 0;
        if has_spare_walls { Err(Damage::ImpossibleBoard) } else { Ok(record) }
    }

    #[inline(always)]
    fn word_at(self, byte: usize) -> u64 {
        u64::from_le_bytes(*self.bytes[byte % 8192..].first_chunk().expect("padded"))
    }

    /// Gives the number of a piece's cell, which must be floor, and that cell as `col << 8 | row`.
    #[inline(always)]
    fn piece(self, piece: usize, border: u32) -> Result<(u32, u64), Damage> {
        let RecordLayout { cells, inner_cols, wall_bytes, piece_bytes, .. } = self.layout;
        let number = self.word_at(wall_bytes + piece * piece_bytes) as u32
            & 0xFFFF >> (16 - 8 * piece_bytes);
        if number >= cells || self.word_at(number as usize / 64 * 8) >> (number % 64) & 1 == 1 {
            return Err(Damage::ImpossibleBoard);
        }
        // This product divides the number of any cell exactly.
        let row = (number * (1u32 << 18).div_ceil(inner_cols)) >> 18;
        Ok((number, ((number << 8) - row * (256 * inner_cols - 1) + 0x0101 * border).into()))
    }

    /// Makes the board's info, from its pieces' cells side by side.
    #[inline(always)]
    fn info(self, cells: u64, stride: u8) -> BoardInfo {
        let Shape { puzzle, rows, cols } = self.layout.shape;
        let cell = |at: u32| Cell { row: (cells >> at) as u8, col: (cells >> at >> 8) as u8 };
        BoardInfo { pieces: [cell(0), cell(16), cell(32)], rows, cols, stride, puzzle }
    }
}

type Walls = [u64; Block::MAX_WORDS + 2];

/// Checks and unpacks a coins board, and gives the words that its walls take. Its grid has its rows
/// end to end, as the record does.
#[inline(always)]
fn unpack_coins(
    record: Record<'_>,
    info: &mut BoardInfo,
    walls: &mut Walls,
) -> Result<usize, Damage> {
    let cells = record.layout.cells as usize;
    // The next board covers what is copied too much.
    let chunks = walls.as_chunks_mut::<8>().0.iter_mut().zip(record.bytes.as_chunks::<64>().0);
    for (walls, bytes) in chunks.take(cells.div_ceil(512)) {
        std::hint::black_box(());
        *walls = bytemuck::cast(*bytes);
    }
    let last = (cells - 1) / 64 % 64;
    walls[last] = record.word_at(8 * last) & u64::MAX >> (cells.wrapping_neg() % 64);
    let (first, second) = (record.piece(0, 0)?, record.piece(1, 0)?);
    *info = record.info(first.1 | second.1 << 16, record.layout.shape.cols);
    // Coins are stored in reading order.
    if first.0 < second.0 { Ok(last + 1) } else { Err(Damage::ImpossibleBoard) }
}

/// Checks and unpacks a marbles board, and gives the words that its walls take. Its grid gets a
/// border, and a bit for each line end.
#[inline(always)]
fn unpack_marbles(
    record: Record<'_>,
    words: &[GridWord],
    packer: BitPacker,
    info: &mut BoardInfo,
    walls: &mut Walls,
) -> Result<usize, Damage> {
    let spread = |(walls, word): (&mut u64, &GridWord)| {
        let near = *record.bytes[usize::from(word.first_cell / 8)..].first_chunk().expect("padded");
        let bits = (u128::from_le_bytes(near) >> (word.first_cell % 8)) as u64;
        *walls = packer.spread(bits, word.inner) | word.fixed;
    };
    match words {
        // The judge's size takes two words, and its loop is unrolled.
        [_, _] => walls.iter_mut().zip(&words[..2]).for_each(spread),
        _ => walls.iter_mut().zip(words).for_each(spread),
    }
    let (red, blue, hole) = (record.piece(0, 1)?, record.piece(1, 1)?, record.piece(2, 1)?);
    *info = record.info(red.1 | blue.1 << 16 | hole.1 << 32, record.layout.shape.cols + 1);
    let are_apart = red.0 != blue.0 && red.0 != hole.0 && blue.0 != hole.0;
    if are_apart { Ok(words.len()) } else { Err(Damage::ImpossibleBoard) }
}
