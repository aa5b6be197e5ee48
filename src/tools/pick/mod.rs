//! Chooses some of an input's boards: by their indices, or at random.

mod sample;
mod selection;

pub(crate) use sample::RandomSample;
pub(crate) use selection::{IndexRange, Selection};

use crate::board::Boards;
use crate::table::TextCells;

/// Boards that were chosen, in input order.
pub(crate) struct Picked {
    pub boards: Boards,
    pub indices: Vec<u64>,
    /// The columns that are kept from the input, with a row for each of the boards.
    pub kept: Vec<TextCells>,
}

impl Picked {
    /// Keeps the boards whose indices are wanted.
    fn retain(&mut self, mut is_wanted: impl FnMut(u64) -> bool) {
        let rows: Vec<usize> =
            (0..self.indices.len()).filter(|&row| is_wanted(self.indices[row])).collect();
        if rows.len() < self.indices.len() {
            self.boards = self.boards.select(rows.iter().copied());
            self.indices = rows.iter().map(|&row| self.indices[row]).collect();
            self.kept = self.kept.iter().map(|cells| cells.select(&rows)).collect();
        }
    }
}
