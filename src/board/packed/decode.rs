//! Checks a frame, and unpacks it into blocks. No board reaches a block unless it is valid.

use super::header::{Damage, Header};
use super::rows::{self, WIDE, Words};
use super::shape::Shape;
use crate::board::{Block, Puzzle, low_bits};
use crate::system::simd::Simd;

/// A worker's scratch.
pub(crate) struct Decoder {
    simd: Simd,
    /// A copy of the frame's body, and then any bytes, so that every load can be a whole word.
    /// The copy is what is checked, so a mapped file that changes meanwhile can do no harm.
    body: Vec<u8>,
    words: Words,
    block: Block,
}

impl Decoder {
    pub fn new(simd: Simd) -> Decoder {
        Decoder { simd, body: Vec::new(), words: Words::new(), block: Block::new() }
    }

    /// Gives `take` the boards of one whole frame.
    pub fn read(&mut self, frame: &[u8], take: &mut dyn FnMut(&Block)) -> Result<(), Damage> {
        let header = Header::read(frame)?.ok_or(Damage::CutShort)?;
        let Decoder { simd, body, words, block } = self;
        let len = frame.len() - Header::LEN;
        body.resize(body.len().max(len + PADDING), 0);
        body[..len].copy_from_slice(&frame[Header::LEN..]);
        if !header.is_header_of(&body[..len]) {
            return Err(Damage::Checksum);
        }
        let mut records = Records { rest: &body[..len + PADDING], words };
        for first in (0..header.boards()).step_by(Block::CAPACITY) {
            let count = Block::CAPACITY.min(header.boards() - first);
            block.clear();
            simd.with_cpu_features(
                #[inline(always)]
                || records.fill(header.shape, count, block),
            )?;
            take(block);
        }
        if records.rest.len() == PADDING { Ok(()) } else { Err(Damage::ImpossibleFrame) }
    }
}

/// Longer than the records that are unpacked at once. A mask with it stands in for a bounds check.
const REACH: usize = (WIDE * 8 * Block::MAX_WORDS).next_power_of_two();
const PADDING: usize = REACH + 8;

struct Records<'a> {
    /// Those that are not read yet, and the padding.
    rest: &'a [u8],
    words: &'a mut Words,
}

impl<'a> Records<'a> {
    #[inline(always)]
    fn fill(&mut self, shape: [u8; 3], count: usize, block: &mut Block) -> Result<(), Damage> {
        while block.len() < count {
            let own = if shape == Shape::MIXED {
                *self.take(3)?.first_chunk().expect("three bytes")
            } else {
                shape
            };
            let own = Shape::from_bytes(own).ok_or(Damage::ImpossibleBoard)?;
            if shape != Shape::MIXED && count - block.len() >= WIDE {
                self.unpack::<WIDE>(own, block)?;
            } else {
                self.unpack::<1>(own, block)?;
            }
        }
        Ok(())
    }

    /// Passes `len` bytes. Gives them with all that follows.
    #[inline(always)]
    fn take(&mut self, len: usize) -> Result<&'a [u8; PADDING], Damage> {
        let bytes = self.rest;
        self.rest =
            bytes.get(len..).filter(|rest| rest.len() >= PADDING).ok_or(Damage::ImpossibleFrame)?;
        Ok(bytes.first_chunk().expect("padded"))
    }

    /// Adds the next `N` boards to the block.
    #[inline(always)]
    fn unpack<const N: usize>(&mut self, shape: Shape, block: &mut Block) -> Result<(), Damage> {
        let record_len = shape.record_len();
        let bytes = self.take(N * record_len)?;
        let word_of_each = |offset: usize, words: &mut [u64; N]| {
            for (lane, word) in words.iter_mut().enumerate() {
                let start = (offset + lane * record_len) % REACH;
                *word = u64::from_le_bytes(*bytes[start..].first_chunk().expect("a word more"));
            }
        };
        let blank = shape.info();
        let [record, grid] = self.words.of::<N>(shape, blank.stride.into());
        for (word, lanes) in record.iter_mut().enumerate() {
            word_of_each(8 * word, lanes);
        }
        let mut numbers = [0; N];
        word_of_each(shape.wall_bytes(), &mut numbers);

        let pieces = match shape.puzzle {
            Puzzle::Marbles => pieces::<N, 3>(shape, record, &numbers),
            Puzzle::Coins => pieces::<N, 2>(shape, record, &numbers),
        };
        let pieces = pieces.ok_or(Damage::ImpossibleBoard)?;
        rows::to_grid(shape, record, grid);
        let (infos, walls) = block.extend_alike(N, blank.words());
        blank.fill_with_words(infos, &pieces);
        for (word, lanes) in grid.iter().enumerate() {
            for (board, &lane) in walls.chunks_exact_mut(grid.len()).zip(lanes) {
                board[word] = lane;
            }
        }
        Ok(())
    }
}

/// Each board's pieces and size as a word, or `None` if any board is not valid. There is no branch on a
/// board, so the loops become vector code.
#[inline(always)]
fn pieces<const N: usize, const PIECES: usize>(
    shape: Shape,
    walls: &[[u64; N]],
    stored: &[u64; N],
) -> Option<[u64; N]> {
    let cells = shape.cells() as u32;
    let bits = 8 * shape.piece_bytes();
    let mut numbers = [[0; N]; PIECES];
    for (piece, numbers) in numbers.iter_mut().enumerate() {
        for (number, stored) in numbers.iter_mut().zip(stored) {
            *number = (stored >> (bits * piece) & low_bits(bits)) as u32;
        }
    }

    let last_word = &walls[walls.len() - 1];
    let spare_bits = low_bits(8 * shape.wall_bytes() - 64 * (walls.len() - 1))
        & !low_bits(shape.cells() - 64 * (walls.len() - 1));
    let mut is_bad = 0;
    for lane in 0..N {
        let [first, second, last] = [0, 1, PIECES - 1].map(|piece| numbers[piece][lane]);
        let clashes = match PIECES {
            // Coins are stored in reading order.
            2 => first >= second,
            _ => (first == second) | (first == last) | (second == last),
        };
        let is_outside = first.max(second).max(last) >= cells;
        is_bad |= u64::from(clashes | is_outside) | last_word[lane] & spare_bits;
    }
    for numbers in &numbers {
        for (lane, &number) in numbers.iter().enumerate() {
            let word =
                if walls.len() == 1 { 0 } else { (number as usize / 64).min(walls.len() - 1) };
            is_bad |= walls[word][lane] >> (number % 64) & 1;
        }
    }

    // Exact for every cell of every width, and much cheaper than a division.
    let cols = shape.inner_cols() as u32;
    let reciprocal = (1u32 << 18).div_ceil(cols);
    let border = shape.puzzle.border() as u32;
    let mut pieces = [shape.info().word(); N];
    for (piece, numbers) in numbers.iter().enumerate() {
        for (cells, number) in pieces.iter_mut().zip(numbers) {
            let row = number.wrapping_mul(reciprocal) >> 18;
            let col = number.wrapping_sub(row * cols);
            *cells |= u64::from((row + border) | col.wrapping_add(border) << 8) << (16 * piece);
        }
    }
    (is_bad == 0).then_some(pieces)
}
