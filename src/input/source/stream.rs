//! A pipe, or anything else that cannot be mapped, read in bounded memory.

use std::io::{self, Read};
use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::chunk::{Bytes, ChunkEnd, TextChunk};
use super::cut::{CUT_MARGIN, Cuts};
use super::encoding::as_text;
use crate::input::forgiving::is_cell;
use crate::input::line_end::whole_lines;

/// How long a silent stream keeps its caller from seeing whether to stop.
const POLL: Duration = Duration::from_millis(100);

/// A thread does the blocking reads, so that a pause can be told from the end.
pub(super) struct Stream {
    pieces: Receiver<Vec<u8>>,
    thread: Option<JoinHandle<io::Result<()>>>,
    pending: Vec<u8>,
    pause: Duration,
    /// Nothing has come since the last pause was passed on.
    idle: bool,
    /// How the thread ended. A failure or a panic waits until the lines before it are out.
    outcome: Option<thread::Result<io::Result<()>>>,
}

impl Stream {
    pub fn new(source: Box<dyn Read + Send>, pause: Duration) -> io::Result<Stream> {
        let (sender, pieces) = sync_channel(8);
        let thread = Some(thread::Builder::new().spawn(move || read_pieces(source, &sender))?);
        Ok(Stream { pieces, thread, pending: Vec::new(), pause, idle: true, outcome: None })
    }

    /// What has come and is in no chunk yet, and whether that is all.
    pub fn peek(&self) -> (&[u8], bool) {
        match self.outcome {
            None => (&self.pending, false),
            Some(Ok(Ok(()))) => (&self.pending, true),
            Some(_) => (&self.pending[..whole_lines(&self.pending)], true),
        }
    }

    /// Waits a short while for what has come to double.
    pub fn read_ahead(&mut self) {
        let (wanted, deadline) = (2 * self.pending.len(), Instant::now() + self.pause);
        while self.pending.len() <= wanted && self.receive(deadline) {
            self.idle = false;
        }
    }

    pub fn skip(&mut self, len: usize) {
        self.pending.drain(..len);
    }

    pub fn next(&mut self, size: usize, cuts: &mut Cuts) -> io::Result<TextChunk> {
        let mut deadline = Instant::now() + if self.idle { POLL } else { self.pause };
        let mut received = false;
        loop {
            if self.pending.len() > size + CUT_MARGIN.min(size)
                && let Some(cut) = cuts.find(&self.pending, size)
            {
                return Ok(self.split(cut, ChunkEnd::Cut, size));
            }
            if !self.receive(deadline) {
                break;
            }
            if self.idle {
                deadline = Instant::now() + self.pause;
            }
            (self.idle, received) = (false, true);
        }

        let cut = whole_lines(&self.pending);
        match self.outcome.take_if(|outcome| cut == 0 || matches!(outcome, Ok(Ok(())))) {
            Some(outcome) => {
                outcome.unwrap_or_else(|panic| resume_unwind(panic))?;
                Ok(self.split(self.pending.len(), ChunkEnd::Last, 0))
            }
            None => {
                let row_begun = self.pending.get(cut).is_some_and(|&next| is_cell(next));
                let is_slow = received || row_begun || self.outcome.is_some();
                self.idle = !received;
                Ok(self.split(cut, if is_slow { ChunkEnd::Slow } else { ChunkEnd::Paused }, 0))
            }
        }
    }

    /// Says whether a piece came.
    fn receive(&mut self, deadline: Instant) -> bool {
        let piece = self.pieces.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        match &piece {
            Ok(piece) => self.pending.extend_from_slice(piece),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                if let Some(thread) = self.thread.take() {
                    self.outcome = Some(thread.join());
                }
            }
        }
        piece.is_ok()
    }

    fn split(&mut self, len: usize, ending: ChunkEnd, expected: usize) -> TextChunk {
        let mut rest = Vec::with_capacity(expected + expected / 2);
        rest.extend_from_slice(&self.pending[len..]);
        TextChunk { bytes: Bytes::Owned(std::mem::replace(&mut self.pending, rest)), len, ending }
    }
}

fn read_pieces(source: Box<dyn Read + Send>, sender: &SyncSender<Vec<u8>>) -> io::Result<()> {
    let mut source = as_text(source)?;
    let mut buffer = vec![0; 64 << 10];
    loop {
        match source.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(len) if sender.send(buffer[..len].to_vec()).is_err() => return Ok(()),
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
    }
}
