//! The labels that a board's one flood already holds: the distances serve every position on it.

use super::{CoinsKernel, flood};
use crate::board::{Answer, Block, GameState, Grid, Limit, Position, Puzzle, step_every_way};
use crate::system::simd::{Kernel, Vector};

impl CoinsKernel {
    /// Writes the smaller of the two distances of each coins board.
    pub fn solo_moves(&mut self, block: &Block, solo: &mut [Answer]) {
        let depth = Limit::NONE.depth();
        self.for_each_flood(
            block,
            depth,
            #[inline(always)]
            |kernel, place, grid| {
                let known = kernel.distances.last_level();
                let distance = kernel.smaller_distance(grid.start(), known, depth);
                solo[place] = distance.map_or(Answer::NO_WIN, Answer);
            },
        );
    }

    /// Writes the value of each move that begins a win within `depth`, on each coins board.
    pub fn move_values(
        &mut self,
        block: &Block,
        depth: u32,
        answers: &[Answer],
        values: &mut [[Answer; 4]],
    ) {
        self.for_each_flood(
            block,
            depth,
            #[inline(always)]
            |kernel, place, grid| {
                if answers[place] == Answer::NO_WIN {
                    return;
                }
                // A move brings a coin nearer by one at most.
                let at_least = (kernel.distances.last_level() - 1).max(1);
                let steps = step_every_way(grid, grid.start());
                for (value, (coins, state)) in values[place].iter_mut().zip(steps) {
                    *value = match state {
                        GameState::Won => Answer(1),
                        GameState::Lost => Answer::NO_WIN,
                        GameState::Playing => {
                            let rest = kernel.answer_from(coins, at_least, depth - 1);
                            rest.moves().map_or(Answer::NO_WIN, |moves| Answer(moves + 1))
                        }
                    };
                }
            },
        );
    }

    /// Of coins that are on the flooded board, neither nearer to falling than `at_least`.
    #[inline(always)]
    fn answer_from(&mut self, coins: Position, at_least: u32, depth: u32) -> Answer {
        let Some(distance) = self.smaller_distance(coins, at_least, depth) else {
            return Answer::NO_WIN;
        };
        match self.distances.within(distance, coins[0]) & self.distances.within(distance, coins[1])
        {
            true => self.ties.answer(&mut self.distances, coins, distance, depth),
            false => Answer(distance),
        }
    }

    #[inline(always)]
    fn smaller_distance(&mut self, coins: Position, at_least: u32, depth: u32) -> Option<u32> {
        let distances = &mut self.distances;
        for level in at_least..depth + 1 {
            if level > distances.last_level() && !distances.extend() {
                break;
            }
            if distances.within(level, coins[0]) | distances.within(level, coins[1]) {
                return Some(level);
            }
        }
        None
    }

    /// Starts the flood of each coins board, and visits it with its place in the block. No level
    /// before the last holds a coin.
    fn for_each_flood(
        &mut self,
        block: &Block,
        depth: u32,
        visit: impl FnMut(&mut CoinsKernel, usize, Grid<'_>),
    ) {
        self.simd.run(FloodPass { kernel: self, block, depth, visit });
    }
}

struct FloodPass<'a, F> {
    kernel: &'a mut CoinsKernel,
    block: &'a Block,
    depth: u32,
    visit: F,
}

impl<F: FnMut(&mut CoinsKernel, usize, Grid<'_>)> Kernel for FloodPass<'_, F> {
    type Output = ();

    #[inline(always)]
    fn vector<V: Vector>(mut self) {
        for (place, grid) in self.block.grids().enumerate() {
            if grid.puzzle() == Puzzle::Coins {
                flood::start::<V>(&mut self.kernel.distances, grid, self.depth);
                (self.visit)(self.kernel, place, grid);
            }
        }
    }

    fn portable(mut self) {
        for (place, grid) in self.block.grids().enumerate() {
            if grid.puzzle() == Puzzle::Coins {
                self.kernel.distances.start(grid);
                (self.visit)(self.kernel, place, grid);
            }
        }
    }
}
