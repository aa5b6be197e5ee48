//! Any number of packed boards, for commands that need the boards after reading them.

use super::{BoardInfo, Grid};

#[derive(Default)]
pub(crate) struct Boards {
    /// Each info with the start of its walls.
    infos: Vec<(BoardInfo, usize)>,
    words: Vec<u64>,
}

impl Boards {
    pub fn push(&mut self, grid: Grid<'_>) {
        self.infos.push((*grid.info, self.words.len()));
        self.words.extend_from_slice(&grid.words[..grid.info.words()]);
    }

    pub fn grids(&self) -> impl Iterator<Item = Grid<'_>> {
        self.infos.iter().map(|(info, start)| Grid { info, words: &self.words[*start..] })
    }
}
