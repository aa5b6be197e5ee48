//! The bytes of one chunk of an input.

use std::ops::Range;
use std::sync::Arc;

use super::mapped::Mapping;
use crate::system::error::{Error, Result};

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

pub(in crate::input) struct InputSlice {
    pub(super) bytes: Bytes,
    /// The chunk's own bytes come first. The rest belongs to the next, and is there to look at.
    pub len: usize,
    pub ending: ChunkEnd,
}

pub(super) enum Bytes {
    Mapped(Arc<Mapping>, Range<usize>),
    Owned(Vec<u8>),
}

impl InputSlice {
    pub fn bytes(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Mapped(mapping, range) => &mapping.bytes()[range.start..],
            Bytes::Owned(bytes) => bytes,
        }
    }

    /// The last page of a file that was cut short reads as zeros, and raises no signal.
    pub fn check_whole(&self, name: &str) -> Result<()> {
        match &self.bytes {
            Bytes::Mapped(mapping, _) if mapping.has_shrunk() => {
                Err(Error::failed(format!("{name} shrank while it was being read")))
            }
            _ => Ok(()),
        }
    }

    /// Maps the chunk's pages at once, since a prefetch of one that is not mapped is dropped.
    pub fn populate(&self) {
        if let Bytes::Mapped(mapping, range) = &self.bytes {
            mapping.populate(range.clone());
        }
    }

    /// Drops the mapped pages of a chunk that was read, like all before it.
    pub fn release(&self) {
        if let Bytes::Mapped(mapping, range) = &self.bytes {
            mapping.release(range.clone());
        }
    }
}
