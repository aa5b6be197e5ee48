//! The bytes of one chunk of an input.

use std::ops::Range;
use std::sync::Arc;

use super::mapped::Mapping;

/// Why a chunk ends where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChunkEnd {
    /// It is large enough.
    Cut,
    /// The input is slow, so the answers so far should come out.
    Slow,
    /// The input has paused, so a board with all its rows should be answered too.
    Paused,
    Last,
}

/// A chunk's own bytes, and after them some of the next chunk's, which are only to be looked at.
#[derive(Default)]
pub(in crate::input) struct InputSlice {
    /// The bytes are in this file if there is one, and otherwise in `copy`.
    pub(super) mapping: Option<Arc<Mapping>>,
    pub(super) copy: Vec<u8>,
    /// Where the chunk's own bytes are.
    pub(super) range: Range<usize>,
}

impl InputSlice {
    pub fn all(&self) -> &[u8] {
        &self.mapping.as_ref().map_or(&self.copy[..], |mapping| mapping.bytes())[self.range.start..]
    }

    pub fn own(&self) -> &[u8] {
        &self.all()[..self.range.len()]
    }

    /// Maps the chunk's pages at once, since a prefetch of one that is not mapped is dropped.
    pub fn populate(&self) {
        if let Some(mapping) = &self.mapping {
            mapping.populate(self.range.clone());
        }
    }

    /// Drops the mapped pages of a chunk that was read, like all before it.
    pub fn release(&self) {
        if let Some(mapping) = &self.mapping {
            mapping.release(self.range.clone());
        }
    }
}
