//! Keeps the boards with the longest answers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::board::Board;

/// The `top` hardest boards so far. On a tie the lower key wins, and equal keys count once.
pub(crate) struct Hardest<K> {
    top: usize,
    boards: BTreeMap<(Reverse<u32>, K), Board>,
    /// A board is worth adding only if it takes more moves than this.
    pub threshold: u32,
}

impl<K: Ord> Hardest<K> {
    /// Starts an empty list. A worker passes the threshold that the whole job has reached so far.
    pub fn new(top: usize, threshold: u32) -> Hardest<K> {
        Hardest {
            top,
            boards: BTreeMap::new(),
            threshold: if top == 0 { u32::MAX } else { threshold },
        }
    }

    /// Returns the longest answer, or 0 while there is no board.
    pub fn longest(&self) -> u32 {
        self.boards.keys().next().map_or(0, |(moves, _)| moves.0)
    }

    pub fn add(&mut self, moves: u32, key: K, board: Board) {
        self.boards.insert((Reverse(moves), key), board);
        if self.boards.len() > self.top {
            self.boards.pop_last();
        }
        if self.boards.len() == self.top
            && let Some((Reverse(shortest), _)) = self.boards.keys().next_back()
        {
            self.threshold = self.threshold.max(*shortest);
        }
    }

    /// Returns the moves, the key and the board of each entry, hardest first.
    pub fn into_entries(self) -> impl Iterator<Item = (u32, K, Board)> {
        self.boards.into_iter().map(|((Reverse(moves), key), board)| (moves, key, board))
    }
}
