//! The boards with the longest answers, the earlier on a tie.

use std::cmp::Reverse;

use crate::board::{Board, Boards};

/// Boards must be offered in their order.
pub(super) struct Hardest {
    top: usize,
    /// Up to twice `top`, so that sorting is seldom needed.
    kept: Vec<(u32, Board)>,
    bar: u32,
}

impl Hardest {
    pub fn new(top: usize, bar: u32) -> Hardest {
        Hardest { top, kept: Vec::new(), bar: if top == 0 { u32::MAX } else { bar } }
    }

    /// The moves that a later board must exceed.
    pub fn bar(&self) -> u32 {
        self.bar
    }

    #[inline]
    pub fn offer(&mut self, moves: u32, board: impl FnOnce() -> Board) {
        if moves > self.bar {
            self.kept.push((moves, board()));
            if self.kept.len() / 2 >= self.top {
                self.trim();
                self.bar = self.kept[self.top - 1].0;
            }
        }
    }

    pub fn merge(&mut self, later: Hardest) {
        later.kept.into_iter().for_each(|(moves, board)| self.offer(moves, || board));
    }

    /// Hardest first.
    pub fn into_boards(mut self) -> Boards {
        self.trim();
        self.kept.into_iter().map(|(_, board)| board).collect()
    }

    /// The sort is stable, which keeps the earlier board ahead.
    fn trim(&mut self) {
        self.kept.sort_by_key(|&(moves, _)| Reverse(moves));
        self.kept.truncate(self.top);
    }
}
