//! The paths, boards or guesses of many rows, with no allocation for each.

use std::ops::Range;

/// Many strings in one buffer.
#[derive(Clone, Debug, Default, PartialEq)]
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

    pub fn append(&mut self, next: &Texts) {
        self.append_range(next, 0..next.len());
    }

    pub fn append_range(&mut self, next: &Texts, range: Range<usize>) {
        let skipped = next.joined(0..range.start).len();
        self.ends
            .extend(next.ends[range.clone()].iter().map(|end| self.bytes.len() + end - skipped));
        self.bytes.extend_from_slice(next.joined(range));
    }

    /// Adds the string that `write` appends.
    pub fn push_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.ends.push(self.bytes.len());
    }

    pub fn get(&self, index: usize) -> &[u8] {
        self.joined(index..index + 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Gives the strings of this range, end to end.
    pub fn joined(&self, range: Range<usize>) -> &[u8] {
        let start = |index: usize| index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start(range.start)..start(range.end)]
    }
}
