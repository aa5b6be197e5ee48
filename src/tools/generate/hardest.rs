//! Keeps the boards with the longest answers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::board::Board;

/// Of boards with one answer, that of the lower key is ahead. Boards with one key count once.
pub(crate) struct Hardest<K> {
    top: usize,
    boards: BTreeMap<(Reverse<u32>, K), Board>,
    bar: u32,
}

impl<K: Ord> Hardest<K> {
    /// For a worker's share, `bar` is that of the whole so far.
    pub fn new(top: usize, bar: u32) -> Hardest<K> {
        Hardest { top, boards: BTreeMap::new(), bar: if top == 0 { u32::MAX } else { bar } }
    }

    /// The moves that a board must exceed to be worth adding.
    pub fn bar(&self) -> u32 {
        self.bar
    }

    /// The longest answer, or 0 while there is no board.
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
            self.bar = self.bar.max(*shortest);
        }
    }

    pub fn merge(&mut self, other: Hardest<K>) {
        other.into_entries().for_each(|(moves, key, board)| self.add(moves, key, board));
    }

    /// Hardest first.
    pub fn into_entries(self) -> impl Iterator<Item = (u32, K, Board)> {
        self.boards.into_iter().map(|((Reverse(moves), key), board)| (moves, key, board))
    }
}
