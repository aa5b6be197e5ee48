//! How a random board is drawn. Board `i` depends only on the seed, `i` and the options,
//! in every release.

use std::ops::RangeInclusive;

use super::Wanted;
use super::random::{Chance, Random};
use crate::board::{Block, Cell, Puzzle, UnpackedBoard, low_bits};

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

        let cell = |number: u64| {
            let (row, col) = (number as u32 / width as u32, number as u32 % width as u32);
            Cell::at(border + row as usize, border + col as usize)
        };
        unpacked.pieces = random.three_below((height * width) as u64).map(cell);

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

    /// How many boards to solve at once. The largest may take milliseconds each, and a job
    /// stops only between blocks.
    pub(super) fn block_size(&self) -> u64 {
        ((1 << 17) / (self.rows.end() * self.cols.end())).min(Block::CAPACITY) as u64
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
