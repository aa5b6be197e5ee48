//! The coins kernel, for every size and limit.
//!
//! ```text
//! flood the floor from the edge, a level at a time, until it holds a coin    levels, flood
//! if it holds just one: that level is the answer
//! if it holds both: search from tie to tie                                   ties
//! ```
//! A level is a bitboard with a word, or half a word, for each row:
//! ```text
//! ####.##        0000100        0000100
//! #.o..o#        0000000        0000100     A coin's level is its *distance*:
//! #######        0000000        0000000     its fewest moves to fall alone.
//! the board      level 1        level 2
//! ```
//! `docs/kernels.md` draws why that is sound. `path` spells the win out, and `positions` and
//! `solutions` count for the statistics.

mod flood;
mod labels;
mod levels;
mod path;
mod positions;
mod solutions;
mod ties;

use levels::DistanceLevels;
use path::PathFinder;
use positions::PositionSets;
use solutions::SolutionCounter;
use ties::TieSearch;

use crate::board::{Answer, Block, Grid, Position, Puzzle, Stats};
use crate::system::simd::{Kernel, Simd, Vector};

pub(crate) struct CoinsKernel {
    simd: Simd,
    distances: DistanceLevels,
    ties: TieSearch,
    paths: PathFinder,
    positions: PositionSets,
    solutions: SolutionCounter,
}

impl CoinsKernel {
    pub fn new(simd: Simd) -> CoinsKernel {
        CoinsKernel {
            simd,
            distances: DistanceLevels::new(),
            ties: TieSearch::default(),
            paths: PathFinder::default(),
            positions: PositionSets::default(),
            solutions: SolutionCounter::default(),
        }
    }

    /// Writes the answers of the block's coins boards. `depth` is 1 or more.
    pub fn solve_block(&mut self, block: &Block, depth: u32, answers: &mut [Answer]) {
        self.simd.run(BlockPass { kernel: self, block, depth, answers });
    }

    /// Also adds the letters of the first shortest win.
    pub fn solve_with_path(&mut self, grid: Grid<'_>, depth: u32, letters: &mut Vec<u8>) -> Answer {
        self.simd.run(PathPass { kernel: self, grid, depth, letters })
    }

    pub fn stats(&mut self, grid: Grid<'_>, depth: u32) -> Stats {
        self.simd.with_cpu_features(
            #[inline(always)]
            || {
                let moves = self.portable_answer(grid, depth.max(1)).moves();
                let solutions = match moves.filter(|&moves| moves <= depth) {
                    Some(moves) => self.solutions.count(&mut self.distances, grid.start(), moves),
                    None => 0,
                };
                Stats { states: self.positions.count(grid), solutions }
            },
        )
    }

    #[inline(always)]
    fn answer<V: Vector>(&mut self, grid: Grid<'_>, depth: u32) -> Answer {
        match flood::start::<V>(&mut self.distances, grid, depth) {
            true => Answer(self.distances.last_level()),
            false => self.finish(grid.start(), depth),
        }
    }

    #[inline(always)]
    fn portable_answer(&mut self, grid: Grid<'_>, depth: u32) -> Answer {
        self.distances.start(grid);
        self.finish(grid.start(), depth)
    }

    /// Floods on from levels of which the earlier hold neither coin.
    #[inline(always)]
    fn finish(&mut self, coins: Position, depth: u32) -> Answer {
        loop {
            let distance = self.distances.last_level();
            match (
                self.distances.within(distance, coins[0]),
                self.distances.within(distance, coins[1]),
            ) {
                (true, true) => {
                    return self.ties.answer(&mut self.distances, coins, distance, depth);
                }
                (false, false) if distance < depth && self.distances.extend() => {}
                (false, false) => return Answer::NO_WIN,
                _ => return Answer(distance),
            }
        }
    }

    #[inline(always)]
    fn write_path(&mut self, coins: Position, answer: Answer, letters: &mut Vec<u8>) {
        if let Some(moves) = answer.moves() {
            self.paths.write(&mut self.distances, coins, moves, letters);
        }
    }
}

struct BlockPass<'a> {
    kernel: &'a mut CoinsKernel,
    block: &'a Block,
    depth: u32,
    answers: &'a mut [Answer],
}

impl Kernel for BlockPass<'_> {
    type Output = ();

    #[inline(always)]
    fn vector<V: Vector>(self) {
        let mut upcoming = self.block.upcoming;
        for (place, answer) in self.answers.iter_mut().enumerate() {
            let grid = self.block.grid(place);
            if grid.puzzle() == Puzzle::Coins {
                upcoming.fetch_share();
                *answer = self.kernel.answer::<V>(grid, self.depth);
            }
        }
    }

    fn portable(self) {
        for (grid, answer) in self.block.grids().zip(self.answers) {
            if grid.puzzle() == Puzzle::Coins {
                *answer = self.kernel.portable_answer(grid, self.depth);
            }
        }
    }
}

struct PathPass<'a> {
    kernel: &'a mut CoinsKernel,
    grid: Grid<'a>,
    depth: u32,
    letters: &'a mut Vec<u8>,
}

impl Kernel for PathPass<'_> {
    type Output = Answer;

    #[inline(always)]
    fn vector<V: Vector>(self) -> Answer {
        let answer = self.kernel.answer::<V>(self.grid, self.depth);
        self.kernel.write_path(self.grid.start(), answer, self.letters);
        answer
    }

    fn portable(self) -> Answer {
        let answer = self.kernel.portable_answer(self.grid, self.depth);
        self.kernel.write_path(self.grid.start(), answer, self.letters);
        answer
    }
}
