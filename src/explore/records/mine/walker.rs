//! A random walk over layouts, each scored by its hardest placement.
//!
//! A walker changes its layout a little at a time, and takes a worse one with a chance that falls
//! with the loss (Metropolis's rule).

use std::ops::Range;

use super::hardest::HardestBoards;
use crate::board::{Cell, Move, Puzzle, UnpackedBoard};
use crate::explore::records::backward::BackwardSearch;
use crate::explore::{GeneratorOptions, Random};

pub(super) struct Walker {
    layout: UnpackedBoard,
    moves: u32,
    random: Random,
}

impl Walker {
    /// Starts from a random layout.
    pub fn new(puzzle: Puzzle, rows: usize, cols: usize, mut random: Random) -> Walker {
        let options = GeneratorOptions {
            rows: rows..=rows,
            cols: cols..=cols,
            ..GeneratorOptions::standard(puzzle)
        };
        let mut layout = UnpackedBoard::new(puzzle, rows, cols);
        options.draw(&mut random, &mut layout);
        Walker { layout, moves: 0, random }
    }

    /// Tries one change. A board above the bar goes to `finds`.
    pub fn step(&mut self, search: &mut dyn BackwardSearch, bar: u32, finds: &mut HardestBoards) {
        let mut layout = self.changed_layout();
        let hardest = search.hardest(&layout);
        let moves = hardest.map_or(0, |(moves, _)| moves);
        if let Some((_, placement)) = hardest.filter(|_| moves > bar.max(finds.bar())) {
            layout.pieces[..2].copy_from_slice(&placement);
            finds.add(moves, &layout);
        }
        let accept_chance = self.accept_chance();
        if (moves..self.moves).all(|_| self.random.below(1000) < accept_chance) {
            (self.layout, self.moves) = (layout, moves);
        }
    }

    /// The chance, in thousandths, of accepting each move that a change loses. Found by trial.
    fn accept_chance(&self) -> u64 {
        let cells = (self.layout.puzzle.inner(self.layout.rows)
            * self.layout.puzzle.inner(self.layout.cols)) as u64;
        match self.layout.puzzle {
            Puzzle::Marbles => 1000 * cells / (cells + 50),
            Puzzle::Coins => 30,
        }
    }

    /// Moves the hole, or flips a cell and often the one beside it, which can move a wall.
    fn changed_layout(&mut self) -> UnpackedBoard {
        let (puzzle, mut next) = (self.layout.puzzle, self.layout.clone());
        let (border, random) = (puzzle.border() as u8, &mut self.random);
        let (rows, cols) = (border..next.rows as u8 - border, border..next.cols as u8 - border);
        let mut within = |range: &Range<u8>| range.start + random.below(range.len() as u64) as u8;
        let cell = Cell { row: within(&rows), col: within(&cols) };
        let (kind, beside) =
            (within(&(0..16)), cell.toward(Move::ALL[usize::from(within(&(0..4)))]));

        if puzzle == Puzzle::Marbles && kind == 0 {
            next.set_wall(next.pieces[2], within(&(0..2)) == 0);
            next.pieces[2] = cell;
        } else {
            next.set_wall(cell, !next.is_wall(cell));
            if kind < 7 && rows.contains(&beside.row) && cols.contains(&beside.col) {
                next.set_wall(beside, !next.is_wall(beside));
            }
        }
        if puzzle == Puzzle::Marbles {
            next.set_wall(next.pieces[2], false);
        }
        next
    }
}
