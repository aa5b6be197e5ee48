//! A pipe, or anything else that cannot be mapped, read in bounded memory.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::chunk::{Bytes, Chunk, ChunkEnd};
use super::cut::{CUT_MARGIN, find_cut};
use super::encoding::as_text;
use crate::input::forgiving::{Line, is_cell};
use crate::input::line_end::whole_lines;

/// A thread does the blocking reads, so that a pause can be told from the end.
pub(super) struct Stream {
    pieces: Receiver<io::Result<Vec<u8>>>,
    pending: Vec<u8>,
    pause: Duration,
    /// Nothing has come since the last pause was passed on.
    idle: bool,
    /// A failed read, which waits until the lines before it are out.
    failure: Option<io::Error>,
}

impl Stream {
    pub fn new(source: Box<dyn Read + Send>, pause: Duration) -> io::Result<Stream> {
        let (sender, pieces) = sync_channel(8);
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = read_pieces(source, &sender) {
                _ = sender.send(Err(error));
            }
        })?;
        Ok(Stream { pieces, pending: Vec::new(), pause, idle: true, failure: None })
    }

    pub fn next(&mut self, size: usize, line: &mut Line) -> io::Result<Chunk> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        let (mut deadline, mut received) = (Instant::now() + self.pause, false);
        loop {
            if self.pending.len() > size + CUT_MARGIN.min(size)
                && let Some(cut) = find_cut(&self.pending, size, line)
            {
                return Ok(self.split(cut, ChunkEnd::Cut, size));
            }
            let piece = match self.idle {
                true => self.pieces.recv().map_err(RecvTimeoutError::from),
                false => {
                    self.pieces.recv_timeout(deadline.saturating_duration_since(Instant::now()))
                }
            };
            match piece {
                Ok(Ok(piece)) => {
                    self.pending.extend_from_slice(&piece);
                    if self.idle {
                        deadline = Instant::now() + self.pause;
                    }
                    (self.idle, received) = (false, true);
                }
                Ok(Err(error)) => {
                    self.failure = Some(error);
                    return Ok(self.split(whole_lines(&self.pending), ChunkEnd::Slow, 0));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(self.split(self.pending.len(), ChunkEnd::Last, 0));
                }
                Err(RecvTimeoutError::Timeout) => {
                    self.idle = !received;
                    let cut = whole_lines(&self.pending);
                    let row_begun = self.pending.get(cut).is_some_and(|&next| is_cell(next));
                    let ending =
                        if received || row_begun { ChunkEnd::Slow } else { ChunkEnd::Paused };
                    return Ok(self.split(cut, ending, 0));
                }
            }
        }
    }

    fn split(&mut self, len: usize, ending: ChunkEnd, expected: usize) -> Chunk {
        let mut rest = Vec::with_capacity(expected + expected / 2);
        rest.extend_from_slice(&self.pending[len..]);
        Chunk { bytes: Bytes::Owned(std::mem::replace(&mut self.pending, rest)), len, ending }
    }
}

fn read_pieces(
    source: Box<dyn Read + Send>,
    sender: &SyncSender<io::Result<Vec<u8>>>,
) -> io::Result<()> {
    let mut source = as_text(source)?;
    let mut buffer = vec![0; 64 << 10];
    loop {
        match source.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(len) if sender.send(Ok(buffer[..len].to_vec())).is_err() => return Ok(()),
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
    }
}
