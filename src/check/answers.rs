//! Reads a file of answers: a line a board, with any path on that line or on the next.

use std::io::{self, BufRead, BufReader, Read};

use crate::board::Move;
use crate::error::{Error, Result};
use crate::input::{MAX_LINE, as_text};

pub(crate) struct AnswerFile {
    name: String,
    source: BufReader<Box<dyn Read + Send>>,
    reply: Vec<u8>,
    /// The next line that is not blank, if it has been read.
    ahead: Vec<u8>,
}

impl AnswerFile {
    pub fn new(name: String, source: impl Read + Send + 'static) -> Result<AnswerFile> {
        let source =
            BufReader::new(as_text(source).map_err(|cause| Error::io("read", &name, cause))?);
        Ok(AnswerFile { name, source, reply: Vec::new(), ahead: Vec::new() })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next board's reply, which is empty at the end of the file.
    pub fn next_reply(&mut self) -> Result<&[u8]> {
        self.read_reply().map_err(|cause| Error::io("read", &self.name, cause))?;
        Ok(&self.reply)
    }

    fn read_reply(&mut self) -> io::Result<()> {
        self.reply.clear();
        self.look_ahead()?;
        self.reply.append(&mut self.ahead);
        self.look_ahead()?;
        if !self.ahead.is_empty()
            && self.ahead.iter().all(|&letter| Move::from_letter(letter).is_some())
        {
            self.reply.push(b'\n');
            self.reply.append(&mut self.ahead);
        }
        Ok(())
    }

    fn look_ahead(&mut self) -> io::Result<()> {
        while self.ahead.is_empty() {
            let more = self.read_line()?;
            tidy(&mut self.ahead);
            if !more {
                break;
            }
        }
        Ok(())
    }

    /// Says whether a line end was met. CRLF reads as a line and a blank one.
    fn read_line(&mut self) -> io::Result<bool> {
        while self.ahead.len() <= MAX_LINE {
            let buffer = self.source.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.map_or(buffer.len(), |end| end + 1);
            self.ahead.extend_from_slice(&buffer[..taken]);
            self.source.consume(taken);
            if end.is_some() || taken == 0 {
                return Ok(end.is_some());
            }
        }
        Err(io::Error::other("it has a line of more than 1 MiB"))
    }
}

/// Trims blanks, and the marks that editors put at a file's start and end.
fn tidy(line: &mut Vec<u8>) {
    if let Ok(text) = str::from_utf8(line) {
        let invisible =
            |mark: char| mark.is_whitespace() || matches!(mark, '\u{feff}' | '\u{200b}' | '\x1a');
        let rest = text.trim_start_matches(invisible);
        let (start, len) = (text.len() - rest.len(), rest.trim_end_matches(invisible).len());
        line.truncate(start + len);
        line.drain(..start);
    }
}
