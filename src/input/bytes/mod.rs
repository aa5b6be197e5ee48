//! Maps or streams an input's bytes, and hands them out in chunks.

mod cut;
mod decode;
mod mapped;
mod slice;
mod stream;

pub(super) use cut::Cuts;
pub(super) use decode::{AnyReader, decoded, decompressed};
pub(crate) use slice::ChunkEnd;
pub(super) use slice::InputSlice;

use std::fs::File;
use std::io::{self, IsTerminal, Seek};
use std::sync::Arc;
use std::time::Duration;

use crate::system::os::RegularFile;
use mapped::Mapping;
use stream::Stream;

/// How long a pipe must be still to count as paused. A typist wants the answer at once.
const PIPE_PAUSE: Duration = Duration::from_millis(100);
const TERMINAL_PAUSE: Duration = Duration::from_millis(10);

pub(super) enum OpenInput {
    File(File),
    Reader(AnyReader),
}

pub(super) enum ByteSource {
    Mapped { mapping: Arc<Mapping>, at: usize },
    Streamed(Stream),
}

impl ByteSource {
    pub fn new(input: OpenInput, may_map: bool) -> io::Result<ByteSource> {
        let streamed = |reader, pause| Stream::new(reader, pause).map(ByteSource::Streamed);
        let mut file = match input {
            OpenInput::File(file) => file,
            OpenInput::Reader(reader) => return streamed(reader, PIPE_PAUSE),
        };
        if may_map
            && RegularFile::of(&file).is_some_and(|file| file.len > 0)
            && let Ok(mapping) = Mapping::of(&file)
            && let start = file.stream_position()? as usize
            && let Some(mark_len) = mapping.bytes().get(start..).and_then(decode::mark_len)
        {
            file.seek(io::SeekFrom::End(0))?;
            return Ok(ByteSource::Mapped { mapping: Arc::new(mapping), at: start + mark_len });
        }
        let pause = if file.is_terminal() { TERMINAL_PAUSE } else { PIPE_PAUSE };
        streamed(Box::new(file), pause)
    }

    /// Gives the input's size, if it is mapped.
    pub fn size(&self) -> Option<usize> {
        match self {
            ByteSource::Mapped { mapping, .. } => Some(mapping.bytes().len()),
            ByteSource::Streamed(_) => None,
        }
    }

    /// Gives the bytes that are at hand and in no chunk yet, and whether they are all the rest.
    pub fn peek(&self) -> (&[u8], bool) {
        match self {
            ByteSource::Mapped { mapping, at } => (&mapping.bytes()[*at..], true),
            ByteSource::Streamed(stream) => stream.peek(),
        }
    }

    /// Waits a short while for more bytes to peek at, and says whether they came at a good pace.
    pub fn read_ahead(&mut self) -> bool {
        match self {
            ByteSource::Mapped { .. } => true,
            ByteSource::Streamed(stream) => stream.read_ahead(),
        }
    }

    /// Fails if the input ended only because a read failed.
    pub fn check_read(&mut self) -> io::Result<()> {
        match self {
            ByteSource::Mapped { .. } => Ok(()),
            ByteSource::Streamed(stream) => stream.check_read(),
        }
    }

    /// Makes a chunk of exactly so many of the bytes at hand.
    pub fn take(&mut self, len: usize) -> InputSlice {
        match self {
            ByteSource::Streamed(stream) => stream.take(len),
            ByteSource::Mapped { mapping, at } => {
                *at += len;
                InputSlice {
                    mapping: Some(mapping.clone()),
                    copy: Vec::new(),
                    range: *at - len..*at,
                }
            }
        }
    }

    /// Makes a chunk of a little more than `size` bytes, unless the input ends or pauses first.
    pub fn next(&mut self, size: usize, cuts: Cuts) -> io::Result<(InputSlice, ChunkEnd)> {
        let (len, ending) = match self {
            ByteSource::Streamed(stream) => stream.next_cut(size, cuts)?,
            ByteSource::Mapped { mapping, at } => {
                let text = mapping.bytes();
                // Cuts keep close to multiples of the size, as the kernel's large pages do.
                let from = (*at / size + 1) * size;
                match (from < text.len()).then(|| cuts.find(text, from)).flatten() {
                    Some(cut) => (cut - *at, ChunkEnd::Cut),
                    None => (text.len() - *at, ChunkEnd::Last),
                }
            }
        };
        Ok((self.take(len), ending))
    }
}
