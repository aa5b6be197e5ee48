//! The marbles kernel, for boards whose interior fits 8x8.
//!
//! It takes a whole block in three steps, none of which branches on a board: `layout` turns the
//! walls into tables, `bound` works out where red can still win from, and `frontier` moves every
//! board's states a level at a time, by `tilt` and `pack`. `paths` follows along for paths.
//! `docs/kernels.md` draws why each pruning rule is sound.

mod bound;
mod frontier;
mod layout;
mod pack;
mod paths;
mod tilt;

use bound::Bound;
use frontier::Frontier;
use layout::Layouts;
use paths::PathBits;

use crate::board::{Answer, Block, Grid, Move};
use crate::simd::Vector;

/// One value for each board of a block, so that a byte indexes it with no check.
type PerBoard<T> = [T; Block::CAPACITY];

/// Sixteen bytes for a shuffle to look up. Every back end is little-endian.
type ShuffleTable = [u64; 2];

pub(crate) struct MarblesKernel {
    /// Where each added board lies in its block.
    indices: PerBoard<u8>,
    count: usize,
    layouts: Box<Layouts>,
    bound: Box<Bound>,
    frontier: Frontier,
    paths: PathBits,
    /// For searches past the horizon. By board and by red's byte, a bit for each place of blue.
    seen: Vec<[u64; 128]>,
}

impl MarblesKernel {
    /// The most moves for which the bound alone keeps frontiers small.
    pub const HORIZON: u32 = 10;

    pub fn new() -> MarblesKernel {
        MarblesKernel {
            indices: [0; _],
            count: 0,
            layouts: Box::new(Layouts::new()),
            bound: Box::new(Bound::new()),
            frontier: Frontier::new(),
            paths: PathBits::new(),
            seen: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn takes(grid: Grid<'_>) -> bool {
        grid.rows() <= 10 && grid.cols() <= 10
    }

    #[inline(always)]
    pub fn add(&mut self, index: usize, grid: Grid<'_>) {
        let board = usize::from(self.count as u8);
        self.indices[board] = index as u8;
        self.layouts.add(board, grid);
        self.count += 1;
    }

    /// Forgets the boards added so far.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Solves the added boards within `depth` moves, which is 1 to [`MarblesKernel::HORIZON`].
    #[inline(always)]
    pub fn solve_near<V: Vector>(&mut self, depth: u32, with_paths: bool) {
        self.layouts.finish(self.count);
        self.bound.compute(&self.layouts, self.count, depth as usize - 1);
        self.frontier.seed(&self.layouts.starts[..self.count]);
        if with_paths {
            self.paths.seed(self.count);
        }
        let mut moves = 0;
        while u32::from(moves) < depth && self.frontier.len() > 0 {
            moves += 1;
            self.frontier.tilt::<V>(
                &self.layouts,
                self.bound.can_win(depth - u32::from(moves)),
                moves,
            );
            if with_paths {
                self.paths.follow::<V>(&self.frontier, moves);
            }
            self.frontier.repack::<V>();
        }
    }

    /// Solves them within any number of moves, by visited tables.
    #[inline(always)]
    pub fn solve_far<V: Vector>(&mut self, depth: u32) {
        // Most boards are done by then, and few states have come twice.
        const DEDUPLICATE_FROM: u16 = 5;
        self.layouts.finish(self.count);
        self.frontier.seed(&self.layouts.starts[..self.count]);
        if self.seen.len() < self.count {
            self.seen.resize(self.count, [0; _]);
        }
        let (mut moves, seen) = (0, &mut self.seen[..]);
        while u32::from(moves) < depth && self.frontier.len() > 0 {
            moves += 1;
            self.frontier.tilt::<V>(&self.layouts, &Bound::EVERYWHERE, moves);
            if moves == DEDUPLICATE_FROM {
                self.frontier.boards().for_each(|board| seen[board] = [0; _]);
            }
            if moves >= DEDUPLICATE_FROM {
                self.frontier.deduplicate(|board, [red, blue]| {
                    let word = &mut seen[board][usize::from(red % 128)];
                    let bit = 1 << (blue >> 1 & 0x38 | blue & 7);
                    std::mem::replace(word, *word | bit) & bit == 0
                });
            }
            self.frontier.repack::<V>();
        }
    }

    /// Writes the answers to their places in the block.
    #[inline(always)]
    pub fn write_answers(&self, answers: &mut [Answer]) {
        for (board, &index) in self.indices[..self.count].iter().enumerate() {
            answers[usize::from(index)] = self.frontier.answer(board);
        }
    }

    /// After a search with paths: the path of the board that was added as number `board`.
    #[inline(always)]
    pub fn path(&self, board: usize) -> Option<impl Iterator<Item = Move>> {
        self.frontier.answer(board).moves().map(|moves| self.paths.path(board, moves))
    }
}
