//! The local search behind `generate --climb`, `mine` and the boards of `check`.
//!
//! ```text
//! repeat
//!     trial = the board, with one random change
//!     height = how good the trial is, by the caller's measure
//!     if it is no lower than the board's, or by a chance for each step that it is lower
//!         the trial becomes the board
//! ```
//!
//! That is Metropolis's rule: a loss now and then gets a climb off a local peak. It uses integers
//! alone, so every machine agrees. The seeds of `--climb` stand for their boards for good, so
//! neither the changes nor the order of the draws may ever change.

use super::Random;
use crate::board::{Cell, Move, Puzzle, UnpackedBoard};

/// The changes that a climb tries, and how readily it goes down.
///
/// A change is one of sixteen equally likely kinds: first the jumps, then the nudges, then the
/// pairs. Each of the rest flips one cell, from floor to wall or back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strategy {
    /// The pieces that may go to any cell. No wall ever covers these, and others are ignored.
    pub jumps: &'static [usize],
    /// The pieces that may go to a cell beside them. One that is named twice does so more often.
    pub nudges: &'static [usize],
    /// How many kinds flip two cells side by side, which can move a wall.
    pub pairs: usize,
    /// The chance, in thousandths, of accepting each step of height that a change loses.
    pub descent_chance: u64,
}

impl Strategy {
    /// Returns the strategy that moves every piece. Among those that were tried, it needs the
    /// fewest steps to reach answers of 30 to 60 moves.
    pub fn for_boards(puzzle: Puzzle) -> Strategy {
        match puzzle {
            Puzzle::Marbles => {
                Strategy { jumps: &[0, 1, 2], nudges: &[0, 1, 2], pairs: 6, descent_chance: 350 }
            }
            Puzzle::Coins => {
                Strategy { jumps: &[0, 1], nudges: &[0, 1, 0, 1], pairs: 6, descent_chance: 125 }
            }
        }
    }
}

pub(crate) struct Climber {
    strategy: Strategy,
    board: UnpackedBoard,
    height: u32,
    /// The board to be measured next.
    pub trial: UnpackedBoard,
    pub random: Random,
}

impl Climber {
    /// The first trial is `start` itself.
    pub fn new(start: UnpackedBoard, strategy: Strategy, random: Random) -> Climber {
        Climber { strategy, board: start.clone(), height: 0, trial: start, random }
    }

    pub fn board(&self) -> &UnpackedBoard {
        &self.board
    }

    /// Accepts the trial, which has this height, or does not.
    pub fn consider(&mut self, height: u32) {
        let mut lost_steps = height..self.height;
        if lost_steps.all(|_| self.random.below(1000) < self.strategy.descent_chance) {
            self.board.clone_from(&self.trial);
            self.height = height;
        }
    }

    /// Makes the next trial. Gives the cell that it flipped, unless it moved a piece.
    pub fn propose(&mut self) -> Option<Cell> {
        let Strategy { jumps, nudges, pairs, .. } = self.strategy;
        self.trial.clone_from(&self.board);
        let cell = random_cell(&self.trial, &mut self.random);
        let kind = self.random.below(16) as usize;
        let way = Move::ALL[self.random.below(4) as usize];

        if let Some(&piece) = jumps.get(kind) {
            let leaves_wall = self.random.below(2) == 0;
            let from = self.trial.pieces[piece];
            self.move_piece(piece, cell);
            self.set_wall(from, leaves_wall);
            None
        } else if let Some(&piece) = nudges.get(kind - jumps.len()) {
            self.move_piece(piece, self.trial.pieces[piece].toward(way));
            None
        } else {
            self.flip(cell);
            if kind < jumps.len() + nudges.len() + pairs {
                self.flip(cell.toward(way));
            }
            Some(cell)
        }
    }

    fn move_piece(&mut self, piece: usize, to: Cell) {
        if self.is_free(to) {
            self.trial.set_wall(to, false);
            self.trial.pieces[piece] = to;
        }
    }

    fn flip(&mut self, cell: Cell) {
        if self.is_free(cell) {
            self.trial.set_wall(cell, !self.trial.is_wall(cell));
        }
    }

    fn set_wall(&mut self, cell: Cell, is_wall: bool) {
        if self.is_free(cell) {
            self.trial.set_wall(cell, is_wall);
        }
    }

    /// Whether the cell is within the border and has no piece. A change to any other is left out.
    fn is_free(&self, cell: Cell) -> bool {
        let UnpackedBoard { puzzle, rows, cols, pieces, .. } = &self.trial;
        let is_within = |line: u8, side: usize| {
            (puzzle.border()..side - puzzle.border()).contains(&line.into())
        };
        is_within(cell.row, *rows)
            && is_within(cell.col, *cols)
            && self.strategy.jumps.iter().all(|&piece| pieces[piece] != cell)
    }
}

/// Any cell within the board's border.
pub(crate) fn random_cell(board: &UnpackedBoard, random: &mut Random) -> Cell {
    let puzzle = board.puzzle;
    let row = puzzle.border() + random.below(puzzle.inner(board.rows) as u64) as usize;
    let col = puzzle.border() + random.below(puzzle.inner(board.cols) as u64) as usize;
    Cell::at(row, col)
}
