//! The feed for sources with random access: boards in memory, and the generator.

use std::ops::Range;

use crossbeam_queue::SegQueue;

use super::stages::{Feed, Next, Settled, Stretch};
use super::totals::Totals;
use crate::board::Block;
use crate::input::{ReadReport, ReadRules, Sink};
use crate::system::{Error, Monitor, Result};

/// A source from which any worker can load any board by its index.
pub(crate) trait Indexed: Send + Sync {
    fn indices(&self) -> Range<u64>;

    /// Gives the most boards that a task may take from `start` on, and the most cells in one.
    fn extent(&self, start: u64) -> Extent;

    /// Makes a loader for one worker.
    fn loader<'a>(&'a self, rules: ReadRules, monitor: &'a Monitor) -> Loader<'a>;
}

pub(crate) struct Extent {
    pub boards: u64,
    pub cells: usize,
}

impl Extent {
    /// A task has at most this many boards, so that they stay in the cache.
    pub const MOST_BOARDS: u64 = 1 << 13;
}

/// Fills an empty block with the boards of these indices, up to the first that fails.
pub(crate) type Loader<'a> = Box<dyn FnMut(Range<u64>, &mut Block) -> Result<()> + Send + 'a>;

/// Gives the indices of the task that begins at `start`. They are few, so that a run can stop soon.
pub(super) fn task_at(
    boards: &dyn Indexed,
    start: u64,
    cost: &dyn Fn(usize) -> usize,
) -> Range<u64> {
    const MOST_NANOSECONDS: usize = 10_000_000;
    let left = boards.indices().end - start;
    if left == 0 {
        return start..start;
    }
    let extent = boards.extent(start);
    let affordable = MOST_NANOSECONDS / cost(extent.cells.min(1 << 12)).max(1);
    let len = extent.boards.min(Extent::MOST_BOARDS).min(affordable.max(1) as u64);
    start..start + len.min(left)
}

pub(super) struct ByIndex<'a, 'source> {
    pub source: &'a IndexedSource<'source>,
    pub cost: &'a dyn Fn(usize) -> usize,
    /// The first board that is in no task yet.
    pub next: u64,
    pub totals: Totals,
}

/// What the workers share.
pub(super) struct IndexedSource<'a> {
    pub boards: &'a dyn Indexed,
    /// A guess for each board, if the source has guesses.
    pub guesses: Option<&'a [&'a [u8]]>,
    pub rules: ReadRules,
    pub monitor: &'a Monitor,
    pub loaders: SegQueue<(Loader<'a>, Block)>,
}

/// How one task went.
pub(super) struct Loaded {
    indices: Range<u64>,
    bad_boards: u64,
    /// The first few errors. Unless the rules say to keep going, one ends the task.
    errors: Vec<Error>,
}

impl<'a> Feed<'a> for ByIndex<'a, '_> {
    type Report = Loaded;

    fn next(&mut self, _: bool) -> Result<Next<'a, Loaded>> {
        let indices = task_at(self.source.boards, self.next, self.cost);
        if indices.is_empty() {
            return Ok(Next::End);
        }
        self.next = indices.end;
        let source = self.source;
        Ok(Next::Run(Box::new(move |sink| source.load(indices, sink))))
    }

    fn settle(&mut self, loaded: Loaded) -> Result<Settled<'a, Loaded>> {
        let Loaded { indices, bad_boards, mut errors } = loaded;
        let fatal = errors.pop_if(|_| !self.source.rules.keep_going);
        errors.truncate(ReadReport::REPORTED.saturating_sub(self.totals.bad_boards as usize));
        self.totals.boards += indices.end - indices.start;
        self.totals.bad_boards += bad_boards;
        Ok(Settled::Done(Stretch { first: indices.start, errors, ..Stretch::default() }, fatal))
    }
}

impl IndexedSource<'_> {
    fn load(&self, indices: Range<u64>, sink: &mut dyn Sink) -> Loaded {
        let new_loader = || (self.boards.loader(self.rules, self.monitor), Block::new());
        let (mut loader, mut block) = self.loaders.pop().unwrap_or_else(new_loader);
        let mut loaded = Loaded { indices: indices.clone(), bad_boards: 0, errors: Vec::new() };
        let mut next = indices.start;
        while next < indices.end {
            block.clear();
            let outcome = loader(next..indices.end.min(next + Block::CAPACITY as u64), &mut block);
            if block.len() > 0 {
                let guesses = self.guesses.map(|all| &all[next as usize..][..block.len()]);
                sink.boards(&block, guesses.unwrap_or_default());
            }
            next += block.len() as u64;
            let Err(error) = outcome else { continue };
            if loaded.errors.len() < ReadReport::REPORTED {
                loaded.errors.push(error);
            }
            if !self.rules.keep_going {
                break;
            }
            sink.bad_board();
            loaded.bad_boards += 1;
            next += 1;
        }
        self.loaders.push((loader, block));
        loaded
    }
}
