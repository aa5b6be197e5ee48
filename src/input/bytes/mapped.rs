//! A regular file, mapped into memory.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Range;

use memmap2::Mmap;

use crate::system::os;

pub(in crate::input) struct Mapping(Mmap);

impl Mapping {
    pub fn of(file: &File) -> io::Result<Mapping> {
        // SAFETY: this holds only while nobody writes to the file, which no mapping can ensure, and
        // the library documents. To limit the harm, bytes are copied before they are taken for a
        // `str`. A file cut short raises SIGBUS, which the command line handles.
        unsafe { Mmap::map(file) }.map(Mapping)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn populate(&self, range: Range<usize>) {
        os::populate_pages(&self.0, range);
    }

    /// Drops the pages from the range's start to its end, both rounded down to a large page.
    /// A fault maps its neighbours too, so a finer border would be mapped again and stay.
    pub fn release(&self, range: Range<usize>) {
        let rounded = |at: usize| at.saturating_sub((self.0.as_ptr().addr() + at) % (2 << 20));
        os::release_pages(&self.0, rounded(range.start)..rounded(range.end));
    }
}
