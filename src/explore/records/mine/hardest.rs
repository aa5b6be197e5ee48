//! The best boards that a search has met.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::board::symmetry::Symmetry;
use crate::board::{Board, UnpackedBoard};

/// The hardest boards, none an image of another.
pub(super) struct HardestBoards {
    most: usize,
    /// By answer and then by text, so that the order of finding them does not matter.
    boards: BTreeMap<(Reverse<u32>, String), Board>,
}

impl HardestBoards {
    pub fn new(most: usize) -> HardestBoards {
        HardestBoards { most, boards: BTreeMap::new() }
    }

    /// The longest answer, or 0 while there is no board.
    pub fn best(&self) -> u32 {
        self.boards.keys().next().map_or(0, |(moves, _)| moves.0)
    }

    /// What a board must beat to get in.
    pub fn bar(&self) -> u32 {
        let last = self.boards.keys().next_back().filter(|_| self.boards.len() >= self.most);
        last.map_or(0, |(moves, _)| moves.0)
    }

    /// Keeps the image of this board whose text sorts first. Unlike a canonical form, it has the
    /// size that was asked for, and never that size turned.
    pub fn add(&mut self, moves: u32, board: &UnpackedBoard) {
        let images = Symmetry::all(board.rows, board.cols).map(|symmetry| {
            let image = Board::from_unpacked(&symmetry.of_board(board));
            ((Reverse(moves), image.to_string()), image)
        });
        self.keep(images.min_by(|(key, _), (other, _)| key.cmp(other)));
    }

    pub fn merge(&mut self, other: HardestBoards) {
        self.keep(other.boards);
    }

    /// Hardest first.
    pub fn into_boards(self) -> impl Iterator<Item = (u32, Board)> {
        self.boards.into_iter().map(|((Reverse(moves), _), board)| (moves, board))
    }

    fn keep(&mut self, boards: impl IntoIterator<Item = ((Reverse<u32>, String), Board)>) {
        self.boards.extend(boards);
        while self.boards.len() > self.most {
            self.boards.pop_last();
        }
    }
}
