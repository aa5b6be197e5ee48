//! What is known of a run of boards, a column to a `Vec`.

use std::ops::Range;

use super::{Answer, Grid, Move, Puzzle};

/// Which columns a run fills beside the answers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Columns {
    pub dimensions: bool,
    pub path: bool,
    pub stats: bool,
    pub board: bool,
}

/// Each column in use has an entry for every board, bad ones included. The others are empty.
#[derive(Default)]
pub(crate) struct Results {
    pub answers: Vec<Answer>,
    pub dimensions: Vec<Dimensions>,
    pub paths: Texts,
    pub stats: Vec<Stats>,
    pub boards: Texts,
}

impl Results {
    pub fn len(&self) -> usize {
        self.answers.len()
    }

    pub fn push_invalid(&mut self, columns: Columns) {
        self.answers.push(Answer::INVALID);
        if columns.dimensions {
            self.dimensions.push(Dimensions { puzzle: Puzzle::Coins, rows: 0, cols: 0, walls: 0 });
        }
        if columns.path {
            self.paths.push_with(|_| ());
        }
        if columns.stats {
            self.stats.push(Stats::default());
        }
        if columns.board {
            self.boards.push_with(|_| ());
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dimensions {
    pub puzzle: Puzzle,
    pub rows: u8,
    pub cols: u8,
    pub walls: u16,
}

impl Dimensions {
    #[inline(always)]
    pub fn of(grid: Grid<'_>) -> Dimensions {
        let walls = grid.inner_walls() as u16;
        Dimensions { puzzle: grid.puzzle(), rows: grid.info.rows, cols: grid.info.cols, walls }
    }
}

/// The size of a board's search. The counts are signed, as a table's columns are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// The positions that can be reached with no limit.
    pub states: i64,
    /// The shortest winning strings within the limit, counted up to `i64::MAX`.
    pub solutions: i64,
}

/// Many strings in one buffer.
#[derive(Default)]
pub(crate) struct Texts {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Texts {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }

    /// Adds the string that `write` appends.
    #[inline]
    pub fn push_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.ends.push(self.bytes.len());
    }

    #[inline]
    pub fn push_path(&mut self, path: impl Iterator<Item = Move>) {
        self.push_with(|letters| letters.extend(path.map(Move::letter)));
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        self.joined(index..index + 1)
    }

    /// These strings, end to end.
    #[inline]
    pub fn joined(&self, range: Range<usize>) -> &[u8] {
        let start = |index: usize| index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start(range.start)..start(range.end)]
    }
}
