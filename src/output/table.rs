//! The columns that CSV, JSONL and Parquet share.

use std::ops::Range;
use std::sync::Arc;

use crate::board::{Answer, Column, Columns, Limit, Results, Texts};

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
        let columns = self.columns.iter().map(|column| Column::name(column));
        columns.chain(self.tags.iter().map(|tag| tag.name.as_str()))
    }
}

/// A stretch of a chunk's results.
pub(crate) struct Rows {
    pub results: Arc<Results>,
    pub range: Range<usize>,
}

impl Rows {
    pub fn split_off_front(&mut self, most: usize) -> Rows {
        let range = self.range.start..self.range.end.min(self.range.start + most);
        let front = Rows { results: self.results.clone(), range };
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
