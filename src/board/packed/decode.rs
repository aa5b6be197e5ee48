//! Checks a frame, and unpacks it into blocks. No block is passed on unless all its boards are
//! valid.

use super::header::{Damage, Header};
use super::shape::{GridWord, RecordLayout, RecordLayouts, Shape};
use crate::board::{Block, BoardInfo, Cell, Puzzle};
use crate::system::simd::{BitPacker, Simd};
use crate::system::with_cpu_features;

/// A worker's scratch.
pub(crate) struct Decoder {
    simd: Simd,
    /// A copy of the frame's body, and then [`PADDING`] bytes of anything. The copy is what is
    /// checked, so a mapped file that changes meanwhile can do no harm.
    body: Vec<u8>,
    layouts: RecordLayouts,
    block: Block,
}

/// With this many bytes after a record's start, any cell that 16 bits can name may be read.
const PADDING: usize = (1 << 16) / 8 + 16;

impl Decoder {
    pub fn new(simd: Simd) -> Decoder {
        Decoder { simd, body: Vec::new(), layouts: RecordLayouts::new(), block: Block::new() }
    }

    /// Gives `take` the boards of one whole frame.
    pub fn read(&mut self, frame: &[u8], take: &mut dyn FnMut(&Block)) -> Result<(), Damage> {
        let header = Header::read(frame)?.ok_or(Damage::CutShort)?;
        let Decoder { simd, body, layouts, block } = self;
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
            rest =
                with_cpu_features!(simd, fill(block, count, header.shape, rest, layouts, packer))?;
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
    layouts: &mut RecordLayouts,
    packer: BitPacker,
) -> Result<&'a [u8], Damage> {
    // A coins record has its rows end to end, and so has its grid. Marbles get a line end.
    let stride = |[puzzle, _, cols]: [u8; 3]| cols.wrapping_add(puzzle % 2);
    block.has_one_shape = shape != Shape::MIXED;
    if shape == Shape::MIXED {
        block.fill(
            count,
            #[inline(always)]
            |info, walls| {
                let shape = *bytes.split_off(..3).and_then(<[u8]>::first_chunk).expect("padded");
                let layout = layouts.get(shape, stride(shape)).ok_or(Damage::ImpossibleBoard)?;
                unpack(layout, &mut bytes, info, walls, packer)
            },
        )?;
        return Ok(bytes);
    }
    // A copy of the layout stays in registers while the boards are stored.
    let layout = layouts.get(shape, stride(shape)).ok_or(Damage::ImpossibleBoard)?.clone();
    block.fill(
        count,
        #[inline(always)]
        |info, walls| unpack(&layout, &mut bytes, info, walls, packer),
    )?;
    Ok(bytes)
}

/// Takes a record off the bytes, checks it and unpacks it. Gives the words that its walls take.
#[inline(always)]
fn unpack(
    layout: &RecordLayout,
    bytes: &mut &[u8],
    info: &mut BoardInfo,
    walls: &mut [u64; Block::MAX_WORDS + 2],
    packer: BitPacker,
) -> Result<usize, Damage> {
    if bytes.len() < layout.len.min(PADDING) + PADDING {
        return Err(Damage::ImpossibleFrame);
    }
    let record: &[u8; PADDING] = bytes.first_chunk().expect("padded");
    *bytes = &bytes[layout.len.min(PADDING)..];
    let word_at =
        |byte: usize| u64::from_le_bytes(*record[byte % 8192..].first_chunk().expect("padded"));
    // The last byte of the walls comes first in this word, and the pieces follow it.
    let tail = word_at(layout.wall_bytes - 1);
    let piece = |piece: usize, border: u32| {
        let number = (tail >> (8 + 8 * piece * layout.piece_bytes)) as u32
            & 0xFFFF >> (16 - 8 * layout.piece_bytes);
        if number >= layout.cells || word_at(number as usize / 64 * 8) >> (number % 64) & 1 == 1 {
            return Err(Damage::ImpossibleBoard);
        }
        let row = (number * layout.reciprocal) >> 18;
        let col = number - row * layout.inner_cols;
        Ok((number, Cell { row: (row + border) as u8, col: (col + border) as u8 }))
    };

    let words = &layout.words[..];
    *info = layout.info;
    let are_apart = if layout.info.puzzle == Puzzle::Coins {
        // The next board covers what is copied too much.
        let chunks = walls.as_chunks_mut::<4>().0.iter_mut().zip(record.as_chunks::<32>().0);
        for (walls, bytes) in chunks.take(words.len().div_ceil(4).max(2)) {
            std::hint::black_box(());
            *walls = bytemuck::cast(*bytes);
        }
        let last = (words.len() - 1) % 64;
        walls[last] = word_at(8 * last) & words[words.len() - 1].inner;
        let (first, second) = (piece(0, 0)?, piece(1, 0)?);
        (info.pieces[0], info.pieces[1]) = (first.1, second.1);
        // Coins are stored in reading order.
        first.0 < second.0
    } else {
        let spread = |(walls, word): (&mut u64, &GridWord)| {
            let near = *record[usize::from(word.first_cell / 8)..].first_chunk().expect("padded");
            let bits = (u128::from_le_bytes(near) >> (word.first_cell % 8)) as u64;
            *walls = packer.spread(bits, word.inner) | word.fixed;
        };
        match words {
            // The judge's size takes two words, and its loop is unrolled.
            [_, _] => walls.iter_mut().zip(&words[..2]).for_each(spread),
            _ => walls.iter_mut().zip(words).for_each(spread),
        }
        let (red, blue, hole) = (piece(0, 1)?, piece(1, 1)?, piece(2, 1)?);
        info.pieces = [red.1, blue.1, hole.1];
        red.0 != blue.0 && red.0 != hole.0 && blue.0 != hole.0
    };
    let has_spare_walls = tail as u8 & layout.spare_bits != 0;
    if are_apart && !has_spare_walls { Ok(words.len()) } else { Err(Damage::ImpossibleBoard) }
}
