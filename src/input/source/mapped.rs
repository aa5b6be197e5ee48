//! A regular file, mapped into memory.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Range;

use memmap2::Mmap;

pub(super) struct Mapping {
    map: Mmap,
    file: File,
}

impl Mapping {
    pub fn of(file: &File) -> io::Result<Mapping> {
        // SAFETY: no mapping can stop another process from changing the file. Changed bytes give
        // wrong boards or a fault, since every index that comes from them is checked. A file cut
        // short raises SIGBUS, which the command line handles and the library documents.
        let map = unsafe { Mmap::map(file) }?;
        Ok(Mapping { map, file: file.try_clone()? })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    pub fn has_shrunk(&self) -> bool {
        self.file.metadata().is_ok_and(|now| now.len() < self.map.len() as u64)
    }

    /// Drops the pages from the range's start to its end, both rounded down to a large page.
    /// A fault maps its neighbours too, so a finer border would be mapped again and stay.
    pub fn release(&self, range: Range<usize>) {
        let rounded = |at: usize| at.saturating_sub((self.map.as_ptr().addr() + at) % (2 << 20));
        let _range = rounded(range.start)..rounded(range.end);
        #[cfg(unix)]
        if !_range.is_empty() {
            let advice = memmap2::UncheckedAdvice::DontNeed;
            // SAFETY: the mapping is shared and read-only, so dropped pages come back the same.
            // A refusal only leaves them resident.
            _ = unsafe { self.map.unchecked_advise_range(advice, _range.start, _range.len()) };
        }
    }
}
