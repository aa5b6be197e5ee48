//! The default engine: each board goes to a kernel, or else to the general search.

use super::Engine;
use super::coins::CoinsKernel;
use super::marbles::MarblesKernel;
use super::search::DefaultSearch;
use crate::board::{Answer, Block, Grid, Limit, Move, Puzzle};
use crate::simd::{Kernel, Simd, Vector};

pub(super) struct Auto {
    simd: Simd,
    marbles: MarblesKernel,
    coins: CoinsKernel,
    general: DefaultSearch,
}

impl Auto {
    pub fn new(simd: Simd) -> Auto {
        let (marbles, coins) = (MarblesKernel::new(), CoinsKernel::new());
        Auto { simd, marbles, coins, general: DefaultSearch::new(simd) }
    }
}

impl Engine for Auto {
    fn solve(&mut self, block: &Block, limit: Limit, answers: &mut [Answer]) {
        if limit.depth() == 0 {
            return answers.fill(Answer::NO_WIN);
        }
        self.simd.run(Pass { engine: self, block, limit, answers });
    }

    fn path(&mut self, grid: Grid<'_>, moves: u32) -> &[Move] {
        match grid.puzzle() {
            Puzzle::Marbles => self.general.path(grid, moves),
            Puzzle::Coins => self.coins.path(self.simd, grid, moves),
        }
    }
}

struct Pass<'a> {
    engine: &'a mut Auto,
    block: &'a Block,
    limit: Limit,
    answers: &'a mut [Answer],
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn vector<V: Vector>(self) {
        let Pass { engine, block, limit, answers } = self;
        for (index, answer) in answers.iter_mut().enumerate() {
            let grid = block.grid(index);
            match grid.puzzle() {
                Puzzle::Coins => *answer = engine.coins.answer::<V>(grid, limit.depth()),
                Puzzle::Marbles if MarblesKernel::takes(grid) => engine.marbles.add(index, grid),
                Puzzle::Marbles => *answer = engine.general.answer(grid, limit),
            }
        }
        let horizon = limit.depth().min(MarblesKernel::HORIZON);
        for (index, answer) in engine.marbles.solve::<V>(horizon) {
            answers[index] = if horizon < limit.depth() && answer == Answer::NO_WIN {
                engine.general.answer(block.grid(index), limit)
            } else {
                answer
            };
        }
    }

    fn portable(self) {
        let Pass { engine, block, limit, answers } = self;
        for (grid, answer) in block.grids().zip(answers) {
            *answer = match grid.puzzle() {
                Puzzle::Coins => engine.coins.portable_answer(grid, limit.depth()),
                Puzzle::Marbles => engine.general.answer(grid, limit),
            };
        }
    }
}
