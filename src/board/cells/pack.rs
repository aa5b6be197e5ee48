//! Checks and packs arrays of cells with vectors.

use super::{COIN, RED, WALL};
use crate::board::{Block, BoardInfo, Cell, MAX_SIDE, Puzzle, UnpackedBoard, low_bits};
use crate::system::prefetch::fetch_ahead;
use crate::system::simd::{Kernel, Simd, Vector};

type Words = [u64; Block::MAX_WORDS];

/// Packs boards of one size. It leaves those that are padded or bad to
/// [`read_cells`](super::read_cells), which alone finds faults.
pub(crate) struct CellPacker {
    /// The info of a coins board of this size, or `None` if that is too large.
    shape: Option<BoardInfo>,
    /// The packed walls of an empty board of each puzzle: the line ends, and those with the border.
    line_ends: Words,
    border: Words,
    /// The last board's walls, a bit to a cell, with no line ends yet.
    flat: Words,
}

impl CellPacker {
    pub fn new(rows: usize, cols: usize) -> CellPacker {
        let mut packer =
            CellPacker { shape: None, line_ends: [0; _], border: [0; _], flat: [0; _] };
        if rows.max(cols) <= MAX_SIDE {
            let empty = UnpackedBoard::new(Puzzle::Coins, rows, cols);
            empty.pack(&mut packer.line_ends);
            UnpackedBoard::new(Puzzle::Marbles, rows, cols).pack(&mut packer.border);
            packer.shape = Some(empty.info());
        }
        packer
    }

    /// Adds up to `count` of the boards that `cells` begins with to the block, which has room for
    /// them. Gives how many it took.
    pub fn pack(&mut self, simd: Simd, cells: &[u8], count: usize, block: &mut Block) -> usize {
        simd.run(Pack { packer: self, cells, count, block })
    }

    /// Fills `flat`. Gives the board's info, if its other cells are the pieces of one puzzle.
    #[inline(always)]
    fn scan<V: Vector>(&mut self, shape: BoardInfo, cells: &[u8]) -> Option<BoardInfo> {
        let len = usize::from(shape.rows) * usize::from(shape.cols);
        let wall = V::splat(WALL);
        // Vectors read on past the board, so the last of an array are left.
        let chunks = cells.as_chunks::<64>().0.get(..len.div_ceil(64))?;
        let mut places = [0; 6];
        let mut found = 0;
        for (start, (chunk, walls)) in (0..).step_by(64).zip(chunks.iter().zip(&mut self.flat)) {
            fetch_ahead(chunk);
            let halves = chunk.as_chunks().0;
            let low = V::load(&halves[0]);
            let high = V::load(&halves[1]);
            let own = low_bits(len - start);
            *walls = own & join(low.equals(wall), high.equals(wall));
            let mut pieces = own & !join(low.max(wall).equals(wall), high.max(wall).equals(wall));
            // Three places are written whatever the count, since a branch on it could not be
            // predicted.
            let next = &mut places[found.min(3)..][..3];
            found += pieces.count_ones() as usize;
            for place in next {
                *place = start as u32 + pieces.trailing_zeros();
                pieces &= pieces.wrapping_sub(1);
            }
        }
        pieces_at([places[0], places[1], places[2]], found, shape, cells)
    }

    /// Turns `flat` into the words of a [`Grid`](crate::Grid). Gives whether the border is whole.
    #[inline(always)]
    fn insert_line_ends(&self, words: &mut [u64]) -> bool {
        let mut taken = 0;
        let mut gaps = 0;
        for ((word, &line_ends), border) in words.iter_mut().zip(&self.line_ends).zip(&self.border)
        {
            let pair =
                u128::from(self.flat[taken / 64 + 1]) << 64 | u128::from(self.flat[taken / 64]);
            let mut bits = (pair >> (taken % 64)) as u64;
            let mut ends = line_ends;
            while ends != 0 {
                // Adding the bits from a line end on to themselves moves them up by one.
                bits = bits.wrapping_add(bits & (ends | ends.wrapping_neg()));
                ends &= ends - 1;
            }
            *word = bits | line_ends;
            gaps |= border & !*word;
            taken += line_ends.count_zeros() as usize;
        }
        gaps == 0
    }
}

#[inline(always)]
fn join<V: Vector>(low: V, high: V) -> u64 {
    u64::from(low.bits()) | u64::from(high.bits()) << 32
}

/// Gives the board's info, if the first `found` places hold the pieces of one puzzle.
#[inline(always)]
fn pieces_at(places: [u32; 3], found: usize, shape: BoardInfo, cells: &[u8]) -> Option<BoardInfo> {
    let code = |piece: usize| cells[places[piece] as usize];
    let (puzzle, slots) = match found {
        2 if code(0) == COIN && code(1) == COIN => (Puzzle::Coins, [0, 1, 3]),
        3 if 1u8 << code(0).min(7) | 1 << code(1).min(7) | 1 << code(2).min(7) == 0b111 << RED => {
            (Puzzle::Marbles, [code(0) - RED, code(1) - RED, code(2) - RED])
        }
        _ => return None,
    };
    // Two bytes for each piece, in the order of its puzzle. The fourth slot is dropped.
    let cols = u32::from(shape.cols);
    let mut word = 0u64;
    for (place, slot) in places.into_iter().zip(slots) {
        let row = (place * (1u32 << 18).div_ceil(cols)) >> 18;
        word |= u64::from((row | place.wrapping_sub(row * cols) << 8) as u16) << (16 * slot);
    }
    let cell = |at: u32| Cell { row: (word >> at) as u8, col: (word >> at >> 8) as u8 };
    Some(BoardInfo { pieces: [cell(0), cell(16), cell(32)], puzzle, ..shape })
}

struct Pack<'a> {
    packer: &'a mut CellPacker,
    cells: &'a [u8],
    count: usize,
    block: &'a mut Block,
}

impl Kernel for Pack<'_> {
    type Output = usize;

    #[inline(always)]
    fn vector<V: Vector>(self) -> usize {
        let Pack { packer, cells, count, block } = self;
        let Some(shape) = packer.shape else { return 0 };
        for taken in 0..count {
            let board = &cells[taken * usize::from(shape.rows) * usize::from(shape.cols)..];
            let Some(info) = packer.scan::<V>(shape, board) else { return taken };
            let has_border = packer.insert_line_ends(&mut block.vacancy()[..shape.words()]);
            if info.puzzle == Puzzle::Marbles && !has_border {
                return taken;
            }
            block.stage(info);
            block.commit();
        }
        count
    }

    fn portable(self) -> usize {
        0
    }
}
