//! The feed of files and streams, in any format: a task reads one chunk.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crossbeam_queue::SegQueue;

use super::stages::{Feed, Next, Settled, Stretch, Task};
use super::totals::{Tally, Totals};
use crate::input::{
    self, Chunk, ChunkEnd, ChunkReader, Chunks, Input, InputSlice, Origin, ReadOptions, ReadReport,
    ReadRules,
};
use crate::system::{Monitor, Result, WorkerPool};

/// How inputs are read.
#[derive(Default)]
pub(crate) struct FileSettings {
    pub rules: ReadRules,
    pub options: ReadOptions,
    /// Somebody sees the output as it comes, so a board is answered when the input pauses.
    pub live: bool,
    /// The most bytes to aim for in a chunk.
    pub chunk_size: usize,
    /// The places of the only boards that matter, sorted so that the lowest come last. A chunk
    /// that is known to hold none of them is not read, though its boards are counted.
    pub wanted: Option<Vec<RangeInclusive<u64>>>,
}

pub(super) struct Files<'a> {
    settings: FileSettings,
    pool: &'a WorkerPool,
    monitor: &'a Monitor,
    readers: Arc<SegQueue<Box<ChunkReader>>>,
    unopened: std::vec::IntoIter<Input>,
    open: Option<Chunks>,
    /// How many boards all tasks so far have. It holds only within a packed file.
    submitted: u64,
    /// The last task must be settled before there is another.
    must_wait: bool,
    /// The reader of the last settled chunk, if that ended within a board.
    open_reader: Option<Box<ChunkReader>>,
    /// The bytes of the last settled chunk. The next task frees them, which keeps the cost off this thread.
    spent: Option<InputSlice>,
    /// The input that is partly settled.
    unfinished: Option<Arc<Origin>>,
    tally: Tally,
}

pub(super) struct ReadChunk {
    chunk: Chunk,
    report: ReadReport,
    /// The reader, if the chunk ended within a board.
    open_reader: Option<Box<ChunkReader>>,
}

impl<'a> Files<'a> {
    pub fn new(
        inputs: Vec<Input>,
        settings: FileSettings,
        pool: &'a WorkerPool,
        monitor: &'a Monitor,
    ) -> Files<'a> {
        Files {
            settings,
            pool,
            monitor,
            readers: Arc::default(),
            unopened: inputs.into_iter(),
            open: None,
            submitted: 0,
            must_wait: false,
            open_reader: None,
            spent: None,
            unfinished: None,
            tally: Tally::default(),
        }
    }

    pub fn finish(mut self) -> Result<Totals> {
        if let Some(origin) = &self.unfinished {
            origin.check_unchanged()?;
            self.tally.end_input(origin);
        }
        self.tally.finish()
    }

    /// Gives a small file smaller chunks, so that every worker gets some.
    fn chunk_size(&self, chunks: &Chunks) -> usize {
        let share =
            chunks.origin.size.map_or(256 << 10, |size| size as usize / (16 * self.pool.threads()));
        share.next_power_of_two().max(32 << 10).min(self.settings.chunk_size)
    }

    /// Gives the next chunk, and opens the next input if it must.
    fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        let mut chunks = match self.open.take() {
            Some(chunks) => chunks,
            None => {
                let Some(input) = self.unopened.next() else { return Ok(None) };
                input::open(input, &self.settings.options, &mut || self.monitor.check())?
            }
        };
        let chunk = chunks.next(self.chunk_size(&chunks));
        // A file that changes may look damaged.
        let chunk = chunk.or_else(|error| chunks.origin.check_unchanged().and(Err(error)))?;
        self.open = (chunk.ending != ChunkEnd::Last).then_some(chunks);
        Ok(Some(chunk))
    }

    /// `reader` is the one that the chunk before left open.
    fn task(&mut self, chunk: Chunk, reader: Option<Box<ChunkReader>>) -> Task<'a, ReadChunk> {
        let readers = self.readers.clone();
        let rules = self.settings.rules;
        let spent = self.spent.take();
        Box::new(move |sink| {
            if let Some(bytes) = spent {
                bytes.release();
            }
            let mut reader = reader.unwrap_or_else(|| readers.pop().unwrap_or_default());
            let report = reader.read(&chunk, rules, sink);
            if report.lines.is_none() {
                return ReadChunk { chunk, report, open_reader: Some(reader) };
            }
            readers.push(reader);
            ReadChunk { chunk, report, open_reader: None }
        })
    }
}

impl<'a> Feed<'a> for Files<'a> {
    type Report = ReadChunk;

    fn next(&mut self, is_idle: bool) -> Result<Next<'a, ReadChunk>> {
        if std::mem::take(&mut self.must_wait) {
            return Ok(Next::Wait);
        }
        let Some(mut chunk) = self.next_chunk()? else { return Ok(Next::End) };
        if let (Some(wanted), Some(count)) = (&mut self.settings.wanted, chunk.known_boards) {
            let first = if is_idle { self.tally.totals.boards } else { self.submitted };
            self.submitted = first + count;
            while wanted.pop_if(|range| *range.end() < first).is_some() {}
            chunk.is_skipped = wanted.last().is_none_or(|range| *range.start() >= self.submitted);
        }
        if chunk.ending == ChunkEnd::Paused && !self.settings.live {
            chunk.ending = ChunkEnd::Slow;
        }
        self.must_wait = match chunk.ending {
            // Extracting goes on from one chunk to the next, so none can be read ahead.
            ChunkEnd::Cut => self.settings.options.extract,
            ChunkEnd::Slow | ChunkEnd::Paused => true,
            // Which frames of the next input are wanted depends on the boards before it.
            ChunkEnd::Last if self.settings.wanted.is_some() => true,
            // Opening a named pipe may wait, and so may the first read of any stream.
            ChunkEnd::Last => {
                self.unopened.as_slice().first().is_some_and(|next| !next.is_regular_file())
            }
        };
        let reader = self.open_reader.take_if(|_| is_idle);
        Ok(Next::Run(self.task(chunk, reader)))
    }

    fn settle(&mut self, read: ReadChunk) -> Result<Settled<'a, ReadChunk>> {
        let ReadChunk { chunk, mut report, open_reader } = read;
        if let Some(reader) = self.open_reader.take() {
            // The cut before this chunk fell within a board.
            return Ok(Settled::Again(self.task(chunk, Some(reader))));
        }
        let is_last = chunk.ending == ChunkEnd::Last;
        if is_last || report.fatal.is_some() || report.bad_boards > 0 {
            chunk.origin.check_unchanged()?;
        }
        let origin = chunk.origin.clone();
        let first = self.tally.totals.boards;
        let mut error = report.fatal.take().map(|fault| origin.error(&fault, self.tally.offset));
        let kept = std::mem::take(&mut report.kept);
        let index = report.index.take();
        let errors = self.tally.add(report, &origin);
        let stretch = Stretch { first, bytes: chunk.size(), errors, kept, index, is_latest: false };
        if is_last {
            error = error.or(self.tally.expect_boards(&origin).err());
            self.tally.end_input(&origin);
        }
        self.unfinished = (!is_last).then_some(origin);
        self.open_reader = open_reader;
        if let Some(bytes) = self.spent.replace(chunk.bytes) {
            bytes.release();
        }
        Ok(Settled::Done(stretch, error))
    }
}
