//! Inputs to chunks, chunks to workers, and what they make to a consumer, in order.

use std::sync::Arc;

use super::totals::Totals;
use crate::board::Block;
use crate::error::{Error, Result};
use crate::input::{
    Chunk, ChunkEnd, Input, ReadOptions, ReadReport, ReadRules, Reader, Sink, Source,
};
use crate::parallel::{Flow, Observer, ScratchPool, Window, WorkerPool};

/// What the workers do with the boards that they read.
pub(crate) trait Job: Send + Sync + 'static {
    type Scratch: Send;
    /// What one chunk comes to.
    type Product: Default + Send;

    fn scratch(&self) -> Self::Scratch;
    fn boards(&self, block: &Block, scratch: &mut Self::Scratch, product: &mut Self::Product);
    /// Follows each call of `boards` if the input has a guess column, with a guess for each board.
    fn guesses(&self, _: &Block, _: &[&[u8]], _: &mut Self::Scratch, _: &mut Self::Product) {}
    fn bad_board(&self, _product: &mut Self::Product) {}
}

/// Takes each chunk's product, on the calling thread.
pub(crate) trait Consumer<P> {
    /// `first` is the number of boards before these.
    fn take(&mut self, product: P, first: u64) -> Result<Flow>;

    /// The input is slow or over, so nothing should be held back.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

impl<P, F: FnMut(P, u64) -> Result<Flow>> Consumer<P> for F {
    fn take(&mut self, product: P, first: u64) -> Result<Flow> {
        self(product, first)
    }
}

pub(crate) struct Pipeline<'a> {
    pub pool: &'a WorkerPool,
    pub rules: ReadRules,
    pub options: ReadOptions,
    /// Somebody sees the output as it comes, so a board is answered when the input pauses.
    pub live: bool,
    /// The most bytes to aim for in a chunk.
    pub chunk_size: usize,
    /// Advances by bytes read.
    pub observer: &'a dyn Observer,
}

impl<'a> Pipeline<'a> {
    pub fn new(pool: &'a WorkerPool, observer: &'a dyn Observer) -> Pipeline<'a> {
        let (rules, options) = Default::default();
        Pipeline { pool, rules, options, live: false, chunk_size: 1 << 20, observer }
    }

    /// On an error, the consumer has had all that came before it, and has been flushed.
    pub fn run<J: Job>(
        &self,
        inputs: Vec<Input>,
        job: J,
        consumer: &mut impl Consumer<J::Product>,
    ) -> Result<Totals> {
        let shared = SharedState {
            job,
            rules: self.rules,
            readers: ScratchPool::default(),
            scratch: ScratchPool::default(),
        };
        let mut run = OrderedStage {
            pipeline: self,
            shared: Arc::new(shared),
            window: self.pool.window(),
            consumer,
            open_reader: None,
            spent: None,
            totals: Totals::default(),
            position: InputPosition::default(),
        };
        let outcome = run.read_all(inputs);
        let flushed = run.consumer.flush();
        outcome.and(flushed).map(|()| run.totals)
    }

    /// Smaller chunks for a small file, so that every worker gets some.
    fn chunk_size(&self, source: &Source) -> usize {
        let share = source.size().map_or(256 << 10, |size| size / (16 * self.pool.threads()));
        share.next_power_of_two().max(32 << 10).min(self.chunk_size)
    }
}

/// What the workers share.
struct SharedState<J: Job> {
    job: J,
    rules: ReadRules,
    readers: ScratchPool<Box<Reader>>,
    scratch: ScratchPool<J::Scratch>,
}

struct Done<P> {
    name: Arc<str>,
    chunk: Chunk,
    report: ReadReport,
    product: P,
    /// The reader, if the chunk ended within a board.
    open_reader: Option<Box<Reader>>,
}

impl<J: Job> SharedState<J> {
    fn read(&self, name: Arc<str>, chunk: Chunk, reader: Option<Box<Reader>>) -> Done<J::Product> {
        let mut reader =
            reader.unwrap_or_else(|| self.readers.take_or(|| Box::new(Reader::new(self.rules))));
        let mut product = J::Product::default();
        let report = self.scratch.with(
            || self.job.scratch(),
            |scratch| {
                let mut sink = JobSink { job: &self.job, scratch, product: &mut product };
                reader.read(chunk.text(), chunk.len, chunk.ending, &mut sink)
            },
        );
        let mut open_reader = Some(reader);
        if let Some(reader) = open_reader.take_if(|_| report.lines.is_some()) {
            self.readers.put(reader);
        }
        Done { name, chunk, report, product, open_reader }
    }
}

struct JobSink<'a, J: Job> {
    job: &'a J,
    scratch: &'a mut J::Scratch,
    product: &'a mut J::Product,
}

impl<J: Job> Sink for JobSink<'_, J> {
    fn boards(&mut self, block: &Block) {
        self.job.boards(block, self.scratch, self.product);
    }

    fn bad_board(&mut self) {
        self.job.bad_board(self.product);
    }
}

/// How far the ordered step is within one input.
#[derive(Default)]
struct InputPosition {
    lines: u64,
    has_boards: bool,
    first_text_line: Option<u64>,
}

struct OrderedStage<'a, J: Job, C> {
    pipeline: &'a Pipeline<'a>,
    shared: Arc<SharedState<J>>,
    window: Window<'a, Done<J::Product>>,
    consumer: &'a mut C,
    /// Left open by the last chunk that was finished.
    open_reader: Option<Box<Reader>>,
    /// That chunk. The next task frees it, which keeps the cost off this thread.
    spent: Option<Chunk>,
    totals: Totals,
    position: InputPosition,
}

impl<J: Job, C: Consumer<J::Product>> OrderedStage<'_, J, C> {
    fn read_all(&mut self, inputs: Vec<Input>) -> Result<()> {
        for input in inputs {
            // Opening a named pipe may wait, and so may the first read of any stream.
            if !input.is_regular_file() && self.finish_pending()? == Flow::Stop {
                return Ok(());
            }
            let mut source = match Source::open(input, !self.pipeline.options.no_mapping) {
                Ok(source) => source,
                Err(error) => return self.fail_in_order(error),
            };
            let (size, mut ending) = (self.pipeline.chunk_size(&source), ChunkEnd::Cut);
            while ending != ChunkEnd::Last {
                let chunk = match source.next(size) {
                    Ok(chunk) => chunk,
                    Err(error) => return self.fail_in_order(error),
                };
                ending = chunk.ending;
                self.submit(source.name.clone(), chunk);
                let flow = match ending {
                    ChunkEnd::Slow | ChunkEnd::Paused => self.finish_pending()?,
                    _ if self.window.is_full() => self.finish_oldest()?,
                    _ => Flow::Continue,
                };
                if flow == Flow::Stop {
                    return Ok(());
                }
            }
        }
        self.finish_pending().map(drop)
    }

    fn submit(&mut self, name: Arc<str>, mut chunk: Chunk) {
        if chunk.ending == ChunkEnd::Paused && !self.pipeline.live {
            chunk.ending = ChunkEnd::Slow;
        }
        let reader = self.open_reader.take_if(|_| self.window.is_empty());
        let (shared, spent) = (self.shared.clone(), self.spent.take());
        self.window.push(move || {
            spent.into_iter().for_each(Chunk::release);
            shared.read(name, chunk, reader)
        });
    }

    fn fail_in_order(&mut self, error: Error) -> Result<()> {
        if self.finish_pending()? == Flow::Stop { Ok(()) } else { Err(error) }
    }

    fn finish_pending(&mut self) -> Result<Flow> {
        while !self.window.is_empty() {
            if self.finish_oldest()? == Flow::Stop {
                return Ok(Flow::Stop);
            }
        }
        self.consumer.flush().map(|()| Flow::Continue)
    }

    fn finish_oldest(&mut self) -> Result<Flow> {
        let Some(mut done) = self.window.pop() else { return Ok(Flow::Continue) };
        if let Some(reader) = self.open_reader.take() {
            // The cut before this chunk fell within a board, so what was made of it is void.
            done = self.shared.read(done.name, done.chunk, Some(reader));
        }
        let Done { name, chunk, report, product, open_reader } = done;
        let ending = chunk.ending;
        if ending == ChunkEnd::Last || report.fatal.is_some() || report.bad_boards > 0 {
            chunk.check_whole(&name)?;
        }
        self.pipeline.observer.advance(chunk.len as u64);
        self.open_reader = open_reader;
        self.spent.replace(chunk).into_iter().for_each(Chunk::release);

        let flow = self.consumer.take(product, self.totals.boards)?;
        self.count(&report);
        if flow == Flow::Continue {
            self.report_faults(&name, report)?;
        }
        if flow == Flow::Stop || ending == ChunkEnd::Last {
            self.end_input(&name)?;
        }
        Ok(flow)
    }

    fn count(&mut self, report: &ReadReport) {
        let OrderedStage { totals, position, .. } = self;
        totals.boards += report.boards;
        totals.text_lines += report.text_lines;
        let first_text_line = report.first_text_line.map(|line| position.lines + line);
        position.first_text_line =
            position.first_text_line.into_iter().chain(first_text_line).min();
        position.has_boards |= report.boards > 0;
    }

    /// Tells of the chunk's faults, and moves past its lines.
    fn report_faults(&mut self, name: &str, report: ReadReport) -> Result<()> {
        let before = crate::input::Offset { lines: self.position.lines, rows: 0 };
        let untold = (ReadReport::REPORTED as u64).saturating_sub(self.totals.bad_boards);
        for fault in report.faults.into_iter().take(untold as usize) {
            self.pipeline.observer.bad_board_skipped(&fault.into_error(name, before));
        }
        if let Some(fault) = report.fatal {
            return Err(fault.into_error(name, before));
        }
        self.totals.bad_boards += report.bad_boards;
        self.position.lines += report.lines.unwrap_or(0);
        Ok(())
    }

    fn end_input(&mut self, name: &str) -> Result<()> {
        let InputPosition { has_boards, first_text_line, .. } = std::mem::take(&mut self.position);
        match first_text_line {
            Some(line) if !has_boards => return Err(ReadReport::no_board(name, line)),
            Some(line) => {
                _ = self.totals.first_text.get_or_insert_with(|| format!("{name}:{line}"))
            }
            None => {}
        }
        Ok(())
    }
}
