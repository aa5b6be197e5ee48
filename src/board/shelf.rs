//! Any number of packed boards, for commands that need the boards after reading them.

use super::{Grid, Head};

#[derive(Default)]
pub(crate) struct Shelf {
    /// Each head with the start of its walls.
    heads: Vec<(Head, usize)>,
    words: Vec<u64>,
}

impl Shelf {
    pub fn push(&mut self, grid: Grid<'_>) {
        self.heads.push((*grid.head, self.words.len()));
        self.words.extend_from_slice(&grid.words[..grid.head.words()]);
    }

    pub fn grids(&self) -> impl Iterator<Item = Grid<'_>> {
        self.heads.iter().map(|(head, start)| Grid { head, words: &self.words[*start..] })
    }
}
