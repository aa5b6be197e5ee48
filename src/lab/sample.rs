//! An even sample of an input of any length, in bounded memory.

use crate::board::{Board, Grid};

/// Keeps every board, then every second, then every fourth, as it fills.
#[derive(Default)]
pub(crate) struct Sample {
    pub boards: Vec<Board>,
    seen: u64,
    halvings: u32,
}

impl Sample {
    const MOST: usize = 1 << 16;

    pub fn offer(&mut self, grid: Grid<'_>) {
        if self.seen.trailing_zeros() >= self.halvings {
            if self.boards.len() == Sample::MOST {
                self.boards = std::mem::take(&mut self.boards).into_iter().step_by(2).collect();
                self.halvings += 1;
            }
            self.boards.push(Board::from_grid(grid));
        }
        self.seen += 1;
    }
}
