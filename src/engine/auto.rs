//! The default engine: each board goes to the kernel that suits it.

use super::Engine;
use super::coins::CoinsKernel;
use super::marbles::{FirstKernel, MarblesKernel};
use crate::board::{Answer, Block, Grid, Limit, Puzzle, Stats, Texts};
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

    /// Gives each board's answer with no limit and the other piece taken off: red's, or that of the
    /// coin that falls sooner.
    pub fn solo_moves(&mut self, block: &Block) -> Vec<Answer> {
        let mut answers = vec![Answer::NO_WIN; block.len()];
        self.marbles.solo_moves(block, &mut answers);
        self.coins.solo_moves(block, &mut answers);
        answers
    }

    /// Counts the states and the shortest wins of each board in the block.
    pub fn count(&mut self, block: &Block, limit: Limit) -> Vec<Stats> {
        let mut marbles = [None; Block::CAPACITY];
        self.marbles.count_small(block, limit.depth(), &mut marbles);
        let stats = |(grid, known): (Grid<'_>, Option<Stats>)| {
            known.unwrap_or_else(|| match grid.puzzle() {
                Puzzle::Marbles => self.marbles.runs().stats(grid, limit.depth()),
                Puzzle::Coins => self.coins.stats(grid, limit.depth()),
            })
        };
        block.grids().zip(marbles).map(stats).collect()
    }
}

impl Engine for Auto {
    fn solve(
        &mut self,
        block: &Block,
        limit: Limit,
        answers: &mut [Answer],
        paths: Option<&mut Texts>,
    ) {
        let (depth, shapes) = (limit.depth(), block.shapes());
        let has = |puzzle| depth > 0 && shapes.iter().any(|info| info.puzzle == puzzle);
        answers.fill(Answer::NO_WIN);
        if has(Puzzle::Marbles) {
            self.marbles.solve(block, shapes, depth, paths.is_some(), answers);
        }
        if has(Puzzle::Coins) {
            let unsettled = self.coins.flood(block, shapes, depth, answers);
            if paths.is_none() {
                self.coins.settle(block, unsettled, depth, answers);
            }
        }
        let Some(paths) = paths else { return };
        for (place, answer) in answers.iter_mut().enumerate() {
            paths.push_with(|letters| {
                *answer = match block.infos()[place].puzzle {
                    _ if depth == 0 => Answer::NO_WIN,
                    Puzzle::Marbles => self.marbles.finish_with_path(block, place, depth, letters),
                    Puzzle::Coins => {
                        self.coins.finish_with_path(block, place, *answer, depth, letters)
                    }
                }
            });
        }
    }
}
