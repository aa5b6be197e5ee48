//! Checks a frame, and unpacks it into blocks. No block is passed on unless all its boards are
//! valid.

use bytemuck::cast_slice_mut;

use super::header::{Damage, Header};
use super::shape::{GridWord, GridWords, MIXED, RecordLayout, Shape, blank_info, inner_cells};
use crate::board::{Block, BoardInfo, Puzzle, low_bits};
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
        Decoder { simd, body: Vec::new(), grids: GridWords::default(), block: Block::new() }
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

            block.clear();
            block.has_one_shape = header.shape != MIXED;
            rest = if block.has_one_shape {
                with_cpu_features!(simd, unpack(header.shape, count, rest, grids, packer, block))?
            } else {
                with_cpu_features!(simd, {
                    let mut rest = rest;
                    for _ in 0..count {
                        let (&shape, record) = rest.split_first_chunk().expect("padded");
                        rest = unpack(shape, 1, record, grids, packer, block)?;
                    }
                    Ok(rest)
                })?
            };
            take(block);
        }
        if rest.len() == PADDING { Ok(()) } else { Err(Damage::ImpossibleFrame) }
    }
}

/// Adds `count` records of one shape to the block, and gives the bytes after them.
///
/// Each step is a loop of its own over the records, so that all it needs stays in registers.
#[inline(always)]
fn unpack<'a>(
    shape: Shape,
    count: usize,
    records: &'a [u8],
    grids: &mut GridWords,
    packer: BitPacker,
    block: &mut Block,
) -> Result<&'a [u8], Damage> {
    let blank = blank_info(shape).ok_or(Damage::ImpossibleBoard)?;
    let layout = RecordLayout::of(blank);
    if records.len() < count * layout.len + PADDING {
        return Err(Damage::ImpossibleFrame);
    }
    let words = blank.words();
    let (infos, walls) = block.extend_alike(count, words);

    if blank.puzzle == Puzzle::Coins {
        let in_last_word = low_bits(layout.cells - 64 * (words - 1));
        for board in 0..count {
            let (record, own) = (&records[board * layout.len..], &mut walls[board * words..]);
            // A copy of a fixed length needs no call. The next board covers what is too much.
            cast_slice_mut(own)[..64].copy_from_slice(&record[..64]);
            if words > 8 {
                cast_slice_mut(&mut own[..words]).copy_from_slice(&record[..8 * words]);
            }
            own[words - 1] &= in_last_word;
        }
    } else {
        for (at, word) in grids.get(blank).iter().enumerate() {
            let GridWord { inner, fixed, first_cell } = *word;
            let mut bytes = &records[usize::from(first_cell / 8)..];
            for board in 0..count {
                // No record is this long, so the one check serves the step to the next too.
                let near: &[u8; 1024] = bytes.first_chunk().expect("padded");
                let cells =
                    word_at(near, 0) >> (first_cell % 8) | word_at(near, 1) << (8 - first_cell % 8);
                walls[board * words + at] = packer.spread(cells, inner) | fixed;
                bytes = &bytes[layout.len % 1024..];
            }
        }
    }
    // Each arm is compiled for its own constants.
    match (blank.puzzle, layout.piece_bytes) {
        (Puzzle::Marbles, 1) => place_pieces::<3, 1>(blank, layout, records, infos),
        (Puzzle::Marbles, _) => place_pieces::<3, 2>(blank, layout, records, infos),
        (Puzzle::Coins, 1) => place_pieces::<2, 1>(blank, layout, records, infos),
        (Puzzle::Coins, _) => place_pieces::<2, 2>(blank, layout, records, infos),
    }
    .ok_or(Damage::ImpossibleBoard)
}

#[inline(always)]
fn word_at(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(*bytes[at % 8192..].first_chunk().expect("padded"))
}

/// Fills in the infos, and gives the bytes after the records. It gives `None` if a
/// record has a wall past its last cell, a piece that is not on floor, or pieces that clash.
#[inline(always)]
fn place_pieces<'a, const PIECES: usize, const BYTES: usize>(
    blank: BoardInfo,
    layout: RecordLayout,
    mut records: &'a [u8],
    infos: &mut [BoardInfo],
) -> Option<&'a [u8]> {
    let cells = &inner_cells(blank)[..layout.cells];
    let spare_bits = !(0xFF >> (layout.cells.wrapping_neg() % 8));
    for info in infos {
        let record = records.first_chunk::<PADDING>()?;
        // This is the last byte of walls, and then the numbers of the pieces' cells.
        let tail = word_at(record, layout.wall_bytes - 1);
        let number =
            |piece: usize| (tail >> 8 >> (8 * BYTES * piece)) as usize % (1 << (8 * BYTES));
        let mut walls = 0;
        let mut pieces = blank.pieces;
        for (piece, cell) in pieces[..PIECES].iter_mut().enumerate() {
            *cell = *cells.get(number(piece))?;
            walls |= word_at(record, number(piece) / 64 * 8) >> (number(piece) % 64);
        }
        *info = BoardInfo { pieces, ..blank };
        let are_apart = match PIECES {
            // Coins are stored in reading order.
            2 => number(0) < number(1),
            _ => number(0) != number(1) && number(0) != number(2) && number(1) != number(2),
        };
        (are_apart && walls & 1 == 0 && tail as u8 & spare_bits == 0).then_some(())?;
        records = &records[layout.wall_bytes + PIECES * BYTES..];
    }
    Some(records)
}
