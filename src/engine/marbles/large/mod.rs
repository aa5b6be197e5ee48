//! The marbles kernel for boards of any size, within a few moves.
//!
//! `strip` lays boards side by side, `bound` works out where red can still win from, and
//! `frontier` moves the few states that are left, by `successors`.

mod bound;
mod frontier;
mod marble;
mod strip;
mod successors;

use bound::Bound;
use frontier::Frontier;
use strip::Strip;

use super::{Findings, PackedPath};
use crate::board::{Answer, Block};

pub(super) struct LargeKernel {
    strip: Strip,
    bound: Bound,
    frontier: Frontier,
}

impl LargeKernel {
    /// Where its search ends if the limit is past what it can reach, so that `runs` follows anyway.
    const EARLY_END: u32 = 10;

    pub fn new() -> LargeKernel {
        LargeKernel { strip: Strip::new(), bound: Bound::new(), frontier: Frontier::new() }
    }

    /// Solves the boards at these places of the block.
    #[inline(always)]
    pub fn solve(&mut self, block: &Block, boards: &mut [u8], depth: u32, findings: &mut Findings) {
        let is_early = depth > PackedPath::MAX_MOVES;
        let depth = if is_early { LargeKernel::EARLY_END } else { depth };
        // A strip costs as much as its tallest board, and least where no hole is near.
        boards.sort_unstable_by_key(|&place| {
            let info = block.infos()[usize::from(place)];
            u16::from_be_bytes([info.rows, info.pieces[2].row / 16])
        });
        let mut upcoming = block.upcoming;
        let mut boards = boards.iter().copied().peekable();
        while boards.peek().is_some() {
            self.strip.clear();
            while let Some(&board) = boards.peek()
                && self.strip.add(board, block.grid(board.into()))
            {
                boards.next();
            }
            self.strip.finish();
            self.bound.compute(&self.strip, depth, &mut upcoming);
            self.frontier.search(&self.strip, &self.bound, depth, findings);
            if is_early {
                let growth = self.bound.growth();
                for placed in &self.strip.boards {
                    let place = usize::from(placed.place);
                    let is_hopeless = self.bound.rules_out(&growth, placed);
                    findings.open[place] =
                        (findings.answers[place] == Answer::NO_WIN) & !is_hopeless;
                }
            }
        }
    }
}
