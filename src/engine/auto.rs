//! The default engine: each board goes to the kernel that suits it.

use std::hint::select_unpredictable as select;

use super::Engine;
use super::coins::CoinsKernel;
use super::marbles::MarblesKernel;
use crate::board::{Answer, Block, Limit, Puzzle, Texts};
use crate::simd::Simd;

/// The first kernel that marbles boards may take. The lab races all three.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstKernel {
    Small,
    Large,
    Runs,
}

pub(super) struct Auto {
    first: FirstKernel,
    marbles: MarblesKernel,
    coins: CoinsKernel,
}

impl Auto {
    pub fn new(simd: Simd) -> Auto {
        let first = if simd == Simd::OFF { FirstKernel::Large } else { FirstKernel::Small };
        Auto::starting_with(first, simd)
    }

    pub fn starting_with(first: FirstKernel, simd: Simd) -> Auto {
        Auto { first, marbles: MarblesKernel::new(simd), coins: CoinsKernel::new(simd) }
    }

    /// Starts on the block's marbles boards, and says whether it has coins boards too.
    fn search_marbles(&mut self, block: &Block, depth: u32, with_paths: bool) -> bool {
        let small_side =
            if self.first == FirstKernel::Small { MarblesKernel::SMALL_SIDE } else { 0 };
        // The places of the small boards from the front, and those of the large ones from the back.
        let (mut places, mut small, mut large) = ([0; Block::CAPACITY], 0, Block::CAPACITY);
        for (place, info) in block.infos().iter().enumerate() {
            if info.puzzle == Puzzle::Marbles {
                let fits = info.rows.max(info.cols) <= small_side;
                places[select(fits, small, large - 1) % Block::CAPACITY] = place as u8;
                (small, large) = (small + usize::from(fits), large - usize::from(!fits));
            }
        }
        if small > 0 {
            self.marbles.search_small(block, &places[..small], depth, with_paths);
        }
        let large = &mut places[large..];
        match self.first {
            _ if large.is_empty() => {}
            FirstKernel::Runs => self.marbles.leave_open(large),
            _ => self.marbles.search_large(block, large, depth),
        }
        small + large.len() < block.len()
    }
}

impl Engine for Auto {
    fn solve(&mut self, block: &Block, limit: Limit, answers: &mut [Answer]) {
        let depth @ 1.. = limit.depth() else { return answers.fill(Answer::NO_WIN) };
        let has_coins = self.search_marbles(block, depth, false);
        self.marbles.finish_block(block, depth, answers);
        if has_coins {
            self.coins.solve_block(block, depth, answers);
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
        self.search_marbles(block, depth, true);
        for (place, answer) in answers.iter_mut().enumerate() {
            paths.push_with(|letters| {
                *answer = match block.infos()[place].puzzle {
                    Puzzle::Marbles => self.marbles.finish_with_path(block, place, depth, letters),
                    Puzzle::Coins => self.coins.solve_with_path(block.grid(place), depth, letters),
                }
            });
        }
    }
}
