//! A climb over layouts. A layout's height is the answer of its hardest placement.

use super::Finds;
use crate::board::symmetry::Symmetry;
use crate::board::{Board, Puzzle};
use crate::engine::retrograde::BackwardSearch;
use crate::tools::generate::{Climber, GeneratorOptions, Random, Strategy};

pub(super) struct Walker(Climber);

impl Walker {
    /// Starts from a random layout.
    pub fn new(puzzle: Puzzle, size: (usize, usize), seed: u64, stream: u64) -> Walker {
        let cells = (puzzle.inner(size.0) * puzzle.inner(size.1)) as u64;
        // The hole is the only piece that is part of a layout. The chances were tuned by measuring.
        // Starting from a smaller size's record, or trying every hole at each step, does no better.
        let (jumps, pairs, descent_chance): (&[usize], _, _) = match puzzle {
            Puzzle::Marbles => (&[2], 6, 1000 * cells / (cells + 50)),
            Puzzle::Coins => (&[], 7, 30),
        };
        let mut random = Random::new(seed, stream);
        let start = GeneratorOptions::of_size(puzzle, size).draw(&mut random);
        Walker(Climber::new(start, Strategy { jumps, nudges: &[], pairs, descent_chance }, random))
    }

    /// Tries this many changes, and adds the hardest boards that it meets to `finds`.
    pub fn walk(
        &mut self,
        steps: u64,
        search: &mut Box<dyn BackwardSearch>,
        mut finds: Finds,
    ) -> Finds {
        let Walker(climber) = self;
        for _ in 0..steps {
            climber.propose();
            let moves = search.place_hardest(&mut climber.trial).unwrap_or(0);
            if moves > finds.threshold {
                // Unlike the canonical form, this image keeps the board's own rows and columns.
                let trial = &climber.trial;
                let board = Board::first_image(trial, Symmetry::all(trial.rows, trial.cols));
                finds.add(moves, board.to_string(), board);
            }
            climber.consider(moves);
        }
        finds
    }
}
