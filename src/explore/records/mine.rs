//! Searches for the boards with the longest answers.
//!
//! A layout scores its hardest placement. Each *walker* changes its layout a little at a time,
//! and takes a worse one with a chance that falls with the loss (Metropolis's rule). Work goes in
//! rounds in which each walker takes a fixed number of steps from a random stream of its own, so
//! a number of steps gives the same boards on any number of threads.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::backward::{BackwardSearch, backward_search};
use crate::board::symmetry::canonical_text;
use crate::board::{Cell, Move, Puzzle, UnpackedBoard};
use crate::error::Result;
use crate::explore::GeneratorOptions;
use crate::explore::random::Random;
use crate::parallel::{Flow, ScratchPool, WorkerPool};

/// The size must have room for the pieces.
#[derive(Clone, Copy)]
pub(crate) struct Mine {
    pub puzzle: Puzzle,
    pub rows: usize,
    pub cols: usize,
    pub seed: u64,
    pub top: usize,
    /// The boards that are found depend on this, and no more threads than this are of use.
    pub walkers: usize,
}

/// The hardest boards in the clean form, none an image of another.
pub(crate) struct HardestBoards {
    most: usize,
    boards: BTreeSet<(Reverse<u32>, Vec<u8>)>,
}

impl HardestBoards {
    fn new(most: usize) -> HardestBoards {
        HardestBoards { most, boards: BTreeSet::new() }
    }

    /// Hardest first.
    pub fn boards(&self) -> impl Iterator<Item = (u32, &[u8])> {
        self.boards.iter().map(|(Reverse(moves), text)| (*moves, &text[..]))
    }

    /// What a board must beat to get in.
    fn bar(&self) -> u32 {
        self.boards
            .last()
            .filter(|_| self.boards.len() >= self.most)
            .map_or(0, |(moves, _)| moves.0)
    }

    fn add(&mut self, board: (Reverse<u32>, Vec<u8>)) {
        self.boards.insert(board);
        if self.boards.len() > self.most {
            self.boards.pop_last();
        }
    }
}

struct Walker {
    layout: UnpackedBoard,
    moves: u32,
    random: Random,
}

impl Mine {
    /// More would leave each too few steps in a short search.
    pub const WALKERS: usize = 12;

    /// Runs for `steps`, or until `report` says to stop. That is given the steps taken so far.
    pub fn run(
        self,
        pool: &WorkerPool,
        steps: u64,
        mut report: impl FnMut(u64, &HardestBoards) -> Flow,
    ) -> Result<HardestBoards> {
        // A few milliseconds' worth: a step's cost grows about as the square of the cells.
        let stride = (10_000_000 / (self.rows * self.cols).pow(2) as u64).clamp(1, 1000);
        let mut walkers: Vec<_> =
            (0..self.walkers as u64).map(|number| self.walker(number)).collect();
        let (mut finds, mut taken) = (HardestBoards::new(self.top), 0);
        let searches = Arc::new(ScratchPool::default());
        let mut flow = Flow::Continue;
        while flow == Flow::Continue && taken < steps {
            let (bar, left) = (finds.bar(), steps - taken);
            let tasks =
                std::mem::take(&mut walkers).into_iter().zip(0..).map(|(mut walker, number)| {
                    let (searches, own) =
                        (searches.clone(), left.saturating_sub(number * stride).min(stride));
                    move || {
                        let mut found = HardestBoards::new(self.top);
                        let walk = |search: &mut Box<dyn BackwardSearch>| {
                            (0..own).for_each(|_| walker.step(&mut **search, bar, &mut found))
                        };
                        searches.with(|| backward_search(self.puzzle), walk);
                        (walker, found, own)
                    }
                });
            flow = pool.in_order(tasks, |(walker, found, own)| {
                walkers.push(walker);
                found.boards.into_iter().for_each(|board| finds.add(board));
                taken += own;
                Ok(report(taken, &finds))
            })?;
        }
        Ok(finds)
    }

    fn walker(&self, number: u64) -> Walker {
        let options = GeneratorOptions {
            rows: self.rows..=self.rows,
            cols: self.cols..=self.cols,
            ..GeneratorOptions::standard(self.puzzle)
        };
        let (mut layout, mut random) =
            (UnpackedBoard::new(self.puzzle, self.rows, self.cols), Random::new(self.seed, number));
        options.draw(&mut random, &mut layout);
        Walker { layout, moves: 0, random }
    }
}

impl Walker {
    /// Tries one change. A board above the bar goes to `finds`.
    fn step(&mut self, search: &mut dyn BackwardSearch, bar: u32, finds: &mut HardestBoards) {
        let mut layout = self.changed_layout();
        let hardest = search.hardest(&layout);
        let moves = hardest.map_or(0, |(moves, _)| moves);
        if let Some((_, placement)) = hardest.filter(|_| moves > bar.max(finds.bar())) {
            layout.pieces[..2].copy_from_slice(&placement);
            finds.add((Reverse(moves), canonical_text(&layout)));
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
