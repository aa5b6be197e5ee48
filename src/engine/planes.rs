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

use std::hint::black_box;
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

/// Tests a bit of planes that lie end to end.
#[inline(always)]
pub(super) fn has_bit(planes: &[Plane], bit: u32) -> bool {
    bytemuck::cast_slice::<_, u32>(planes)[bit as usize / 32] >> (bit % 32) & 1 == 1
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
    /// The words of 32 groups of eight boards.
    words: Buffer<{ 32 * 8 * GROUP_WORDS }>,
    selection: Selection,
    /// The text after the block. Every pass over the planes fetches some, to spread the load on memory.
    pub upcoming: Upcoming,
    /// The cells from one row to the next.
    stride: usize,
}

/// The words of eight boards, side by side. This is a little more than the largest board needs, so
/// that the groups do not compete for the same sets of the cache.
type GroupWords = [Plane; GROUP_WORDS];
const GROUP_WORDS: usize = 134;

impl WallPlanes {
    /// Loads the walls as words.
    #[inline(always)]
    pub fn load(&mut self, block: &Block, selection: &Selection) {
        let (info, is_uniform) = (block.infos()[0], selection.is_uniform);
        (self.selection, self.upcoming) = (*selection, block.upcoming);
        self.stride =
            if is_uniform { info.stride.into() } else { selection.cols.next_multiple_of(32) };
        for (first, words) in (0..block.len()).step_by(8).zip(groups(&mut self.words)) {
            self.upcoming.fetch_lines(info.words().min(8));
            if is_uniform {
                copy_words(block.walls_from(first), info.words(), words);
                continue;
            }
            for board in first..block.len().min(first + 8) {
                match self.stride {
                    32 => copy_rows::<1>(block, board, &mut words[..selection.rows]),
                    _ => copy_rows::<2>(block, board, &mut words[..2 * selection.rows]),
                }
            }
        }
    }

    /// Makes a wall of one cell of one board.
    #[inline(always)]
    pub fn add_wall(&mut self, board: usize, cell: Cell) {
        let bit = usize::from(cell.row) * self.stride + usize::from(cell.col);
        groups(&mut self.words)[board / 8][bit / 32].0[board % 8] |= 1 << (bit % 32);
    }

    /// Writes the 32 cells from this one on as a word for each board, eight boards to a plane.
    #[inline(always)]
    pub fn write_words(&mut self, row: usize, col: usize, out: &mut [Plane]) {
        let bit = row * self.stride + col;
        let join = |low: u32, high: u32| low >> (bit % 32) | high << 1 << (31 - bit % 32);
        for (words, group) in out.iter_mut().zip(groups(&mut self.words)) {
            black_box(());
            *words = group[bit / 32].zip(group[bit / 32 + 1], join);
        }
    }

    /// Writes a plane for each cell, with rows that begin `pitch` planes apart. This uses up the
    /// words.
    #[inline(always)]
    pub fn write_planes<L: Lanes>(&mut self, pitch: usize, out: &mut [Plane]) {
        let (Selection { rows, cols, .. }, stride) = (self.selection, self.stride);
        for first in (0..8 * (rows * stride).div_ceil(32).min(GROUP_WORDS - 2)).step_by(L::COUNT) {
            self.upcoming.fetch_lines(L::COUNT);
            transpose::<L, 32>(self.words.words(), first, first, 8 * GROUP_WORDS);
        }
        // Bit `b` of each word is now a plane in group `b`.
        let groups = groups(&mut self.words);
        for (row, out) in out.chunks_mut(pitch).take(rows).enumerate() {
            self.upcoming.fetch_lines(6);
            for (plane, bit) in out[..cols].iter_mut().zip(row * stride..) {
                black_box(());
                *plane = groups[bit % 32][bit / 32];
            }
        }
    }
}

#[inline(always)]
fn groups(words: &mut Buffer<{ 32 * 8 * GROUP_WORDS }>) -> &mut [GroupWords; 32] {
    bytemuck::cast_slice_mut(words.words()).as_chunks_mut().0.first_chunk_mut().expect("32 groups")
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

/// Copies the words of eight boards as they are. Boards of one shape have each cell at the same
/// bit.
#[inline(always)]
fn copy_words(walls: &[u64], len: usize, words: &mut GroupWords) {
    // With these bounds, the compiler sees that it need not check an index.
    let (walls, len) = (&walls[..8 * Block::MAX_WORDS], len.min(Block::MAX_WORDS));
    for (word, [low, high]) in words.as_chunks_mut().0[..len].iter_mut().enumerate() {
        black_box(());
        for lane in 0..8 {
            let cells = walls[lane * len + word.min(Block::MAX_WORDS - 1)];
            (low.0[lane], high.0[lane]) = (cells as u32, (cells >> 32) as u32);
        }
    }
}

/// Gives each row `WORDS` words of its own. It goes on past a short board, which saves a branch.
#[inline(always)]
fn copy_rows<const WORDS: usize>(block: &Block, board: usize, words: &mut [Plane]) {
    let bytes: &[u8; 1024 + 16] =
        bytemuck::cast_slice(block.walls_from(board)).first_chunk().expect("slack");
    let stride = block.infos()[board].stride;
    let mut bit = 0;
    for words in words.as_chunks_mut::<WORDS>().0 {
        black_box(());
        for (half, word) in words.iter_mut().enumerate() {
            let cells = *bytes[bit / 8 % 1024 + 4 * half..].first_chunk().expect("slack");
            word.0[board % 8] = (u64::from_le_bytes(cells) >> (bit % 8)) as u32;
        }
        bit += usize::from(stride);
    }
}
