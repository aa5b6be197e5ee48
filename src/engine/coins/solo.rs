//! The fewest moves in which either coin could fall alone, which is what the flood finds.

use super::{CoinsKernel, coins_at, smaller_distance};
use crate::board::{Answer, Block, Limit};
use crate::system::with_cpu_features;

impl CoinsKernel {
    /// Writes the smaller of the two distances of each coins board.
    pub fn solo_moves(&mut self, block: &Block, solo: &mut [Answer]) {
        let depth = Limit::NONE.depth();
        let unsettled = self.flood(block, block.shapes(), depth, solo);
        with_cpu_features!(self.simd, {
            unsettled.for_each(
                #[inline(always)]
                |board| {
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
}
