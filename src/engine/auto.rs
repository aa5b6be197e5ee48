//! The default engine: each board goes to the kernel that suits it.

use super::Engine;
use super::coins::CoinsKernel;
use super::marbles::{FirstKernel, MarblesKernel};
use crate::board::{Answer, Block, BoardInfo, Limit, Puzzle, Stats, Texts};
use crate::system::Simd;

pub(crate) struct Auto {
    marbles: MarblesKernel,
    coins: CoinsKernel,
}

impl Auto {
    pub fn new(simd: Simd) -> Auto {
        Auto::starting_with(FirstKernel::Small, simd)
    }

    pub(super) fn starting_with(first: FirstKernel, simd: Simd) -> Auto {
        Auto { marbles: MarblesKernel::new(simd, first), coins: CoinsKernel::new(simd) }
    }

    /// Adds the number of states and of shortest wins of each board in the block to `stats`.
    pub fn count(&mut self, block: &Block, limit: Limit, stats: &mut Vec<Stats>) {
        let mut marbles = [None; Block::CAPACITY];
        self.marbles.count(block, limit.depth(), &mut marbles);
        for (grid, marbles) in block.grids().zip(marbles) {
            stats.push(marbles.unwrap_or_else(|| self.coins.stats(grid, limit.depth())));
        }
    }
}

impl Engine for Auto {
    fn solve(&mut self, block: &Block, limit: Limit, answers: &mut [Answer]) {
        let depth @ 1.. = limit.depth() else { return answers.fill(Answer::NO_WIN) };
        let shapes = block.shapes();
        if has_puzzle(shapes, Puzzle::Marbles) {
            self.marbles.start(block, shapes, depth, false);
            self.marbles.finish(block, depth, answers);
        }
        if has_puzzle(shapes, Puzzle::Coins) {
            self.coins.solve_block(block, shapes, depth, answers);
        }
    }

    fn solve_with_paths(
        &mut self,
        block: &Block,
        limit: Limit,
        answers: &mut [Answer],
        paths: &mut Texts,
    ) {
        let depth @ 1.. = limit.depth() else {
            answers.iter().for_each(|_| paths.push_with(|_| ()));
            return answers.fill(Answer::NO_WIN);
        };
        let shapes = block.shapes();
        self.marbles.start(block, shapes, depth, true);
        self.coins.start(block, shapes, depth);
        for (place, answer) in answers.iter_mut().enumerate() {
            paths.push_with(|letters| {
                *answer = match block.infos()[place].puzzle {
                    Puzzle::Marbles => self.marbles.finish_with_path(block, place, depth, letters),
                    Puzzle::Coins => self.coins.finish_with_path(block, place, depth, letters),
                }
            });
        }
    }
}

fn has_puzzle(shapes: &[BoardInfo], puzzle: Puzzle) -> bool {
    shapes.iter().any(|info| info.puzzle == puzzle)
}
