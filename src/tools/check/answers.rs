//! Reads a file of answers: a line for each board, with any path on that line or the next.

use std::io::Read;

use crate::board::Move;
use crate::input::LineReader;
use crate::system::Result;

pub(crate) struct AnswerFile {
    pub(super) lines: LineReader,
    /// The first line of the next reply, if it has been read.
    ahead: Option<String>,
}

impl AnswerFile {
    pub fn new(name: String, source: impl Read + Send + 'static) -> Result<AnswerFile> {
        Ok(AnswerFile { lines: LineReader::new(name, source)?, ahead: None })
    }

    /// Returns the next board's reply, or `None` at the end of the file.
    pub fn next_reply(&mut self) -> Result<Option<String>> {
        let Some(line) = self.next_line()? else { return Ok(None) };
        self.ahead = self.next_line()?;
        let is_move = |letter| Move::from_letter(letter).is_some();
        Ok(Some(match self.ahead.take_if(|next| next.bytes().all(is_move)) {
            Some(path) => format!("{line}\n{path}"),
            None => line,
        }))
    }

    fn next_line(&mut self) -> Result<Option<String>> {
        match self.ahead.take() {
            None => Ok(self.lines.next_filled()?.map(|(_, line)| line)),
            ahead => Ok(ahead),
        }
    }
}
