//! The packed boards that readers fill and engines take.

use super::{BoardInfo, Grid, MAX_SIDE, Puzzle, UnpackedBoard};
use crate::system::prefetch::Upcoming;

/// A block holds up to [`Block::CAPACITY`] valid boards of either puzzle, in arrays that are
/// allocated once.
pub(crate) struct Block {
    len: usize,
    infos: Box<[BoardInfo; Block::CAPACITY]>,
    /// The index in `words` of each board's walls, and then of the next board's.
    starts: Box<[u16; Block::CAPACITY + 1]>,
    words: Box<[u64; Block::WORDS]>,
    /// The text that comes after these boards, as much as they took, for a kernel to fetch.
    pub upcoming: Upcoming,
    /// The decoder of packed files sets this on its own block, to save a look at every board.
    pub(super) has_one_shape: bool,
}

impl Block {
    /// A board's place in its block fits a byte.
    pub const CAPACITY: usize = 256;
    /// The words of the largest board, with CRLF line ends.
    pub const MAX_WORDS: usize = MAX_SIDE + 2;
    const WORDS: usize = (Block::CAPACITY + 16) * Block::MAX_WORDS;

    pub fn new() -> Block {
        Block {
            len: 0,
            infos: Box::new([BoardInfo::blank(Puzzle::Coins, 0, 0); _]),
            starts: Box::new([0; Block::CAPACITY + 1]),
            words: vec![0; Block::WORDS].try_into().expect("as long as the array"),
            upcoming: Upcoming::default(),
            has_one_shape: false,
        }
    }

    /// Builds a block from at most 256 boards.
    #[cfg(any(test, feature = "internals"))]
    pub fn of(boards: &[impl std::borrow::Borrow<super::Board>]) -> Block {
        let mut block = Block::new();
        boards.iter().for_each(|board| block.push(board.borrow().grid()));
        block
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_full(&self) -> bool {
        self.len >= Block::CAPACITY
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn grid(&self, index: usize) -> Grid<'_> {
        Grid { info: &self.infos[index], words: &self.walls_from(index)[..Block::MAX_WORDS + 2] }
    }

    /// Gives the walls of the boards from this one on, end to end. Old walls follow them, enough
    /// for eight boards, so that a kernel may load whole groups.
    #[inline(always)]
    pub fn walls_from(&self, index: usize) -> &[u64] {
        &self.words[usize::from(self.starts[index])..]
    }

    pub fn grids(&self) -> impl ExactSizeIterator<Item = Grid<'_>> {
        (0..self.len).map(|index| self.grid(index))
    }

    /// Gives the infos, where each board's walls begin, and the walls.
    pub(super) fn arrays(&self) -> (&[BoardInfo], &[u16], &[u64]) {
        let words = &self.words[..usize::from(self.starts[self.len])];
        (self.infos(), &self.starts[..self.len], words)
    }

    /// Replaces the boards. The first start stands for the first of `words`.
    pub(super) fn load(&mut self, infos: &[BoardInfo], starts: &[u32], words: &[u64]) {
        self.len = infos.len();
        self.infos[..self.len].copy_from_slice(infos);
        for (own, start) in self.starts.iter_mut().zip(starts) {
            *own = (start - starts[0]) as u16;
        }
        self.starts[self.len] = words.len() as u16;
        self.words[..words.len()].copy_from_slice(words);
    }

    pub fn infos(&self) -> &[BoardInfo] {
        &self.infos[..self.len]
    }

    /// Gives the first info alone if all boards have its puzzle, size and stride, and otherwise
    /// all.
    pub fn shapes(&self) -> &[BoardInfo] {
        let is_uniform = self.has_one_shape || BoardInfo::alike(self.infos()) == self.len;
        &self.infos[..if is_uniform { self.len.min(1) } else { self.len }]
    }

    /// Gives room for the next board's walls.
    #[inline(always)]
    pub fn vacancy(&mut self) -> &mut [u64; Block::MAX_WORDS] {
        self.words[usize::from(self.starts[self.len])..]
            .first_chunk_mut()
            .expect("room for any board")
    }

    /// Gives the next board its info.
    #[inline(always)]
    pub fn stage(&mut self, info: BoardInfo) {
        self.infos[self.len] = info;
        self.starts[self.len + 1] = self.starts[self.len] + info.words() as u16;
    }

    /// Adds the staged board to the block.
    pub fn commit(&mut self) {
        self.len += 1;
    }

    /// Adds `count` boards of `words` words each. The caller must fill in their infos and walls,
    /// and may write past those.
    #[inline(always)]
    pub fn extend_alike(&mut self, count: usize, words: usize) -> (&mut [BoardInfo], &mut [u64]) {
        let first = self.len;
        let start = self.starts[first];
        self.len += count;
        for (board, end) in self.starts[first + 1..][..count].iter_mut().enumerate() {
            *end = start + (board as u16 + 1) * words as u16;
        }
        (&mut self.infos[first..self.len], &mut self.words[start.into()..])
    }

    pub fn push(&mut self, grid: Grid<'_>) {
        let words = grid.info.words();
        self.vacancy()[..words].copy_from_slice(&grid.words[..words]);
        self.stage(*grid.info);
        self.commit();
    }

    pub fn push_unpacked(&mut self, unpacked: &UnpackedBoard) {
        unpacked.pack(self.vacancy());
        self.stage(unpacked.info());
        self.commit();
    }
}
