//! Random boards. Board `i` depends only on the seed, `i` and the options, in every release.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::random::{Chance, Random};
use crate::board::{Answer, Block, Cell, Limit, Puzzle, UnpackedBoard, low_bits};
use crate::engine::{Engine, EngineSpec};
use crate::error::{Error, Result};
use crate::parallel::{Flow, ScratchPool, WorkerPool};
use crate::simd::Simd;
use crate::text::counted;

/// Its largest size must have room for the pieces.
#[derive(Clone, Debug)]
pub(crate) struct GeneratorOptions {
    pub puzzle: Puzzle,
    pub rows: RangeInclusive<usize>,
    pub cols: RangeInclusive<usize>,
    pub walls: RangeInclusive<Chance>,
    pub seed: u64,
    pub wanted: Option<Wanted>,
}

/// The unlimited answers that a board may have.
#[derive(Clone, Debug)]
pub(crate) enum Wanted {
    Moves(RangeInclusive<u64>),
    Unsolvable,
}

impl GeneratorOptions {
    /// The judges' largest size, a quarter walls.
    pub fn standard(puzzle: Puzzle) -> GeneratorOptions {
        let (side, quarter) = (*puzzle.judge_sides().end(), Chance::percent(25));
        GeneratorOptions {
            puzzle,
            rows: side..=side,
            cols: side..=side,
            walls: quarter..=quarter,
            seed: 0,
            wanted: None,
        }
    }

    /// The order of the draws is part of the stream.
    #[inline(always)]
    pub(super) fn draw(&self, random: &mut Random, unpacked: &mut UnpackedBoard) {
        let mut side = |sides: &RangeInclusive<usize>| {
            random.between(*sides.start() as u64, *sides.end() as u64) as usize
        };
        (unpacked.puzzle, unpacked.rows, unpacked.cols) = loop {
            let (rows, cols) = (side(&self.rows), side(&self.cols));
            if self.puzzle.has_room(rows, cols) {
                break (self.puzzle, rows, cols);
            }
        };
        let (border, height, width) = (
            self.puzzle.border(),
            self.puzzle.inner(unpacked.rows),
            self.puzzle.inner(unpacked.cols),
        );

        // Each piece takes one of the cells that are left.
        let cells = (height * width) as u64;
        let first = random.below(cells);
        let mut second = random.below(cells - 1);
        second += u64::from(second >= first);
        let mut third = random.below(cells - 2);
        third += u64::from(third >= first.min(second));
        third += u64::from(third >= first.max(second));
        let cell = |number: u64| {
            let (row, col) = (number as u32 / width as u32, number as u32 % width as u32);
            Cell::at(border + row as usize, border + col as usize)
        };
        unpacked.pieces = [cell(first), cell(second), cell(third)];

        // A word of draws serves as many whole rows as it can.
        let chance = Chance(random.between(self.walls.start().0, self.walls.end().0));
        (unpacked.walls[0], unpacked.walls[unpacked.rows - 1]) =
            (low_bits(unpacked.cols), low_bits(unpacked.cols));
        let (sides, mut bits, mut used) = (unpacked.border_row(border), 0, 64);
        for row in &mut unpacked.walls[border..border + height] {
            if used + width > 64 {
                (bits, used) = (random.bits(chance), 0);
            }
            *row = (bits >> used & low_bits(width)) << border | sides;
            used += width;
        }
        for piece in 0..self.puzzle.pieces().len() {
            unpacked.set_wall(unpacked.pieces[piece], false);
        }
    }

    /// The draws after which one board is given up: a few seconds' worth.
    pub(super) fn max_draws(&self) -> u64 {
        let (rows, cols) = (*self.rows.end() as u64, *self.cols.end() as u64);
        let is_shallow = matches!(&self.wanted, Some(Wanted::Moves(moves)) if *moves.end() <= 12);
        match self.puzzle {
            // A deep search of a large marbles board costs about the square of its cells.
            Puzzle::Marbles if rows.max(cols) > 10 && !is_shallow => {
                (40_000_000_000 / (rows * cols).pow(2)).min(2_000_000)
            }
            Puzzle::Marbles if rows.max(cols) > 10 => {
                (1_000_000_000 / (rows * cols)).min(2_000_000)
            }
            _ => 2_000_000_000 / (rows * cols).max(100),
        }
    }
}

/// A worker's scratch.
pub(crate) struct Generator {
    unpacked: UnpackedBoard,
    /// Made only when boards must be solved.
    trial: Option<(Box<dyn Engine>, Block)>,
}

impl Default for Generator {
    fn default() -> Generator {
        Generator { unpacked: UnpackedBoard::new(Puzzle::Coins, 0, 0), trial: None }
    }
}

impl Generator {
    #[inline(always)]
    pub fn board(&mut self, options: &GeneratorOptions, index: u64) -> Result<&UnpackedBoard> {
        let mut random = Random::new(options.seed, index);
        match &options.wanted {
            None => options.draw(&mut random, &mut self.unpacked),
            Some(wanted) => self.draw_until(options, wanted, random).ok_or_else(|| {
                Error::failed(format!(
                    "board {index}: none of {} had that answer; try other --walls or another \
                     --size, or `tiltmill mine`, which searches for hard boards",
                    counted(options.max_draws(), "draw"),
                ))
            })?,
        }
        Ok(&self.unpacked)
    }

    /// Tries draws in ever larger blocks, and keeps the first that fits.
    fn draw_until(
        &mut self,
        options: &GeneratorOptions,
        wanted: &Wanted,
        mut random: Random,
    ) -> Option<()> {
        let (engine, block) = self
            .trial
            .get_or_insert_with(|| ((EngineSpec::auto().build)(Simd::best()), Block::new()));
        let (limit, moves) = match wanted {
            Wanted::Moves(moves) => {
                (Limit::moves(*moves.end()), (*moves.start()).max(1)..=*moves.end())
            }
            Wanted::Unsolvable => (Limit::NONE, 0..=0),
        };
        let (mut answers, mut drawn) = ([Answer::NO_WIN; Block::CAPACITY], 0);
        while drawn < options.max_draws() {
            let count = drawn.clamp(4, Block::CAPACITY as u64).min(options.max_draws() - drawn);
            block.clear();
            for _ in 0..count {
                options.draw(&mut random, &mut self.unpacked);
                block.push_unpacked(&self.unpacked);
            }
            let answers = &mut answers[..block.len()];
            engine.solve(block, limit, answers);
            if let Some(found) = answers.iter().position(|answer| moves.contains(&answer.0.into()))
            {
                self.unpacked = block.grid(found).unpack();
                return Some(());
            }
            drawn += count;
        }
        None
    }
}

/// Gives `write` the clean form of these boards, a stretch at a time, with how many each holds.
pub(crate) fn generate(
    pool: &WorkerPool,
    options: &GeneratorOptions,
    indices: Range<u64>,
    mut write: impl FnMut(&[u8], u64) -> Result<()>,
) -> Result<()> {
    let per_task = match options.wanted {
        None => (256 << 10) / (options.rows.end() * (options.cols.end() + 1) + 6),
        Some(_) => {
            ((indices.end - indices.start) / (64 * pool.threads() as u64)).clamp(1, 256) as usize
        }
    };
    let shared = Arc::new((
        options.clone(),
        ScratchPool::<Generator>::default(),
        ScratchPool::<Vec<u8>>::default(),
    ));
    let tasks = indices.clone().step_by(per_task).map(|start| {
        let (shared, mut own) = (shared.clone(), start..indices.end.min(start + per_task as u64));
        move || {
            let (options, generators, buffers) = &*shared;
            let (mut text, count) = (buffers.take_or(Vec::new), own.end - own.start);
            let made = generators.with(Generator::default, |generator| {
                own.try_for_each(|index| {
                    generator.board(options, index).map(|board| board.write_clean(&mut text))
                })
            });
            (text, made.map(|()| count))
        }
    });
    let written = pool.in_order(tasks, |(mut text, made)| {
        write(&text, *made.as_ref().unwrap_or(&0))?;
        text.clear();
        shared.2.put(text);
        made.map(|_| Flow::Continue)
    });
    written.map(drop)
}
