//! An input's bytes, mapped if they can be, and handed out in chunks.

mod cut;
mod decode;
mod mapped;
mod slice;
mod stream;

pub(super) use cut::Cuts;
pub(super) use decode::{AnyReader, Compression, decoded, decoded_in_place};
pub(crate) use slice::ChunkEnd;
pub(super) use slice::InputSlice;

use std::fs::File;
use std::io::{self, IsTerminal, Seek};
use std::sync::Arc;
use std::time::Duration;

use crate::system::os::RegularFile;
use mapped::Mapping;
use slice::Bytes;
use stream::Stream;

/// How long a pipe must be still to count as paused. A typist wants the answer at once.
const PIPE_PAUSE: Duration = Duration::from_millis(100);
const TERMINAL_PAUSE: Duration = Duration::from_millis(10);

pub(super) enum OpenInput {
    File(File),
    Reader(AnyReader),
}

pub(super) struct ByteSource(Backing);

enum Backing {
    Mapped { mapping: Arc<Mapping>, at: usize },
    Streamed(Stream),
}

impl ByteSource {
    pub fn new(input: OpenInput, may_map: bool) -> io::Result<ByteSource> {
        let streamed =
            |reader, pause| Ok(ByteSource(Backing::Streamed(Stream::new(reader, pause)?)));
        let mut file = match input {
            OpenInput::File(file) => file,
            OpenInput::Reader(reader) => return streamed(reader, PIPE_PAUSE),
        };
        if may_map
            && RegularFile::of(&file).is_some_and(|file| file.len > 0)
            && let Ok(mapping) = Mapping::of(&file)
            && let Some(unread) = mapping.bytes().get(file.stream_position()? as usize..)
            && let Some(text) = decoded_in_place(unread)
        {
            let at = mapping.bytes().len() - text.len();
            file.seek(io::SeekFrom::End(0))?;
            return Ok(ByteSource(Backing::Mapped { mapping: Arc::new(mapping), at }));
        }
        let pause = if file.is_terminal() { TERMINAL_PAUSE } else { PIPE_PAUSE };
        streamed(Box::new(file), pause)
    }

    /// The input's size, if it is mapped.
    pub fn size(&self) -> Option<usize> {
        match &self.0 {
            Backing::Mapped { mapping, .. } => Some(mapping.bytes().len()),
            Backing::Streamed(_) => None,
        }
    }

    /// The bytes that are at hand and in no chunk yet, and whether they are all the rest.
    pub fn peek(&self) -> (&[u8], bool) {
        match &self.0 {
            Backing::Mapped { mapping, at } => (&mapping.bytes()[*at..], true),
            Backing::Streamed(stream) => stream.peek(),
        }
    }

    /// Waits a short while for more bytes to peek at, and says whether they came at a good pace.
    pub fn read_ahead(&mut self) -> bool {
        match &mut self.0 {
            Backing::Mapped { .. } => true,
            Backing::Streamed(stream) => stream.read_ahead(),
        }
    }

    /// Fails if the input ended only because a read failed.
    pub fn check_read(&mut self) -> io::Result<()> {
        match &mut self.0 {
            Backing::Mapped { .. } => Ok(()),
            Backing::Streamed(stream) => stream.check_read(),
        }
    }

    /// A chunk of exactly so many of the bytes at hand.
    pub fn take(&mut self, len: usize, ending: ChunkEnd) -> InputSlice {
        match &mut self.0 {
            Backing::Streamed(stream) => stream.take(len, ending),
            Backing::Mapped { mapping, at } => {
                *at += len;
                InputSlice { bytes: Bytes::Mapped(mapping.clone(), *at - len..*at), len, ending }
            }
        }
    }

    /// Passes over bytes that are at hand.
    pub fn skip(&mut self, len: usize) {
        match &mut self.0 {
            Backing::Mapped { at, .. } => *at += len,
            Backing::Streamed(stream) => stream.skip(len),
        }
    }

    /// A chunk of a little more than `size` bytes, unless the input ends or pauses first.
    pub fn next(&mut self, size: usize, cuts: &mut Cuts) -> io::Result<InputSlice> {
        match &mut self.0 {
            Backing::Streamed(stream) => stream.next(size, cuts),
            Backing::Mapped { mapping, at } => {
                let text = mapping.bytes();
                // Cuts keep close to multiples of the size, as the kernel's large pages do.
                let from = (*at / size + 1) * size;
                let cut = (from < text.len()).then(|| cuts.find(text, from)).flatten();
                let len = cut.unwrap_or(text.len()) - *at;
                Ok(self.take(len, if cut.is_some() { ChunkEnd::Cut } else { ChunkEnd::Last }))
            }
        }
    }
}
