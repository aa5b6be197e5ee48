//! The labels that a board's one flood already holds: the distances serve every position on it.

use super::{CoinsKernel, coins_at, search, smaller_distance};
use crate::board::{Answer, Block, GameState, Limit, Puzzle, step_each_direction};
use crate::system::with_cpu_features;

impl CoinsKernel {
    /// Writes the smaller of the two distances of each coins board.
    pub fn solo_moves(&mut self, block: &Block, solo: &mut [Answer]) {
        let depth = Limit::NONE.depth();
        let (selection, _) = self.start(block, block.shapes(), depth);
        with_cpu_features!(self.simd, {
            selection.boards.for_each(
                #[inline(always)]
                |board| {
                    solo[board] = Answer(self.flood.distances[board].into());
                    if solo[board] == Answer::NO_WIN {
                        self.alone.load_board(block.grid(board));
                        let coins = coins_at(&self.alone, block.grid(board).start(), 0);
                        let found = smaller_distance(&mut self.alone, coins, 1, depth);
                        solo[board] =
                            found.map_or(Answer::NO_WIN, |(distance, _)| Answer(distance));
                    }
                },
            );
        });
    }

    /// Writes the value of each move that begins a win within `depth`, on each coins board.
    pub fn move_values(
        &mut self,
        block: &Block,
        depth: u32,
        answers: &[Answer],
        values: &mut [[Answer; 4]],
    ) {
        let CoinsKernel { simd, alone, ties, .. } = self;
        with_cpu_features!(simd, {
            for ((grid, &own), values) in block.grids().zip(answers).zip(values) {
                if grid.puzzle() != Puzzle::Coins || own == Answer::NO_WIN {
                    continue;
                }
                alone.load_board(grid);
                // A move brings a coin nearer by one at most.
                let start = smaller_distance(alone, coins_at(alone, grid.start(), 0), 1, depth);
                let at_least = start.map_or(1, |(distance, _)| distance.max(2) - 1);
                for (value, (position, state)) in
                    values.iter_mut().zip(step_each_direction(grid, grid.start()))
                {
                    *value = match state {
                        GameState::Won => Answer(1),
                        GameState::Lost => Answer::NO_WIN,
                        GameState::Playing => {
                            search(alone, ties, coins_at(alone, position, 0), at_least, depth - 1)
                                .map_or(Answer::NO_WIN, |win| Answer(win.moves + 1))
                        }
                    };
                }
            }
        });
    }
}
