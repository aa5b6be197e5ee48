//! Says what a source of bytes can do, and what one chunk of its bytes is.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use memmap2::Mmap;

use super::cut::Cuts;
use crate::system::os;

/// A mapped file or a stream. Only a stream needs the methods that have a default.
pub trait ByteSource {
    /// Gives the bytes that are at hand and in no chunk yet, and whether they are all the rest.
    fn peek(&self) -> (&[u8], bool);

    /// Gives the length of the next chunk, and why it ends there. The length is a little more than
    /// `size`, unless the input ends or pauses first.
    fn next_cut(&mut self, size: usize, cuts: Cuts) -> io::Result<(usize, ChunkEnd)>;

    /// Makes a chunk of exactly so many of the bytes at hand.
    fn take(&mut self, len: usize) -> InputSlice;

    /// Waits a short while for more bytes to peek at, and says whether they came at a good pace.
    fn read_ahead(&mut self) -> bool {
        true
    }

    /// Fails if the input ended only because a read failed.
    fn check_read(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Waits until nothing reads the input any more. It must be a regular file, or this may hang.
    fn stop(self: Box<Self>) {}
}

/// Why a chunk ends where it does.
#[derive(Clone, Copy, PartialEq)]
pub enum ChunkEnd {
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
pub struct InputSlice {
    /// The bytes are in this file if there is one, and otherwise in `copy`.
    pub map: Option<Arc<Mmap>>,
    pub copy: Vec<u8>,
    /// Where the chunk's own bytes are.
    pub range: Range<usize>,
}

impl InputSlice {
    pub fn all(&self) -> &[u8] {
        &self.map.as_deref().map_or(&self.copy[..], |map| map)[self.range.start..]
    }

    pub fn own(&self) -> &[u8] {
        &self.all()[..self.range.len()]
    }

    /// Maps the chunk's pages at once, since a prefetch of one that is not mapped is dropped.
    pub fn populate(&self) {
        if let Some(map) = &self.map {
            os::populate_pages(map, self.range.clone());
        }
    }

    /// Drops the mapped pages of a chunk that was read, like all before it.
    pub fn release(self) {
        let Some(map) = self.map else { return };
        // Both ends are rounded down to a large page. A page fault maps its neighbours too, so a
        // finer border would be mapped again and stay.
        let rounded = |at: usize| at.saturating_sub((map.as_ptr().addr() + at) % (2 << 20));
        os::release_pages(&map, rounded(self.range.start)..rounded(self.range.end));
    }
}
