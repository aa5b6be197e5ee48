//! The default engine: each board goes to a kernel, or else to the general search.

use super::Engine;
use super::coins::CoinsKernel;
use super::encoding::Packed;
use super::marbles::MarblesKernel;
use super::search::{DefaultSearch, Search};
use super::visited::Recent;
use crate::board::{Answer, Block, Grid, Limit, Move, Puzzle, Texts};
use crate::simd::{Kernel, Simd, Vector};

pub(super) struct Auto {
    simd: Simd,
    marbles: MarblesKernel,
    coins: CoinsKernel,
    general: General,
}

/// The general search for marbles, with the visited table that suits the limit.
struct General {
    shallow: Search<Packed, Recent>,
    deep: DefaultSearch,
}

impl General {
    fn answer(&mut self, grid: Grid<'_>, limit: Limit) -> Answer {
        // A marbles search of this depth ends soon even if nothing is remembered.
        match limit.depth() <= 12 {
            true => self.shallow.answer(grid, limit),
            false => self.deep.answer(grid, limit),
        }
    }
}

impl Auto {
    pub fn new(simd: Simd) -> Auto {
        let (marbles, coins) = (MarblesKernel::new(), CoinsKernel::new());
        Auto {
            simd,
            marbles,
            coins,
            general: General { shallow: Search::new(simd), deep: Search::new(simd) },
        }
    }
}

impl Engine for Auto {
    fn solve(&mut self, block: &Block, limit: Limit, answers: &mut [Answer]) {
        self.simd.run(Pass { engine: self, block, limit, answers, with_paths: false });
    }

    fn path(&mut self, grid: Grid<'_>, moves: u32) -> &[Move] {
        match grid.puzzle() {
            Puzzle::Marbles => self.general.deep.path(grid, moves),
            Puzzle::Coins => self.coins.path(self.simd, grid, moves),
        }
    }

    fn solve_with_paths(
        &mut self,
        block: &Block,
        limit: Limit,
        answers: &mut [Answer],
        paths: &mut Texts,
    ) {
        let has_trails =
            self.simd.run(Pass { engine: self, block, limit, answers, with_paths: true });
        let mut added = 0..;
        for (grid, answer) in block.grids().zip(answers) {
            let in_kernel =
                has_trails && grid.puzzle() == Puzzle::Marbles && MarblesKernel::takes(grid);
            if let Some(path) = in_kernel.then(|| self.marbles.path(added.next()?)).flatten() {
                paths.push_path(path);
                continue;
            }
            if in_kernel && limit.depth() > MarblesKernel::HORIZON {
                *answer = self.general.answer(grid, limit);
            }
            self.push_path(grid, *answer, paths);
        }
    }
}

/// Gives whether the marbles kernel ran. With paths, that looks no further than its horizon.
struct Pass<'a> {
    engine: &'a mut Auto,
    block: &'a Block,
    limit: Limit,
    answers: &'a mut [Answer],
    with_paths: bool,
}

impl Kernel for Pass<'_> {
    type Output = bool;

    #[inline(always)]
    fn vector<V: Vector>(self) -> bool {
        if self.limit.depth() == 0 {
            return self.portable();
        }
        let Pass {
            engine: Auto { marbles, coins, general, .. },
            block,
            limit,
            answers,
            with_paths,
        } = self;
        let (depth, mut upcoming) = (limit.depth(), block.upcoming);
        marbles.clear();
        for (index, answer) in answers.iter_mut().enumerate() {
            let grid = block.grid(index);
            match grid.puzzle() {
                Puzzle::Coins => {
                    upcoming.fetch_share();
                    *answer = coins.answer::<V>(grid, depth);
                }
                Puzzle::Marbles if MarblesKernel::takes(grid) => marbles.add(index, grid),
                Puzzle::Marbles => *answer = general.answer(grid, limit),
            }
        }
        if depth <= MarblesKernel::HORIZON || with_paths {
            marbles.solve_near::<V>(depth.min(MarblesKernel::HORIZON), with_paths);
        } else {
            marbles.solve_far::<V>(depth);
        }
        marbles.write_answers(answers);
        true
    }

    fn portable(self) -> bool {
        let Pass { engine, block, limit, answers, .. } = self;
        for (grid, answer) in block.grids().zip(answers) {
            *answer = match grid.puzzle() {
                _ if limit.depth() == 0 => Answer::NO_WIN,
                Puzzle::Coins => engine.coins.portable_answer(grid, limit.depth()),
                Puzzle::Marbles => engine.general.answer(grid, limit),
            };
        }
        false
    }
}
