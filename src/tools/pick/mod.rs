//! Chooses some of an input's boards: by their indices, or at random.

mod sample;
mod selection;
mod split;

pub(crate) use sample::RandomSample;
pub(crate) use selection::{IndexRange, Selection};
pub(crate) use split::add_tests;

use crate::board::Boards;
use crate::table::TextCells;

/// Boards that were chosen, in input order.
pub(crate) struct Picked {
    pub boards: Boards,
    /// Each board's place in the input, counted from `--first-index`.
    pub places: Vec<u64>,
    /// Each board's index, which is its place unless its table has an `index` column.
    pub indices: Vec<u64>,
    /// The columns that are kept from the input, with a row for each of the boards.
    pub kept: Vec<TextCells>,
}

impl Picked {
    /// Numbers boards by their places, with no other columns.
    pub fn by_place(boards: Boards, places: Vec<u64>) -> Picked {
        Picked { boards, indices: places.clone(), places, kept: Vec::new() }
    }

    /// Keeps the rows that are wanted.
    pub fn retain(&mut self, is_wanted: impl Fn(&Picked, usize) -> bool) {
        let rows: Vec<usize> = (0..self.places.len()).filter(|&row| is_wanted(self, row)).collect();
        if rows.len() < self.places.len() {
            self.boards = self.boards.select(rows.iter().copied());
            self.places = rows.iter().map(|&row| self.places[row]).collect();
            self.indices = rows.iter().map(|&row| self.indices[row]).collect();
            self.kept = self.kept.iter().map(|cells| cells.select(&rows)).collect();
        }
    }
}
