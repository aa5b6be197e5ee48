//! The local search behind `generate --climb`, `mine` and `check --seconds`.
//!
//! ```text
//! repeat
//!     trial = the board, with one random change
//!     height = how good the trial is, by the caller's measure
//!     if it is no lower than the board's, or by a chance for each step that it is lower
//!         the trial becomes the board
//! ```
//!
//! This is the Metropolis algorithm: an occasional loss gets a climb off a local peak.
//! It uses only integers, so every machine agrees. The seeds of `--climb` stand for their boards
//! for good, so its strategy, the changes and the order of the draws may never change.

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
    /// The pieces that may go to an adjacent cell. A piece that is listed twice goes twice as often.
    pub nudges: &'static [usize],
    /// The number of kinds that flip two adjacent cells, which can move a wall.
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
    /// The last trial that was accepted.
    pub board: UnpackedBoard,
    height: u32,
    /// The board to be measured next.
    pub trial: UnpackedBoard,
    pub random: Random,
}

impl Climber {
    /// Starts a climb, whose first trial is `start` itself.
    pub fn new(start: UnpackedBoard, strategy: Strategy, random: Random) -> Climber {
        Climber { strategy, board: start.clone(), height: 0, trial: start, random }
    }

    /// Decides whether to accept the trial, which has this height.
    pub fn consider(&mut self, height: u32) {
        let mut lost_steps = height..self.height;
        if lost_steps.all(|_| self.random.below(1000) < self.strategy.descent_chance) {
            self.board.clone_from(&self.trial);
            self.height = height;
        }
    }

    /// Makes the next trial.
    pub fn propose(&mut self) {
        let Strategy { jumps, nudges, pairs, .. } = self.strategy;
        self.trial.clone_from(&self.board);
        let UnpackedBoard { puzzle, rows, cols, pieces, .. } = self.board;
        let mut line =
            |side| puzzle.border() + self.random.below(puzzle.inner(side) as u64) as usize;
        let cell = Cell::at(line(rows), line(cols));
        let kind = self.random.below(16) as usize;
        let direction = Move::ALL[self.random.below(4) as usize];

        if let Some(&piece) = jumps.get(kind) {
            self.move_piece(piece, cell);
            // Half the time a jump leaves a wall behind.
            if self.random.below(2) == 0 {
                self.flip(pieces[piece]);
            }
        } else if let Some(&piece) = nudges.get(kind - jumps.len()) {
            self.move_piece(piece, pieces[piece].toward(direction));
        } else {
            self.flip(cell);
            if kind < jumps.len() + nudges.len() + pairs {
                self.flip(cell.toward(direction));
            }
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

    /// Says whether a cell is within the border and has no piece. Only such cells are changed.
    fn is_free(&self, cell: Cell) -> bool {
        let UnpackedBoard { puzzle, rows, cols, pieces, .. } = &self.trial;
        let inner = |side: usize| puzzle.border()..side - puzzle.border();
        inner(*rows).contains(&cell.row.into())
            && inner(*cols).contains(&cell.col.into())
            && self.strategy.jumps.iter().all(|&piece| pieces[piece] != cell)
    }
}
