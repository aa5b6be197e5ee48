//! Reads a text file that holds no boards, such as answers or indices, line by line.

use std::io::{self, Read};

use super::bytes::{AnyReader, decoded, decompressed};
use super::line_end::{MAX_LINE, first_line, settled};
use super::origin::Origin;
use crate::system::Result;

/// Takes the encodings, line ends and compression that a board file may have.
pub(crate) struct LineReader {
    origin: Origin,
    source: AnyReader,
    /// What has been read. Its first `taken` bytes are in lines that were given out.
    buffer: Vec<u8>,
    taken: usize,
    lines: u64,
}

impl LineReader {
    /// `name` must be safe to show.
    pub fn new(name: String, source: impl Read + Send + 'static) -> Result<LineReader> {
        let origin = Origin { name, ..Origin::default() };
        let source = decompressed(&origin.name, Box::new(source));
        let source = Box::new(decoded(source.map_err(|cause| origin.cannot_read(cause))?));
        Ok(LineReader { origin, source, buffer: Vec::new(), taken: 0, lines: 0 })
    }

    pub fn name(&self) -> &str {
        &self.origin.name
    }

    /// Gives the next line that is not blank, with its number from 1. Blanks and invisible
    /// characters at its ends are trimmed.
    pub fn next_filled(&mut self) -> Result<Option<(u64, String)>> {
        let is_invisible =
            |it: char| it.is_whitespace() || matches!(it, '\u{feff}' | '\u{200b}' | '\x1a');
        loop {
            let Some((line, len)) = first_line(settled(&self.buffer[self.taken..])) else {
                match self.refill().map_err(|cause| self.origin.cannot_read(cause))? {
                    0 if self.buffer.is_empty() => return Ok(None),
                    0 => self.buffer.push(b'\n'),
                    _ => {}
                }
                continue;
            };
            self.taken += len;
            self.lines += 1;
            match String::from_utf8_lossy(line).trim_matches(is_invisible) {
                "" => {}
                text => return Ok(Some((self.lines, text.into()))),
            }
        }
    }

    /// Reads more of an unfinished line, and gives the number of bytes.
    fn refill(&mut self) -> io::Result<usize> {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        if self.buffer.len() > MAX_LINE {
            return Err(io::Error::other("it has a line of more than 1 MiB"));
        }
        self.source.by_ref().take(64 << 10).read_to_end(&mut self.buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_numbered_alike_with_any_line_end_and_encoding() {
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let text = ["\u{feff} a ", "", "b\u{200b}", "c", "\x1a"].join(end);
            let wide = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.into_bytes(), wide] {
                let mut reader = LineReader::new("a".into(), io::Cursor::new(bytes)).unwrap();
                let lines: Vec<_> = std::iter::from_fn(|| reader.next_filled().unwrap()).collect();
                assert_eq!(lines, [(1, "a".into()), (3, "b".into()), (4, "c".into())]);
            }
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = LineReader::new("a".into(), io::repeat(0)).unwrap().next_filled().unwrap_err();
        assert_eq!(error.to_string(), "cannot read a: it has a line of more than 1 MiB");
    }
}
