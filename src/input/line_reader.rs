//! Reads a small text file that holds no boards, such as answers or indices, line by line.

use std::io::{self, BufRead, BufReader, Read};

use super::bytes::{AnyReader, Compression, decoded};
use super::line_end::MAX_LINE;
use crate::system::error::{Error, Result};

/// Takes the encodings, line ends and compression that a board file may have.
pub(crate) struct LineReader {
    name: String,
    source: BufReader<AnyReader>,
    /// The line ends so far.
    line_ends: u64,
    /// How many of the last line ends were CRs with nothing after them.
    carriage_returns: u64,
}

impl LineReader {
    /// `name` must be safe to show.
    pub fn new(name: String, source: impl Read + Send + 'static) -> Result<LineReader> {
        let mut source: AnyReader = Box::new(source);
        if let (_, Some(compression)) = Compression::split_name(&name) {
            source = compression.decompress(source).map_err(|it| Error::io("read", &name, it))?;
        }
        let source = BufReader::new(Box::new(decoded(source)) as AnyReader);
        Ok(LineReader { name, source, line_ends: 0, carriage_returns: 0 })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next line that is not blank, with its number from 1. Blanks and invisible characters
    /// at its ends are trimmed.
    pub fn next_filled(&mut self) -> Result<Option<(u64, String)>> {
        let is_invisible =
            |it: char| it.is_whitespace() || matches!(it, '\u{feff}' | '\u{200b}' | '\x1a');
        let mut line = Vec::new();
        loop {
            let number = self.line_ends + 1;
            let has_end =
                self.read_line(&mut line).map_err(|cause| Error::io("read", &self.name, cause))?;
            match String::from_utf8_lossy(&line).trim_matches(is_invisible) {
                "" if has_end => line.clear(),
                "" => return Ok(None),
                text => return Ok(Some((number, text.into()))),
            }
        }
    }

    /// Reads up to the next CR or LF, and says whether there was one.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        loop {
            let buffer = self.source.fill_buf()?;
            let len = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            let end = buffer.get(len).copied();
            line.extend_from_slice(&buffer[..len]);
            self.source.consume(len + usize::from(end.is_some()));
            if line.len() > MAX_LINE {
                return Err(io::Error::other("it has a line of more than 1 MiB"));
            }
            if let Some(end) = end {
                self.count_line_end(end, line.is_empty());
                return Ok(true);
            }
            if len == 0 {
                return Ok(false);
            }
        }
    }

    /// An LF takes the place of up to two CRs just before it, which were counted already.
    fn count_line_end(&mut self, end: u8, line_is_empty: bool) {
        let before = if line_is_empty { self.carriage_returns } else { 0 };
        self.line_ends += 1;
        if end == b'\r' {
            self.carriage_returns = before + 1;
        } else {
            self.line_ends -= before.min(2);
            self.carriage_returns = 0;
        }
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
