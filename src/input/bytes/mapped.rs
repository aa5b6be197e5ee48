//! Maps a regular file into memory.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;

use memmap2::Mmap;

use super::source::{ByteSource, ChunkEnd, InputSlice};
use super::{cut::Cuts, decode::decoded};

pub struct MappedFile {
    map: Arc<Mmap>,
    /// Where the next chunk begins.
    at: usize,
}

impl MappedFile {
    /// Maps the file from where it stands, and leaves it at its end. Gives `None` if it cannot be
    /// mapped, or if decoding would do more than drop a byte-order mark.
    pub fn of(mut file: &File) -> Option<MappedFile> {
        // SAFETY: this holds only while nobody writes to the file, which no mapping can ensure, and
        // the library documents. To limit the harm, bytes are copied before they are taken for a
        // `str`. A file cut short raises SIGBUS, which the command line handles.
        let map = unsafe { Mmap::map(file) }.ok()?;
        let start = file.stream_position().ok()? as usize;
        let sample = map.get(start..)?.chunks(32).next()?;
        let mut text = Vec::new();
        decoded(sample).read_to_end(&mut text).ok()?;
        let at = start + sample.strip_suffix(&text[..])?.len();
        file.seek(io::SeekFrom::End(0)).ok()?;
        Some(MappedFile { map: map.into(), at })
    }
}

impl ByteSource for MappedFile {
    fn peek(&self) -> (&[u8], bool) {
        (&self.map[self.at..], true)
    }

    fn next_cut(&mut self, size: usize, cuts: Cuts) -> io::Result<(usize, ChunkEnd)> {
        let rest = self.peek().0;
        // Cuts keep close to multiples of the size, as the kernel's large pages do.
        let cut = cuts.find(rest, (size - self.at % size).min(rest.len()));
        Ok(cut.map_or((rest.len(), ChunkEnd::Last), |cut| (cut, ChunkEnd::Cut)))
    }

    fn take(&mut self, len: usize) -> InputSlice {
        self.at += len;
        InputSlice { map: Some(self.map.clone()), copy: Vec::new(), range: self.at - len..self.at }
    }
}
