//! Planes: one cell of 256 boards in each vector, a bit for each board.
//!
//! ```text
//!            cell 0 1 2 3                         board 0 1 2 .. 255
//! board 0         # . . #                 plane 0       1 0 1 ..
//! board 1         . . # #    transpose    plane 1       0 0 1 ..
//! board 2         # # . .    -------->    plane 2       0 1 0 ..
//! ..                                      plane 3       1 1 0 ..
//! ```
//! A flood over planes is a plain loop of ANDs and ORs. It has no shuffle and no branch on a board,
//! and the compiler turns it into the vectors of whichever back end it is inlined into. Each such
//! loop calls `black_box(())`. That emits nothing, but keeps the compiler from making vectors
//! across iterations, out of one lane of many planes.

use std::ops::{BitAnd, BitOr, Not};

use bytemuck::{Pod, Zeroable};

use crate::board::{Block, BoardInfo, Cell, low_bits, set_bits};
use crate::system::prefetch::Upcoming;
use crate::system::simd::Lanes;

/// A set of the boards of one block, in eight lanes of 32 bits.
///
/// Board `b` is bit `b / 8` of lane `b % 8`, which is where the transposition puts word `b`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Plane(pub [u32; 8]);

impl Plane {
    pub const EMPTY: Plane = Plane([0; 8]);
    pub const FULL: Plane = Plane([u32::MAX; 8]);

    /// Gives the number of a board's bit within a plane.
    #[inline(always)]
    pub fn bit(board: usize) -> u32 {
        (board % 8 * 32 + board / 8) as u32
    }

    #[inline(always)]
    pub fn insert(&mut self, board: usize) {
        self.0[board % 8] |= 1 << (board / 8);
    }

    #[inline(always)]
    pub fn contains(&self, board: usize) -> bool {
        self.0[board % 8] >> (board / 8) & 1 == 1
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|lane| lane.count_ones() as usize).sum()
    }

    /// Visits each board of the set, in no useful order.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (lane, boards) in self.0.into_iter().enumerate() {
            for bit in set_bits(boards.into()) {
                visit((8 * bit + lane) % Block::CAPACITY);
            }
        }
    }

    #[inline(always)]
    pub fn zip(mut self, other: Plane, operation: impl Fn(u32, u32) -> u32) -> Plane {
        for lane in 0..8 {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl BitAnd for Plane {
    type Output = Plane;

    #[inline(always)]
    fn bitand(self, other: Plane) -> Plane {
        self.zip(other, u32::bitand)
    }
}

impl BitOr for Plane {
    type Output = Plane;

    #[inline(always)]
    fn bitor(self, other: Plane) -> Plane {
        self.zip(other, u32::bitor)
    }
}

impl Not for Plane {
    type Output = Plane;

    #[inline(always)]
    fn not(self) -> Plane {
        self.zip(Plane::FULL, std::ops::BitXor::bitxor)
    }
}

/// Makes a scratch buffer at least this long, and gives that much of it. It holds old values.
#[inline(always)]
pub(super) fn room<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}

/// A buffer of words that begins at a cache line. Only the pages in use take memory.
pub(super) struct Buffer<const WORDS: usize>(Vec<u32>);

impl<const WORDS: usize> Default for Buffer<WORDS> {
    fn default() -> Self {
        Buffer(vec![0; WORDS + 16])
    }
}

impl<const WORDS: usize> Buffer<WORDS> {
    #[inline(always)]
    pub fn words(&mut self) -> &mut [u32; WORDS] {
        let start = self.0.as_ptr().addr().wrapping_neg() / 4 % 16;
        self.0[start..].first_chunk_mut().expect("room for a cache line more")
    }
}

/// Some boards of a block, and the size that holds them all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Selection {
    pub boards: Plane,
    pub rows: usize,
    pub cols: usize,
    /// Whether every board of the block has the same puzzle, size and stride.
    pub is_uniform: bool,
}

impl Selection {
    /// Selects the boards whose puzzle and size are wanted, given the [`Block::shapes`].
    #[inline(always)]
    pub fn new(
        block: &Block,
        shapes: &[BoardInfo],
        is_wanted: impl Fn(&BoardInfo) -> bool,
    ) -> Selection {
        let is_uniform = shapes.len() == 1;
        let mut selection = Selection { is_uniform, ..Selection::default() };
        for (board, info) in shapes.iter().enumerate() {
            let is_wanted = is_wanted(info);
            selection.boards.0[board % 8] |= u32::from(is_wanted) << (board / 8);
            selection.rows = selection.rows.max(usize::from(info.rows * u8::from(is_wanted)));
            selection.cols = selection.cols.max(usize::from(info.cols * u8::from(is_wanted)));
        }
        if is_uniform && selection.rows > 0 {
            let lane = |lane| low_bits((block.len() + 7 - lane) / 8) as u32;
            selection.boards = Plane(std::array::from_fn(lane));
        }
        selection
    }
}

/// The walls of the selected boards: first as words of 32 cells, and then as planes.
///
/// Each board lies in the top left corner of the largest. The cells outside a board, and the
/// boards that are not selected, may hold anything.
#[derive(Default)]
pub(crate) struct WallPlanes {
    /// The first word of every board, then the second, and so on.
    words: Buffer<{ MAX_WORDS * Block::CAPACITY }>,
    selection: Selection,
    /// The text after the block. Every pass over the planes fetches some, to spread the load on memory.
    pub upcoming: Upcoming,
    /// The cells from one row to the next.
    stride: usize,
}

/// The words of the largest board, and room for a copy of four that begins at the last.
const MAX_WORDS: usize = 2 * Block::MAX_WORDS + 4;

impl WallPlanes {
    /// Loads the walls as words.
    #[inline(always)]
    pub fn load<L: Lanes>(&mut self, block: &Block, selection: &Selection) {
        let &Selection { rows, cols, is_uniform, .. } = selection;
        let info = block.infos()[0];
        (self.selection, self.upcoming) = (*selection, block.upcoming);
        self.stride = if is_uniform { info.stride.into() } else { cols.next_multiple_of(32) };
        let len = (rows * self.stride).div_ceil(32);
        let words = self.words.words();
        let mut aligned = [[0; MAX_WORDS]; 8];
        for first in (0..block.len()).step_by(L::Narrow::COUNT) {
            self.upcoming.fetch_lines(info.words().min(8));
            // Boards of one shape have each cell at the same bit, so their words serve as they are.
            let (walls, pitch) = if is_uniform {
                (bytemuck::cast_slice(block.walls_from(first)), 2 * info.words())
            } else {
                for (board, own) in (first..block.len()).zip(&mut aligned[..L::Narrow::COUNT]) {
                    align_rows::<L::Narrow>(block, board, cols > 32, &mut own[..len + 7]);
                }
                (aligned.as_flattened(), MAX_WORDS)
            };
            // With these bounds, the compiler sees that it need not check an index.
            let (walls, pitch) = (&walls[..8 * MAX_WORDS], pitch.min(MAX_WORDS));
            for word in (0..len.div_ceil(4).min(MAX_WORDS / 4)).map(|four| 4 * four) {
                let four =
                    |board: usize| *walls[board * pitch + word..].first_chunk().expect("slack");
                let lines = &mut words[word * Block::CAPACITY + first..][..3 * Block::CAPACITY + 8];
                for (line, vector) in L::Narrow::columns(four).into_iter().enumerate() {
                    vector.store(&mut lines[line * Block::CAPACITY..]);
                }
            }
        }
    }

    /// Makes a wall of one cell of one board.
    #[inline(always)]
    pub fn add_wall(&mut self, board: usize, cell: Cell) {
        let bit = usize::from(cell.row) * self.stride + usize::from(cell.col);
        self.words.words()[bit / 32 * Block::CAPACITY + board] |= 1 << (bit % 32);
    }

    /// Writes the 32 cells from this one on as a word for each board.
    #[inline(always)]
    pub fn write_words(&mut self, row: usize, col: usize, out: &mut [u32]) {
        let bit = row * self.stride + col;
        let (lows, highs) =
            self.words.words()[bit / 32 * Block::CAPACITY..].split_at(Block::CAPACITY);
        for ((word, low), high) in out.iter_mut().zip(lows).zip(highs) {
            *word = low >> (bit % 32) | high << 1 << (31 - bit % 32);
        }
    }

    /// Writes a plane for each cell, with rows that begin `pitch` planes apart. This uses up the
    /// words.
    #[inline(always)]
    pub fn write_planes<L: Lanes>(&mut self, pitch: usize, out: &mut [Plane]) {
        let (Selection { rows, cols, .. }, stride) = (self.selection, self.stride);
        let words = self.words.words();
        let mut done = 0;
        for (row, out) in out.chunks_mut(pitch).take(rows).enumerate() {
            // A row is copied while its planes are still in the first cache.
            while done < row * stride + cols {
                self.upcoming.fetch_lines(16);
                for lane in (0..8).step_by(L::Narrow::COUNT) {
                    transpose::<L::Narrow, 32>(words, 8 * done + lane, 8 * done + lane, 8);
                }
                done += 32;
            }
            out[..cols]
                .copy_from_slice(bytemuck::cast_slice(&words[8 * row * stride..][..8 * cols]));
        }
    }
}

/// Transposes a square of `SIDE` by `SIDE` bits in each lane. Its rows are vectors that lie `pitch`
/// words apart from `from` on, and its columns go to those from `to` on.
#[inline(always)]
pub(super) fn transpose<L: Lanes, const SIDE: usize>(
    words: &mut [u32],
    from: usize,
    to: usize,
    pitch: usize,
) {
    let (mut square, len) = ([L::splat(0); SIDE], (SIDE - 1) * pitch + L::COUNT);
    let rows = &words[from..][..len];
    for (row, vector) in square.iter_mut().enumerate() {
        *vector = L::load(&rows[row * pitch..]);
    }
    swap_quarters::<L, 16>(&mut square);
    swap_quarters::<L, 8>(&mut square);
    swap_quarters::<L, 4>(&mut square);
    swap_quarters::<L, 2>(&mut square);
    swap_quarters::<L, 1>(&mut square);
    let columns = &mut words[to..][..len];
    for (column, vector) in square.into_iter().enumerate() {
        vector.store(&mut columns[column * pitch..]);
    }
}

/// Swaps the top right quarter of each square of `2 * WIDTH` bits a side with its bottom left.
/// Doing so for every width transposes the whole (Hacker's Delight, section 7-3).
#[inline(always)]
fn swap_quarters<L: Lanes, const WIDTH: usize>(rows: &mut [L]) {
    let (width, left_half) = (L::splat(WIDTH as u32), L::splat(u32::MAX / ((1 << WIDTH) + 1)));
    for square in rows.chunks_exact_mut(2 * WIDTH) {
        let (upper, lower) = square.split_at_mut(WIDTH);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differ = (upper.shr(width) ^ *lower) & left_half;
            *upper = *upper ^ differ.shl(width);
            *lower = *lower ^ differ;
        }
    }
}

/// Gives each row of a board a word of its own, or two if `is_wide`. It goes on past a short board,
/// which saves a branch.
#[inline(always)]
fn align_rows<L: Lanes>(block: &Block, board: usize, is_wide: bool, words: &mut [u32]) {
    let bytes: &[u8] = bytemuck::cast_slice(block.walls_from(board));
    let stride = u32::from(block.infos()[board].stride);
    let (lanes, wide) = (L::load(&[0, 1, 2, 3, 4, 5, 6, 7]), L::splat(is_wide.into()));
    let starts = lanes.shr(wide).mul(L::splat(stride)).add((lanes & wide).shl(L::splat(5)));
    let mut first = 0;
    for words in words.chunks_exact_mut(L::COUNT) {
        let near = &bytes[first as usize / 8..][..36];
        let bits = starts.add(L::splat(first % 8));
        let (index, shift) = (bits.shr(L::splat(5)), bits & L::splat(31));
        let low = index.look_up_in(&bytemuck::pod_read_unaligned(&near[..32]));
        let high = index.look_up_in(&bytemuck::pod_read_unaligned(&near[4..]));
        (low.shr(shift) | high.shl(L::splat(32).sub(shift))).store(words);
        first += (L::COUNT as u32 >> u32::from(is_wide)) * stride;
    }
}

/// Moves the bit of each state's board to the top of its lane of a plane. A state has its board in
/// its lowest byte.
#[inline(always)]
pub(super) fn board_bit<L: Lanes>(lanes: L, states: L) -> L {
    lanes.shl(L::splat(31).without(states.shr(L::splat(3))))
}
