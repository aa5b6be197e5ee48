//! Inputs to chunks, chunks to workers, and what they make to a consumer, in order.

use std::sync::Arc;

use super::totals::{Tally, Totals};
use crate::board::Block;
use crate::error::{Error, Result};
use crate::input::{
    self, Chunk, ChunkEnd, ChunkReader, Chunks, Input, ReadOptions, ReadReport, ReadRules, Sink,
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
    /// `first` is the number of boards before these. While a stream is silent, an empty product
    /// comes some ten times a second.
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
            tally: Tally::default(),
        };
        let outcome = run.read_all(inputs);
        let flushed = run.consumer.flush();
        outcome.and(flushed).and_then(|()| run.tally.finish())
    }

    /// Smaller chunks for a small file, so that every worker gets some.
    fn chunk_size(&self, chunks: &dyn Chunks) -> usize {
        let share = chunks.size().map_or(256 << 10, |size| size / (16 * self.pool.threads()));
        share.next_power_of_two().max(32 << 10).min(self.chunk_size)
    }
}

/// What the workers share.
struct SharedState<J: Job> {
    job: J,
    rules: ReadRules,
    readers: ScratchPool<Box<ChunkReader>>,
    scratch: ScratchPool<J::Scratch>,
}

struct Done<P> {
    chunk: Chunk,
    report: ReadReport,
    product: P,
    /// The reader, if the chunk ended within a board.
    open_reader: Option<Box<ChunkReader>>,
}

impl<J: Job> SharedState<J> {
    fn read(&self, chunk: Chunk, reader: Option<Box<ChunkReader>>) -> Done<J::Product> {
        let mut reader = reader
            .unwrap_or_else(|| self.readers.take_or(|| Box::new(ChunkReader::new(self.rules))));
        let mut product = J::Product::default();
        let report = self.scratch.with(
            || self.job.scratch(),
            |scratch| {
                let mut sink = JobSink { job: &self.job, scratch, product: &mut product };
                reader.read(&chunk, &mut sink)
            },
        );
        let mut open_reader = Some(reader);
        if let Some(reader) = open_reader.take_if(|_| report.lines.is_some()) {
            self.readers.put(reader);
        }
        Done { chunk, report, product, open_reader }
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

    fn guesses(&mut self, block: &Block, guesses: &[&[u8]]) {
        self.job.guesses(block, guesses, self.scratch, self.product);
    }

    fn bad_board(&mut self) {
        self.job.bad_board(self.product);
    }
}

struct OrderedStage<'a, J: Job, C> {
    pipeline: &'a Pipeline<'a>,
    shared: Arc<SharedState<J>>,
    window: Window<'a, Done<J::Product>>,
    consumer: &'a mut C,
    /// Left open by the last chunk that was finished.
    open_reader: Option<Box<ChunkReader>>,
    /// That chunk. The next task frees it, which keeps the cost off this thread.
    spent: Option<Chunk>,
    tally: Tally,
}

impl<'a, J: Job, C: Consumer<J::Product>> OrderedStage<'a, J, C> {
    fn read_all(&mut self, inputs: Vec<Input>) -> Result<()> {
        for input in inputs {
            // Opening a named pipe may wait, and so may the first read of any stream.
            if !input.is_regular_file() && self.finish_pending()? == Flow::Stop {
                return Ok(());
            }
            let mut chunks = match self.open(input) {
                Ok(Some(chunks)) => chunks,
                Ok(None) => return Ok(()),
                Err(error) => return self.fail_in_order(error),
            };
            let (size, mut ending) = (self.pipeline.chunk_size(&*chunks), ChunkEnd::Cut);
            while ending != ChunkEnd::Last {
                let chunk = match chunks.next(size) {
                    Ok(chunk) => chunk,
                    Err(error) => return self.fail_in_order(error),
                };
                ending = chunk.ending;
                self.submit(chunk);
                let flow = match ending {
                    ChunkEnd::Slow | ChunkEnd::Paused => self.finish_pending()?,
                    // Extracting goes on from one chunk to the next, so none can be read ahead.
                    _ if self.window.is_full() || self.pipeline.options.extract => {
                        self.finish_oldest()?
                    }
                    _ => Flow::Continue,
                };
                if flow == Flow::Stop {
                    return Ok(());
                }
            }
        }
        self.finish_pending().map(drop)
    }

    /// `None` if the consumer stopped the run while the input was awaited.
    fn open(&mut self, input: Input) -> Result<Option<Box<dyn Chunks + 'a>>> {
        let (Pipeline { options, pool, observer, .. }, mut flow) = (self.pipeline, Flow::Continue);
        let chunks = input::open(input, options, pool, &mut || {
            observer.advance(0);
            flow = self.consumer.take(J::Product::default(), self.tally.totals.boards)?;
            if flow == Flow::Stop { Err(Error::stopped()) } else { Ok(()) }
        });
        if flow == Flow::Stop { Ok(None) } else { chunks.map(Some) }
    }

    fn submit(&mut self, mut chunk: Chunk) {
        if chunk.ending == ChunkEnd::Paused && !self.pipeline.live {
            chunk.ending = ChunkEnd::Slow;
        }
        let reader = self.open_reader.take_if(|_| self.window.is_empty());
        let (shared, spent) = (self.shared.clone(), self.spent.take());
        self.window.push(move || {
            spent.into_iter().for_each(Chunk::release);
            shared.read(chunk, reader)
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
            done = self.shared.read(done.chunk, Some(reader));
        }
        let Done { chunk, mut report, product, open_reader } = done;
        let (origin, ending) = (chunk.origin.clone(), chunk.ending);
        if ending == ChunkEnd::Last || report.fatal.is_some() || report.bad_boards > 0 {
            chunk.check_whole()?;
        }
        self.pipeline.observer.advance(chunk.size);
        self.open_reader = open_reader;
        self.spent.replace(chunk).into_iter().for_each(Chunk::release);

        let first = self.tally.totals.boards;
        let fatal = report.fatal.take().map(|fault| origin.error(fault, self.tally.offset));
        self.tally.add(report, &origin, self.pipeline.observer);
        let flow = self.consumer.take(product, first)?;
        if let Some(error) = fatal.filter(|_| flow == Flow::Continue) {
            return Err(error);
        }
        if ending == ChunkEnd::Last && flow == Flow::Continue {
            self.tally.expect_boards(&origin)?;
        }
        if ending == ChunkEnd::Last || flow == Flow::Stop {
            self.tally.end_input(&origin);
        }
        Ok(flow)
    }
}
