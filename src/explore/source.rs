//! Gives the board of an index, drawing it anew until its answer is the wanted one.

use std::ops::Range;

use super::packed_draw::PackedDraw;
use super::random::Random;
use super::{GeneratorOptions, Wanted};
use crate::board::{Answer, Block, Limit, Puzzle, UnpackedBoard};
use crate::engine::{Engine, EngineSpec};
use crate::error::{Error, Result};
use crate::parallel::Monitor;
use crate::simd::Simd;
use crate::text::counted;

/// A worker's scratch.
pub(super) struct BoardSource {
    unpacked: UnpackedBoard,
    /// For the last size that was drawn alone.
    packed: Option<PackedDraw>,
    /// Made only when boards must be solved.
    trial: Option<(Box<dyn Engine>, Block)>,
}

impl Default for BoardSource {
    fn default() -> BoardSource {
        let unpacked = UnpackedBoard::new(Puzzle::Coins, 0, 0);
        BoardSource { unpacked, packed: None, trial: None }
    }
}

impl BoardSource {
    #[inline(always)]
    pub fn board(
        &mut self,
        options: &GeneratorOptions,
        index: u64,
        monitor: &Monitor,
    ) -> Result<&UnpackedBoard> {
        match &options.wanted {
            None => options.draw(&mut Random::new(options.seed, index), &mut self.unpacked),
            Some(wanted) => self.draw_until(options, wanted, index, monitor)?,
        }
        Ok(&self.unpacked)
    }

    /// Adds the boards of these indices to the block, which must have room for them.
    pub fn fill(
        &mut self,
        options: &GeneratorOptions,
        mut indices: Range<u64>,
        block: &mut Block,
        monitor: &Monitor,
    ) -> Result<()> {
        monitor.check()?;
        match PackedDraw::reuse(&mut self.packed, options) {
            Some(packed) if options.wanted.is_none() => {
                let streams = indices.map(|index| Random::new(options.seed, index));
                packed.draw(&options.walls, streams, block);
                Ok(())
            }
            _ => indices.try_for_each(|index| {
                self.board(options, index, monitor).map(|board| block.push_unpacked(board))
            }),
        }
    }

    /// Tries draws in ever larger blocks, and keeps the first that fits.
    fn draw_until(
        &mut self,
        options: &GeneratorOptions,
        wanted: &Wanted,
        index: u64,
        monitor: &Monitor,
    ) -> Result<()> {
        let (engine, block) = self
            .trial
            .get_or_insert_with(|| ((EngineSpec::auto().build)(Simd::best()), Block::new()));
        let (limit, moves) = match wanted {
            Wanted::Moves(moves) => {
                (Limit::moves(*moves.end()), (*moves.start()).max(1)..=*moves.end())
            }
            Wanted::Unsolvable => (Limit::NONE, 0..=0),
        };
        let mut packed = PackedDraw::reuse(&mut self.packed, options);
        let mut random = Random::new(options.seed, index);
        let (mut answers, mut drawn) = ([Answer::NO_WIN; Block::CAPACITY], 0);
        while drawn < options.max_draws() {
            monitor.check()?;
            let count = drawn.clamp(4, options.block_size()).min(options.max_draws() - drawn);
            block.clear();
            if let Some(packed) = &mut packed {
                let step = packed.draws_per_board();
                let streams = (drawn..drawn + count).map(|board| random.after(board * step));
                packed.draw(&options.walls, streams, block);
            } else {
                for _ in 0..count {
                    options.draw(&mut random, &mut self.unpacked);
                    block.push_unpacked(&self.unpacked);
                }
            }
            let answers = &mut answers[..block.len()];
            engine.solve(block, limit, answers);
            if let Some(found) = answers.iter().position(|answer| moves.contains(&answer.0.into()))
            {
                self.unpacked = block.grid(found).unpack();
                return Ok(());
            }
            drawn += count;
        }
        Err(Error::failed(format!(
            "board {index}: none of {} had that answer; try other walls or another size, or \
             `tiltmill mine`, which searches for hard boards",
            counted(drawn, "draw"),
        )))
    }
}
