//! Opens an input, by mapping if it can, and hands it out in chunks.

use std::fs::File;
use std::io::{self, BufReader, Cursor, IsTerminal, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::chunk::{Bytes, Chunk, ChunkEnd, find_cut};
use super::line::Line;
use super::mapped::Mapping;
use super::stream::Stream;
use crate::error::{Error, Result};
use crate::text::shown_path;

pub(crate) enum Input {
    Path(PathBuf),
    /// A file that is open already, such as standard input, and what to call it.
    File(File, &'static str),
    Reader(Box<dyn Read + Send>),
}

impl Input {
    pub fn is_regular_file(&self) -> bool {
        match self {
            Input::Path(path) => path.is_file(),
            Input::File(file, _) => file.metadata().is_ok_and(|metadata| metadata.is_file()),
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
    supply: Supply,
    line: Line,
}

enum Supply {
    Mapped { mapping: Arc<Mapping>, at: usize },
    Streamed(Stream),
}

/// How long a pipe must be still to count as paused. A typist wants the answer at once.
const PIPE_PAUSE: Duration = Duration::from_millis(100);
const TERMINAL_PAUSE: Duration = Duration::from_millis(10);

impl Source {
    pub fn open(input: Input) -> Result<Source> {
        let name = input.name();
        let supply = match input {
            Input::Path(path) => File::open(path).and_then(Supply::of_file),
            Input::File(file, _) => Supply::of_file(file),
            Input::Reader(reader) => Stream::new(reader, PIPE_PAUSE).map(Supply::Streamed),
        };
        let supply = supply.map_err(|cause| Error::io("read", &name, cause))?;
        Ok(Source { name: name.into(), supply, line: Line::default() })
    }

    /// The input's size, if it is mapped.
    pub fn size(&self) -> Option<usize> {
        match &self.supply {
            Supply::Mapped { mapping, .. } => Some(mapping.bytes().len()),
            Supply::Streamed(_) => None,
        }
    }

    /// A chunk of a little more than `size` bytes, unless the input ends or pauses first.
    pub fn next(&mut self, size: usize) -> Result<Chunk> {
        match &mut self.supply {
            Supply::Streamed(stream) => stream
                .next(size, &mut self.line)
                .map_err(|cause| Error::io("read", &self.name, cause)),
            Supply::Mapped { mapping, at } => {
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

impl Chunk {
    /// The last page of a file that was cut short reads as zeros, and raises no signal.
    pub fn check_whole(&self, name: &str) -> Result<()> {
        match &self.bytes {
            Bytes::Mapped(mapping, _) if mapping.has_shrunk() => {
                Err(Error::failed(format!("{name} shrank while it was being read")))
            }
            _ => Ok(()),
        }
    }
}

impl Supply {
    fn of_file(mut file: File) -> io::Result<Supply> {
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::other("it is a folder; name the files in it, as in FOLDER/*"));
        }
        if metadata.is_file()
            && metadata.len() > 0
            && let Ok(mapping) = Mapping::of(&file)
            && let at = (file.stream_position()? as usize).min(mapping.bytes().len())
            && !is_utf16(&mapping.bytes()[at..])
        {
            refuse_binary(&mapping.bytes()[at..])?;
            file.seek(io::SeekFrom::End(0))?;
            return Ok(Supply::Mapped { mapping: Arc::new(mapping), at });
        }
        let pause = if file.is_terminal() { TERMINAL_PAUSE } else { PIPE_PAUSE };
        Stream::new(Box::new(file), pause).map(Supply::Streamed)
    }
}

fn is_utf16(start: &[u8]) -> bool {
    start.starts_with(b"\xFF\xFE") || start.starts_with(b"\xFE\xFF")
}

/// The marks that begin files which are not text, with what each is and what decodes it.
const MARKS: [(&[u8], &str, &str); 8] = [
    (b"\x1F\x8B", "compressed by gzip", "zcat"),
    (b"\x28\xB5\x2F\xFD", "compressed by zstd", "zstdcat"),
    (b"\xFD7zXZ", "compressed by xz", "xzcat"),
    (b"BZh9", "compressed by bzip2", "bzcat"),
    (b"\x04\x22\x4D\x18", "compressed by lz4", "lz4cat"),
    (b"PK\x03\x04", "a zip archive (save a spreadsheet as CSV)", "unzip -p"),
    (b"\xFF\xFE\0\0", "UTF-32", "iconv -f UTF-32 -t UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32", "iconv -f UTF-32 -t UTF-8"),
];

fn refuse_binary(start: &[u8]) -> io::Result<()> {
    match MARKS.iter().find(|(mark, ..)| start.starts_with(mark)) {
        Some((_, what, tool)) => Err(io::Error::other(format!(
            "it is {what}; pipe it in, as in `{tool} FILE | tiltmill solve`"
        ))),
        None => Ok(()),
    }
}

/// The same bytes, or UTF-8 in place of UTF-16.
pub(crate) fn as_text<'a>(
    mut source: impl Read + Send + 'a,
) -> io::Result<Box<dyn Read + Send + 'a>> {
    // Reads no further than a mark could go, so that a short first line is not held up.
    let mut start = Vec::new();
    while MARKS.iter().any(|(mark, ..)| mark.len() > start.len() && mark.starts_with(&start))
        || start == b"\xFE"
    {
        if source.by_ref().take(1).read_to_end(&mut start)? == 0 {
            refuse_binary(&start)?;
            return Ok(Box::new(Cursor::new(if is_utf16(&start) { Vec::new() } else { start })));
        }
    }
    refuse_binary(&start)?;
    let (wide, whole) = (is_utf16(&start), Cursor::new(start).chain(source));
    if !wide {
        return Ok(Box::new(whole));
    }
    // Asked for just a few bytes, the decoder can lose part of its last character. The buffer
    // prevents that, and `take` keeps `read_to_end` from going around the buffer.
    Ok(Box::new(BufReader::new(DecodeReaderBytesBuilder::new().build(whole)).take(u64::MAX)))
}
