//! The pass that counts a board's states and shortest solutions.

use super::coins::CoinsKernel;
use super::marbles::RunSearch;
use crate::board::{Grid, Limit, Puzzle, Stats};
use crate::simd::Simd;

/// Its memory is set aside when a board first needs it.
pub(crate) struct Counter {
    simd: Simd,
    marbles: Option<Box<RunSearch>>,
    coins: Option<Box<CoinsKernel>>,
}

impl Counter {
    pub fn new(simd: Simd) -> Counter {
        Counter { simd, marbles: None, coins: None }
    }

    pub fn stats(&mut self, grid: Grid<'_>, limit: Limit) -> Stats {
        let (simd, depth) = (self.simd, limit.depth());
        match grid.puzzle() {
            Puzzle::Marbles => self
                .marbles
                .get_or_insert_with(|| Box::new(RunSearch::new(simd)))
                .stats(grid, depth),
            Puzzle::Coins => self
                .coins
                .get_or_insert_with(|| Box::new(CoinsKernel::new(simd)))
                .stats(grid, depth),
        }
    }
}
