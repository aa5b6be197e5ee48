//! The coins kernel, for every size and limit.
//!
//! ```text
//! flood the floor from the edge, a level at a time, until it holds a coin    flood, levels
//! if it holds just one: that level is the answer
//! if it holds both: search from tie to tie                                   ties
//!
//! ####1##
//! #5432##    A coin's level is its *distance*: its fewest moves to fall alone.
//! #######
//! ```
//! The flood runs on planes, for a whole block at once. A board that needs more levels than most,
//! or has too few beside it, is flooded alone. `docs/kernels.md` draws why the search is sound.
//! `path` spells the win out, and `positions` and `solutions` count for the statistics.

mod flood;
mod levels;
mod path;
mod positions;
mod solo;
mod solutions;
mod ties;

use flood::BlockFlood;
use levels::{Coin, DistanceLevels};
use path::PathFinder;
use positions::PositionSets;
use solutions::count_solutions;
use ties::TieSearch;

use super::planes::{Plane, Selection};
use crate::board::{Answer, Block, BoardInfo, Grid, Position, Puzzle, Stats};
use crate::system::{Simd, with_back_end, with_cpu_features};

#[derive(Default)]
pub(crate) struct CoinsKernel {
    simd: Simd,
    flood: BlockFlood,
    /// The levels of a board that is flooded alone.
    alone: DistanceLevels,
    ties: TieSearch,
    paths: PathFinder,
    positions: PositionSets,
}

impl CoinsKernel {
    pub fn new(simd: Simd) -> CoinsKernel {
        CoinsKernel { simd, ..CoinsKernel::default() }
    }

    /// Floods the block's coins boards, whose answers must be `NO_WIN` so far, and writes their
    /// distances there. It gives the boards that need more than that.
    pub fn flood(
        &mut self,
        block: &Block,
        shapes: &[BoardInfo],
        depth: u32,
        answers: &mut [Answer],
    ) -> Plane {
        let selection = &Selection::new(block, shapes, |info| info.puzzle == Puzzle::Coins);
        with_back_end!(self.simd, |back_end| self
            .flood
            .run(back_end, block, selection, depth, answers))
    }

    /// Turns the distances of these flooded boards into their answers.
    pub fn settle(&mut self, block: &Block, boards: Plane, depth: u32, answers: &mut [Answer]) {
        with_cpu_features!(self.simd, {
            boards.for_each(
                #[inline(always)]
                |board| answers[board] = self.finish(block, board, answers[board], depth, None),
            );
        });
    }

    /// Gives the answer of one flooded board, and adds the letters of its first shortest win.
    pub fn finish_with_path(
        &mut self,
        block: &Block,
        board: usize,
        distance: Answer,
        depth: u32,
        letters: &mut Vec<u8>,
    ) -> Answer {
        with_cpu_features!(self.simd, self.finish(block, board, distance, depth, Some(letters)))
    }

    pub fn stats(&mut self, grid: Grid<'_>, depth: u32) -> Stats {
        self.alone.load_board(grid);
        let coins = coins_at(&self.alone, grid.start(), 0);
        let win = search(&mut self.alone, &mut self.ties, coins, 1, depth);
        let solutions = win.map_or(0, |moves| count_solutions(&mut self.alone, coins, moves));
        Stats { states: with_back_end!(self.simd, |_| self.positions.count(grid)), solutions }
    }

    /// Searches the block's levels as far as they reach, and then floods the board alone.
    #[inline(always)]
    fn finish(
        &mut self,
        block: &Block,
        board: usize,
        Answer(at_least): Answer,
        depth: u32,
        letters: Option<&mut Vec<u8>>,
    ) -> Answer {
        let BlockFlood { levels, reach, walls } = &mut self.flood;
        walls.upcoming.fetch_lines(7);
        let (mut levels, grid) = (levels, block.grid(board));
        let mut coins = coins_at(levels, grid.start(), board);
        let mut found = None;
        if at_least > 0 {
            found = search(levels, &mut self.ties, coins, at_least, *reach);
        }
        if found.is_none() && *reach < depth {
            levels = &mut self.alone;
            levels.load_board(grid);
            coins = coins_at(levels, grid.start(), 0);
            found = search(levels, &mut self.ties, coins, 1, depth);
        }
        let Some(moves) = found else { return Answer::NO_WIN };
        if let Some(letters) = letters {
            self.paths.write(levels, coins, moves, letters);
        }
        Answer(moves)
    }
}

#[inline(always)]
fn coins_at(levels: &DistanceLevels, [first, second]: Position, board: usize) -> [Coin; 2] {
    [levels.coin(first, board), levels.coin(second, board)]
}

/// Gives the answer within `depth`, for coins that are no nearer to falling than `at_least`.
#[inline(always)]
fn search(
    levels: &mut DistanceLevels,
    ties: &mut TieSearch,
    coins: [Coin; 2],
    at_least: u32,
    depth: u32,
) -> Option<u32> {
    let (distance, is_tied) = smaller_distance(levels, coins, at_least, depth)?;
    if is_tied { ties.answer(levels, coins, distance, depth) } else { Some(distance) }
}

/// Gives the distance of the nearer coin, and whether the two are tied.
#[inline(always)]
fn smaller_distance(
    levels: &mut DistanceLevels,
    coins: [Coin; 2],
    at_least: u32,
    depth: u32,
) -> Option<(u32, bool)> {
    for level in at_least..depth + 1 {
        if level > levels.last && !levels.extend() {
            break;
        }
        let [first, second] = levels.both_within(level, coins);
        if first | second {
            return Some((level, first & second));
        }
    }
    None
}
