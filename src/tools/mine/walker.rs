//! A climb over layouts, each as high as the answer of its hardest placement.

use super::Finds;
use crate::board::symmetry::Symmetry;
use crate::board::{Board, Puzzle, UnpackedBoard};
use crate::engine::retrograde::BackwardSearch;
use crate::tools::generate::{Climber, GeneratorOptions, Random, Strategy};

pub(super) struct Walker(Climber);

impl Walker {
    /// Starts from a random layout.
    pub fn new(puzzle: Puzzle, rows: usize, cols: usize, mut random: Random) -> Walker {
        let options = GeneratorOptions {
            rows: rows..=rows,
            cols: cols..=cols,
            ..GeneratorOptions::standard(puzzle)
        };
        let cells = (puzzle.inner(rows) * puzzle.inner(cols)) as u64;
        // Of the pieces, only the hole is part of a layout. The chances were found by trial.
        let strategy = match puzzle {
            Puzzle::Marbles => {
                let descent_chance = 1000 * cells / (cells + 50);
                Strategy { jumps: &[2], nudges: &[], pairs: 6, descent_chance }
            }
            Puzzle::Coins => Strategy { jumps: &[], nudges: &[], pairs: 7, descent_chance: 30 },
        };
        Walker(Climber::new(options.draw(&mut random), strategy, random))
    }

    /// Tries one change. A board above the bar of `finds` goes there.
    pub fn step(&mut self, search: &mut dyn BackwardSearch, finds: &mut Finds) {
        let Walker(climber) = self;
        climber.propose();
        let Some((moves, placement)) = search.hardest(&climber.trial) else {
            return climber.consider(0);
        };
        if moves > finds.threshold {
            let mut board = climber.trial.clone();
            board.pieces[..2].copy_from_slice(&placement);
            let (text, image) = first_image(&board);
            finds.add(moves, text, image);
        }
        climber.consider(moves);
    }
}

/// The image whose text sorts first. Unlike a canonical form, it has the size that was asked for,
/// and never that size turned.
fn first_image(board: &UnpackedBoard) -> (String, Board) {
    let images = Symmetry::all(board.rows, board.cols).map(|symmetry| {
        let image = Board::from_unpacked(&symmetry.of_board(board));
        (image.to_string(), image)
    });
    images.min_by(|(text, _), (other, _)| text.cmp(other)).expect("the identity is among them")
}
