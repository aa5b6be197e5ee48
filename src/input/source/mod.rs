//! Opens an input, by mapping if it can, and hands it out in chunks.

mod chunk;
mod cut;
mod encoding;
mod mapped;
mod stream;

pub(crate) use chunk::{Chunk, ChunkEnd};
pub(crate) use encoding::as_text;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::forgiving::Line;
use crate::error::{Error, Result};
use crate::os::RegularFile;
use crate::text::shown_path;
use chunk::Bytes;
use cut::find_cut;
use encoding::{is_utf16, refuse_binary};
use mapped::Mapping;
use stream::Stream;

pub(crate) enum Input {
    Path(PathBuf),
    /// A file that is open already, such as standard input, and what to call it.
    File(File, &'static str),
    Reader(Box<dyn Read + Send>),
}

impl Input {
    pub fn is_regular_file(&self) -> bool {
        match self {
            Input::Path(path) => matches!(RegularFile::at(path), Ok(Some(_))),
            Input::File(file, _) => RegularFile::of(file).is_some(),
            Input::Reader(_) => false,
        }
    }

    /// Safe to show.
    pub fn name(&self) -> String {
        match self {
            Input::Path(path) => shown_path(path),
            Input::File(_, name) => (*name).into(),
            Input::Reader(_) => "<input>".into(),
        }
    }
}

pub(crate) struct Source {
    pub name: Arc<str>,
    backing: Backing,
    line: Line,
}

enum Backing {
    Mapped { mapping: Arc<Mapping>, at: usize },
    Streamed(Stream),
}

/// How long a pipe must be still to count as paused. A typist wants the answer at once.
const PIPE_PAUSE: Duration = Duration::from_millis(100);
const TERMINAL_PAUSE: Duration = Duration::from_millis(10);

impl Source {
    pub fn open(input: Input, may_map: bool) -> Result<Source> {
        let name = input.name();
        let backing = match input {
            Input::Path(path) if path.is_dir() => {
                Err(io::Error::other("it is a folder; name the files in it, as in FOLDER/*"))
            }
            Input::Path(path) => File::open(path).and_then(|file| Backing::of_file(file, may_map)),
            Input::File(file, _) => Backing::of_file(file, may_map),
            Input::Reader(reader) => Stream::new(reader, PIPE_PAUSE).map(Backing::Streamed),
        };
        let backing = backing.map_err(|cause| Error::io("read", &name, cause))?;
        Ok(Source { name: name.into(), backing, line: Line::default() })
    }

    /// The input's size, if it is mapped.
    pub fn size(&self) -> Option<usize> {
        match &self.backing {
            Backing::Mapped { mapping, .. } => Some(mapping.bytes().len()),
            Backing::Streamed(_) => None,
        }
    }

    /// A chunk of a little more than `size` bytes, unless the input ends or pauses first.
    pub fn next(&mut self, size: usize) -> Result<Chunk> {
        match &mut self.backing {
            Backing::Streamed(stream) => stream
                .next(size, &mut self.line)
                .map_err(|cause| Error::io("read", &self.name, cause)),
            Backing::Mapped { mapping, at } => {
                let text = mapping.bytes();
                // Cuts keep close to multiples of the size, as the kernel's large pages do.
                let from = (*at / size + 1) * size;
                let cut =
                    (from < text.len()).then(|| find_cut(text, from, &mut self.line)).flatten();
                let range = std::mem::replace(at, cut.unwrap_or(text.len()))..*at;
                let ending = if cut.is_some() { ChunkEnd::Cut } else { ChunkEnd::Last };
                Ok(Chunk { len: range.len(), bytes: Bytes::Mapped(mapping.clone(), range), ending })
            }
        }
    }
}

impl Backing {
    fn of_file(mut file: File, may_map: bool) -> io::Result<Backing> {
        if may_map
            && RegularFile::of(&file).is_some_and(|file| file.len > 0)
            && let Ok(mapping) = Mapping::of(&file)
            && let at = (file.stream_position()? as usize).min(mapping.bytes().len())
            && !is_utf16(&mapping.bytes()[at..])
        {
            refuse_binary(&mapping.bytes()[at..])?;
            file.seek(io::SeekFrom::End(0))?;
            return Ok(Backing::Mapped { mapping: Arc::new(mapping), at });
        }
        let pause = if file.is_terminal() { TERMINAL_PAUSE } else { PIPE_PAUSE };
        Stream::new(Box::new(file), pause).map(Backing::Streamed)
    }
}
