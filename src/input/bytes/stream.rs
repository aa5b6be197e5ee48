//! Reads a pipe, or anything else that cannot be mapped, in bounded memory.

use std::io::{self, Read};
use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::cut::{CUT_MARGIN, Cuts};
use super::decode::{AnyReader, decoded};
use super::source::{ByteSource, ChunkEnd, InputSlice};
use crate::input::forgiving::ascii::is_cell;
use crate::input::line_end::{MAX_LINE, whole_lines};

/// How long a silent stream keeps its caller from seeing whether to stop.
const POLL: Duration = Duration::from_millis(100);

/// A thread does the blocking reads, so that a pause can be told from the end.
pub struct Stream {
    pieces: Receiver<Vec<u8>>,
    thread: Option<JoinHandle<io::Result<()>>>,
    /// What has come. The first `taken` bytes are in chunks already.
    buffer: Vec<u8>,
    taken: usize,
    /// How long the input must be still to count as paused.
    pause: Duration,
    /// Nothing has come since the last pause was passed on.
    idle: bool,
    /// How the thread ended. A failure or a panic waits until the lines before it are out.
    outcome: Option<thread::Result<io::Result<()>>>,
}

impl Stream {
    pub fn new(source: AnyReader, is_terminal: bool) -> io::Result<Stream> {
        // A typist wants the answer at once.
        let pause = if is_terminal { POLL / 10 } else { POLL };
        let (sender, pieces) = sync_channel(8);
        let thread = Some(thread::Builder::new().spawn(move || read_pieces(source, &sender))?);
        let buffer = Vec::new();
        Ok(Stream { pieces, thread, buffer, taken: 0, pause, idle: true, outcome: None })
    }

    fn pending(&self) -> &[u8] {
        &self.buffer[self.taken..]
    }

    /// Waits for one more piece, and says whether it came.
    fn receive(&mut self, deadline: Instant) -> bool {
        let piece = self.pieces.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        match &piece {
            Ok(piece) => self.buffer.extend_from_slice(piece),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                if let Some(thread) = self.thread.take() {
                    self.outcome = Some(thread.join());
                }
            }
        }
        piece.is_ok()
    }
}

impl ByteSource for Stream {
    fn peek(&self) -> (&[u8], bool) {
        let pending = self.pending();
        match self.outcome {
            None => (pending, false),
            Some(Ok(Ok(()))) => (pending, true),
            Some(_) => (&pending[..whole_lines(pending)], true),
        }
    }

    /// Waits a short while for what has come to grow by a quarter, and says whether it did.
    fn read_ahead(&mut self) -> bool {
        let wanted = self.buffer.len() + self.pending().len() / 4;
        let deadline = Instant::now() + self.pause;
        while self.buffer.len() <= wanted && self.receive(deadline) {
            self.idle = false;
        }
        self.buffer.len() > wanted
    }

    /// Passes on the thread's failure or panic, if it has ended in one.
    fn check_read(&mut self) -> io::Result<()> {
        self.outcome
            .take()
            .map_or(Ok(()), |outcome| outcome.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    fn next_cut(&mut self, size: usize, cuts: Cuts) -> io::Result<(usize, ChunkEnd)> {
        let mut deadline = Instant::now() + if self.idle { POLL } else { self.pause };
        let mut received = false;
        loop {
            if self.pending().len() > size + CUT_MARGIN.min(size)
                && let Some(cut) = cuts.find(self.pending(), size)
            {
                // A line that may have no end must be judged before more of it is read.
                let ending = if cut > size + MAX_LINE { ChunkEnd::Slow } else { ChunkEnd::Cut };
                return Ok((cut, ending));
            }
            if !self.receive(deadline) {
                break;
            }
            if self.idle {
                deadline = Instant::now() + self.pause;
            }
            self.idle = false;
            received = true;
        }

        let cut = whole_lines(self.pending());
        if self.outcome.as_ref().is_some_and(|outcome| cut == 0 || matches!(outcome, Ok(Ok(())))) {
            self.check_read()?;
            return Ok((self.pending().len(), ChunkEnd::Last));
        }
        let row_begun = self.pending().get(cut).is_some_and(|&next| is_cell(next));
        let is_slow = received || row_begun || self.outcome.is_some();
        self.idle = !received;
        Ok((cut, if is_slow { ChunkEnd::Slow } else { ChunkEnd::Paused }))
    }

    /// Copies the chunk out or what follows it, whichever is less.
    fn take(&mut self, len: usize) -> InputSlice {
        let start = self.taken;
        let rest = &self.buffer[start + len..];
        if rest.len() > len + CUT_MARGIN {
            self.taken += len;
            let copy = self.buffer[start..start + len + CUT_MARGIN].to_vec();
            return InputSlice { map: None, copy, range: 0..len };
        }
        let mut next = Vec::with_capacity(len + len / 2);
        next.extend_from_slice(rest);
        self.taken = 0;
        let copy = std::mem::replace(&mut self.buffer, next);
        InputSlice { map: None, copy, range: start..start + len }
    }

    fn stop(self: Box<Self>) {
        drop(self.pieces);
        _ = self.thread.map(JoinHandle::join);
    }
}

fn read_pieces(source: AnyReader, sender: &SyncSender<Vec<u8>>) -> io::Result<()> {
    let mut source = decoded(source);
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
