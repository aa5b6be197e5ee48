//! The columns that CSV, JSONL and Parquet share.

use std::ops::Range;
use std::sync::Arc;

use crate::board::{Answer, Column, Columns, Limit, Results, Texts};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueType {
    Integer,
    Float,
    Text,
}

#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug)]
pub(crate) struct TableSpec {
    pub columns: Columns,
    pub limit: Limit,
    pub tags: Vec<Tag>,
}

impl TableSpec {
    /// The name and type of every column, tags included.
    pub(super) fn fields(&self) -> impl Iterator<Item = (&str, ValueType)> {
        let field = |column: Column| {
            (column.name(), if column.is_text() { ValueType::Text } else { ValueType::Integer })
        };
        let tags = self.tags.iter().map(|tag| (tag.name.as_str(), ValueType::Text));
        self.columns.iter().map(field).chain(tags)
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

    /// The bytes of path, board and canonical form in the first `count` rows.
    pub fn text_bytes(&self, count: usize) -> usize {
        let range = self.range.start..self.range.start + count;
        let bytes =
            |texts: &Texts| if texts.len() == 0 { 0 } else { texts.joined(range.clone()).len() };
        let Results { paths, boards, canonical, .. } = &*self.results;
        bytes(paths) + bytes(boards) + bytes(canonical)
    }

    pub(super) fn answers(&self) -> &[Answer] {
        &self.results.answers[self.range.clone()]
    }
}
