//! The columns that CSV, JSONL and Parquet share.

use std::ops::Range;
use std::sync::Arc;

use crate::board::{Answer, Columns, Limit, Results, Texts};

/// Every column but the tags, in order.
pub(crate) const COLUMN_NAMES: [&str; 12] = [
    "index",
    "puzzle",
    "rows",
    "cols",
    "walls",
    "status",
    "moves",
    "max_moves",
    "path",
    "states",
    "solutions",
    "board",
];

#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TableSpec {
    pub columns: Columns,
    pub limit: Limit,
    pub first_index: u64,
    pub tags: Vec<Tag>,
}

impl TableSpec {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let Columns { path, stats, board, .. } = self.columns;
        let chosen = [true; 8].into_iter().chain([path, stats, stats, board]);
        let fixed =
            COLUMN_NAMES.into_iter().zip(chosen).filter_map(|(name, on)| on.then_some(name));
        fixed.chain(self.tags.iter().map(|tag| tag.name.as_str()))
    }

    pub(super) fn status(&self, answer: Answer) -> &'static str {
        match answer {
            Answer::INVALID => "invalid",
            Answer::NO_WIN if self.limit == Limit::NONE => "unsolvable",
            Answer::NO_WIN => "unsolved",
            _ => "solved",
        }
    }
}

/// A stretch of a chunk's results, numbered.
pub(crate) struct Rows {
    pub results: Arc<Results>,
    pub range: Range<usize>,
    /// The index of the first row in the range.
    pub first_index: u64,
}

impl Rows {
    pub fn split_off_front(&mut self, most: usize) -> Rows {
        let range = self.range.start..self.range.end.min(self.range.start + most);
        let front = Rows { results: self.results.clone(), range, first_index: self.first_index };
        self.first_index += front.range.len() as u64;
        self.range.start = front.range.end;
        front
    }

    /// The bytes of path and board in the first `count` rows.
    pub fn text_bytes(&self, count: usize) -> usize {
        let range = self.range.start..self.range.start + count;
        let bytes =
            |texts: &Texts| if texts.len() == 0 { 0 } else { texts.joined(range.clone()).len() };
        bytes(&self.results.paths) + bytes(&self.results.boards)
    }

    pub(super) fn answers(&self) -> &[Answer] {
        &self.results.answers[self.range.clone()]
    }
}
