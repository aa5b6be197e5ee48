//! Any number of packed boards.

use std::ops::Range;
use std::sync::Arc;
use std::{fmt, io};

use super::{Block, Board, BoardInfo, Grid};
use crate::system::{Flow, Result, WorkerPool};

/// Valid boards of either puzzle and any sizes, packed: a 10x10 board takes 30 bytes.
///
/// ```
/// use tiltmill::{Board, Boards};
///
/// let boards: Boards = Board::parse_all("oo\n\no./.o\n\no.#o")?.into_iter().collect();
/// assert_eq!((boards.len(), boards.largest()), (3, (2, 4)));
///
/// let mut text = Vec::new();
/// boards.select([2, 0]).write(&mut text)?;
/// assert_eq!(text, b"1 4\no.#o\n1 2\noo\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Boards {
    /// Each worker fills parts of its own, and they are joined as they are. None is empty.
    parts: Vec<Part>,
}

/// Consecutive boards in three arrays. A clone shares them.
#[derive(Clone, Default)]
pub(crate) struct Part {
    /// The number of boards before these.
    first: usize,
    infos: Arc<Vec<BoardInfo>>,
    /// A move changes no wall, so the boards after it share these with the boards before.
    walls: Arc<PackedWalls>,
}

#[derive(Clone, Default)]
struct PackedWalls {
    /// The index in `words` of each board's walls.
    starts: Vec<u32>,
    words: Vec<u64>,
    /// The most rows and the most columns.
    largest: (u8, u8),
}

impl Boards {
    /// The number of boards.
    pub fn len(&self) -> usize {
        self.parts.last().map_or(0, |part| part.indices().end)
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The board at this index, or `None` past the end.
    pub fn get(&self, index: usize) -> Option<Board> {
        (index < self.len()).then(|| Board::from_grid(self.grid(index)))
    }

    /// Each board in turn.
    pub fn iter(&self) -> impl Iterator<Item = Board> {
        self.grids().map(Board::from_grid)
    }

    /// The most rows and the most columns that any board has.
    pub fn largest(&self) -> (usize, usize) {
        let sizes = self.parts.iter().map(Part::largest);
        sizes.fold((0, 0), |most, size| (most.0.max(size.0), most.1.max(size.1)))
    }

    /// About how much memory the boards take.
    pub fn size_in_bytes(&self) -> usize {
        let bytes = |Part { infos, walls, .. }: &Part| {
            size_of_val(&infos[..]) + size_of_val(&walls.starts[..]) + size_of_val(&walls.words[..])
        };
        self.parts.iter().map(bytes).sum()
    }

    /// Adds a board at the end.
    pub fn push(&mut self, board: Board) {
        self.push_grid(board.grid());
    }

    /// Adds other boards at the end. That takes no more memory than the two had.
    pub fn append(&mut self, other: Boards) {
        for mut part in other.parts {
            if part.infos.len() < Part::FEWEST_KEPT {
                part.grids().for_each(|grid| self.push_grid(grid));
            } else {
                part.first = self.len();
                part.shrink_to_fit();
                self.parts.push(part);
            }
        }
    }

    /// The boards at these indices, in this order.
    ///
    /// # Panics
    /// If an index is past the end.
    #[must_use]
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Boards {
        let mut selected = Boards::default();
        indices.into_iter().for_each(|index| selected.push_grid(self.grid(index)));
        selected
    }

    /// Writes the boards in the clean form. The writer needs no buffer.
    ///
    /// # Errors
    /// Returns any error of the writer.
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        let mut text = Vec::new();
        for grid in self.grids() {
            grid.write_clean(&mut text);
            if text.len() >= 1 << 18 {
                out.write_all(&text)?;
                text.clear();
            }
        }
        out.write_all(&text)
    }

    pub(crate) fn push_grid(&mut self, grid: Grid<'_>) {
        let Part { infos, walls, .. } = self.open_part();
        Arc::make_mut(infos).push(*grid.info);
        let walls = Arc::make_mut(walls);
        walls.starts.push(walls.words.len() as u32);
        walls.words.extend_from_slice(&grid.words[..grid.info.words()]);
        walls.widen_for(std::slice::from_ref(grid.info));
    }

    pub(crate) fn push_block(&mut self, block: &Block) {
        let (new_infos, starts, words) = block.arrays();
        if new_infos.is_empty() {
            return;
        }
        let Part { infos, walls, .. } = self.open_part();
        let infos = Arc::make_mut(infos);
        let walls = Arc::make_mut(walls);
        if infos.is_empty() && block.is_full() {
            // More will follow, and growing step by step would copy every board again.
            infos.reserve(Part::USUAL_BLOCKS * new_infos.len());
            walls.starts.reserve(Part::USUAL_BLOCKS * new_infos.len());
            walls.words.reserve((Part::USUAL_BLOCKS * words.len()).min(1 << 16));
        }
        infos.extend_from_slice(new_infos);
        let before = walls.words.len() as u32;
        walls.starts.extend(starts.iter().map(|&start| before + u32::from(start)));
        walls.words.extend_from_slice(words);
        walls.widen_for(new_infos);
    }

    pub(crate) fn grid(&self, index: usize) -> Grid<'_> {
        let part = self.part_with(index);
        part.grid(index - part.first)
    }

    pub(crate) fn grids(&self) -> impl Iterator<Item = Grid<'_>> {
        self.parts.iter().flat_map(Part::grids)
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(crate) fn part_with(&self, index: usize) -> &Part {
        assert!(index < self.len(), "no board {index} among {}", self.len());
        &self.parts[self.parts.partition_point(|part| part.first <= index) - 1]
    }

    /// Threads for work on every board.
    pub(crate) fn pool(&self) -> Result<WorkerPool> {
        /// Fewer boards are done sooner than threads start.
        const PARALLEL_FROM: usize = 1 << 15;
        WorkerPool::new(if self.len() < PARALLEL_FROM { 1 } else { usize::MAX })
    }

    /// Gives `work` each part with its boards' share of `out`, and `take` the results in order.
    pub(super) fn for_each_part<T: Send, R: Send>(
        &self,
        mut out: &mut [T],
        work: impl Fn(&Part, &mut [T]) -> R + Sync,
        mut take: impl FnMut(R),
    ) {
        let work = &work;
        let per_board = out.len() / self.len().max(1);
        let tasks = self.parts().iter().map(|part| {
            let own = out.split_off_mut(..part.indices().len() * per_board).expect("a share");
            move || work(part, own)
        });
        match self.pool() {
            Ok(pool) => {
                _ = pool.in_order(tasks, |result| {
                    take(result);
                    Ok(Flow::Continue)
                });
            }
            Err(_) => tasks.for_each(|mut task| take(task())),
        }
    }

    /// The last part, or a new one if that is full.
    fn open_part(&mut self) -> &mut Part {
        if self.parts.last().is_none_or(|part| part.infos.len() >= Part::FULL) {
            self.parts.last_mut().into_iter().for_each(Part::shrink_to_fit);
            self.parts.push(Part { first: self.len(), ..Part::default() });
        }
        self.parts.last_mut().expect("a part was just added")
    }
}

impl Part {
    /// A part of this many boards takes no more, so its words can be counted in 32 bits.
    const FULL: usize = 1 << 14;
    /// Smaller parts are copied when they are appended, so that they cannot pile up.
    const FEWEST_KEPT: usize = 256;
    /// The blocks of a task of small boards.
    const USUAL_BLOCKS: usize = 32;

    /// The indices of its boards among all.
    pub fn indices(&self) -> Range<usize> {
        self.first..self.first + self.infos.len()
    }

    pub fn largest(&self) -> (usize, usize) {
        (self.walls.largest.0.into(), self.walls.largest.1.into())
    }

    #[inline(always)]
    pub fn grid(&self, index: usize) -> Grid<'_> {
        let words = &self.walls.words[self.walls.starts[index] as usize..];
        Grid { info: &self.infos[index], words }
    }

    #[inline]
    pub fn grids(&self) -> impl ExactSizeIterator<Item = Grid<'_>> {
        let PackedWalls { starts, words, .. } = &*self.walls;
        let boards = self.infos.iter().zip(starts);
        boards.map(|(info, &start)| Grid { info, words: &words[start as usize..] })
    }

    pub fn infos(&self) -> &[BoardInfo] {
        &self.infos
    }

    /// Makes the block hold the boards with these indices among all, which are in this part.
    pub fn fill(&self, indices: Range<usize>, block: &mut Block) {
        let range = indices.start - self.first..indices.end - self.first;
        let PackedWalls { starts, words, .. } = &*self.walls;
        let end = starts.get(range.end).map_or(words.len(), |&start| start as usize);
        let words = &words[starts[range.start] as usize..end];
        block.load(&self.infos[range.clone()], &starts[range], words);
    }

    /// Gives a part that shares these walls, and has the pieces elsewhere.
    pub fn with_infos(&self, infos: Vec<BoardInfo>) -> Boards {
        debug_assert_eq!(infos.len(), self.infos.len());
        Part { first: 0, infos: infos.into(), walls: self.walls.clone() }.into()
    }

    fn shrink_to_fit(&mut self) {
        // Shrinking in place leaves holes that no later part fits, which add an eighth.
        fn fit<T: Clone>(items: &mut Vec<T>) {
            if items.capacity() > items.len() {
                *items = items.to_vec();
            }
        }
        Arc::get_mut(&mut self.infos).into_iter().for_each(fit);
        if let Some(walls) = Arc::get_mut(&mut self.walls) {
            fit(&mut walls.starts);
            fit(&mut walls.words);
        }
    }
}

impl PackedWalls {
    #[inline]
    fn widen_for(&mut self, infos: &[BoardInfo]) {
        let wider = |(rows, cols), info: &BoardInfo| (info.rows.max(rows), info.cols.max(cols));
        self.largest = infos.iter().fold(self.largest, wider);
    }
}

impl From<Part> for Boards {
    fn from(part: Part) -> Boards {
        Boards { parts: vec![Part { first: 0, ..part }] }
    }
}

impl Extend<Board> for Boards {
    fn extend<I: IntoIterator<Item = Board>>(&mut self, boards: I) {
        boards.into_iter().for_each(|board| self.push(board));
    }
}

impl FromIterator<Board> for Boards {
    fn from_iter<I: IntoIterator<Item = Board>>(boards: I) -> Boards {
        let mut packed = Boards::default();
        packed.extend(boards);
        packed
    }
}

/// Gives each board of [`Boards`] in turn.
#[derive(Clone, Debug)]
pub struct BoardsIter {
    boards: Boards,
    indices: Range<usize>,
}

impl Iterator for BoardsIter {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        self.boards.get(self.indices.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl ExactSizeIterator for BoardsIter {}

impl IntoIterator for Boards {
    type Item = Board;
    type IntoIter = BoardsIter;

    fn into_iter(self) -> BoardsIter {
        BoardsIter { indices: 0..self.len(), boards: self }
    }
}

impl IntoIterator for &Boards {
    type Item = Board;
    type IntoIter = BoardsIter;

    fn into_iter(self) -> BoardsIter {
        // A clone shares the boards' memory.
        self.clone().into_iter()
    }
}

impl PartialEq for Boards {
    fn eq(&self, other: &Boards) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl Eq for Boards {}

impl fmt::Debug for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards").field("len", &self.len()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_board, board, seeded};

    proptest! {
        #![proptest_config(seeded(20))]

        #[test]
        fn boards_come_back_however_they_were_joined(pieces in vec(vec(any_board(), 0..400), 0..4)) {
            let all = pieces.concat();
            let mut joined = Boards::default();
            for piece in &pieces {
                let mut packed = Boards::default();
                piece.chunks(Block::CAPACITY).for_each(|some| packed.push_block(&Block::of(some)));
                joined.append(packed);
            }
            prop_assert!(joined.iter().eq(all.iter().cloned()));
            prop_assert!(joined.select((0..all.len()).rev()).iter().eq(all.iter().rev().cloned()));
            prop_assert_eq!(joined.get(all.len()), None);

            let mut block = Block::new();
            for part in joined.parts() {
                let Range { start, end } = part.indices();
                let range = start + (end - start) / 3..end.min(start + Block::CAPACITY);
                part.fill(range.clone(), &mut block);
                let wanted = all[range].iter().cloned();
                prop_assert!(block.grids().map(Board::from_grid).eq(wanted));
            }
        }
    }

    #[test]
    fn boards_are_pushed_extended_and_iterated_like_a_vector() {
        let list = ["oo", "o#o", "o./.o"].map(board);
        let mut boards = Boards::default();
        boards.push(list[0].clone());
        let before = boards.clone();
        boards.extend(list[1..].iter().cloned());
        assert_eq!(Vec::from_iter(&boards), list);
        assert_eq!(Vec::from_iter(before), list[..1]);
    }

    #[test]
    fn a_judge_sized_board_takes_30_bytes() {
        let wall = "#".repeat(10);
        let rows = format!("{wall}/#RBO.....#/{}{wall}", "#........#/".repeat(7));
        let boards: Boards = std::iter::repeat_n(board(&rows), 3 * Part::FULL).collect();
        let bytes = |Part { infos, walls, .. }: &Part| {
            let infos = infos.capacity() * size_of::<BoardInfo>();
            infos + 4 * walls.starts.capacity() + 8 * walls.words.capacity()
        };
        assert_eq!(boards.parts().iter().map(bytes).sum::<usize>(), 30 * boards.len());
        assert_eq!(boards.get(2 * Part::FULL), Some(board(&rows)));
    }
}
