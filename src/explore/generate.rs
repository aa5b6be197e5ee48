//! Random boards on all cores, packed or as text.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range, RangeInclusive};

use super::options::{indices, require_room};
use super::{BoardSource, GeneratorOptions, Sizes, Walls, Wanted, stretches};
use crate::board::{Block, Boards, Puzzle};
use crate::error::{Error, Result};
use crate::parallel::{Flow, Monitor, ScratchPool, WorkerPool};
use crate::progress::Progress;
use crate::text::counted;

/// Makes random boards on all cores. A board depends only on the seed, its index and the options,
/// on every machine and in every release.
///
/// ```
/// use tiltmill::{Generator, Limit, Puzzle, Solver};
///
/// let hard = Generator::new(Puzzle::Marbles, 20).size("8x8".parse()?).moves("9..".parse()?);
/// let mut solver = Solver::new(Limit::NONE);
/// assert!(hard.run()?.iter().all(|board| solver.solve(&board).moves() >= Some(9)));
///
/// // The same boards, from the sixth on.
/// assert_eq!(hard.clone().start(5).run()?.get(0), hard.run()?.get(5));
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    options: GeneratorOptions,
    start: u64,
    count: u64,
    threads: Option<NonZeroUsize>,
}

impl Generator {
    /// The first `count` boards of seed 0, of the judge's largest size and a quarter walls.
    pub fn new(puzzle: Puzzle, count: u64) -> Generator {
        Generator { options: GeneratorOptions::standard(puzzle), start: 0, count, threads: None }
    }

    /// Sets the size. Of several, those with no room for the pieces are left out.
    #[must_use]
    pub fn size(mut self, sizes: Sizes) -> Generator {
        (self.options.rows, self.options.cols) = (sizes.rows, sizes.cols);
        self
    }

    /// Sets the chance of a wall.
    #[must_use]
    pub fn walls(mut self, walls: Walls) -> Generator {
        self.options.walls = walls.0;
        self
    }

    /// Draws each board anew until its answer fits.
    #[must_use]
    pub fn moves(mut self, wanted: Wanted) -> Generator {
        self.options.wanted = Some(wanted);
        self
    }

    /// Names the stream of boards.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Generator {
        self.options.seed = seed;
        self
    }

    /// Begins with this board of the stream.
    #[must_use]
    pub fn start(self, start: u64) -> Generator {
        Generator { start, ..self }
    }

    /// Sets the number of worker threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Generator {
        Generator { threads: Some(threads), ..self }
    }

    /// Makes the boards.
    ///
    /// # Errors
    /// The size has no room for the pieces, an index is past 2⁶³ − 1, the boards cannot fit in
    /// memory, or a few seconds' draws gave no board with the wanted answer.
    pub fn run(&self) -> Result<Boards, Error> {
        self.collect(&Monitor::default())
    }

    /// The same, with progress in boards.
    ///
    /// # Errors
    /// Those of [`Generator::run`], or `progress` stopped the run.
    pub fn run_with(
        &self,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Boards, Error> {
        Monitor::watch(self.count, progress, |monitor| self.collect(monitor))
    }

    /// The boards' indices, if the options make sense.
    pub(crate) fn checked_indices(&self) -> Result<Range<u64>> {
        let GeneratorOptions { puzzle, rows, cols, wanted, .. } = &self.options;
        require_room(*puzzle, *rows.end(), *cols.end())?;
        wanted.iter().try_for_each(Wanted::require_possible)?;
        indices(self.start, self.count)
    }

    /// Gives `write` the clean form of the boards, a stretch at a time, with how many each holds.
    pub(crate) fn write_clean(
        &self,
        pool: &WorkerPool,
        mut write: impl FnMut(&[u8], u64) -> Result<()>,
    ) -> Result<()> {
        let (options, monitor, buffers) =
            (&self.options, &Monitor::default(), ScratchPool::default());
        let per_task = (256 << 10) / (options.rows.end() * (options.cols.end() + 1) + 6);
        let make = |source: &mut BoardSource, mut own: Range<u64>| {
            let (mut text, count) = (buffers.take_or(Vec::new), own.end - own.start);
            let made = own.try_for_each(|index| {
                source.board(options, index, monitor).map(|board| board.write_clean(&mut text))
            });
            (text, made.map(|()| count))
        };
        // The boards before a failure are written too.
        self.in_order(pool, monitor, per_task as u64, make, |(mut text, made)| {
            write(&text, *made.as_ref().unwrap_or(&0))?;
            text.clear();
            buffers.put(text);
            made.map(drop)
        })
    }

    fn collect(&self, monitor: &Monitor) -> Result<Boards> {
        const PER_TASK: u64 = 1 << 13;
        self.checked_indices()?;
        self.require_memory()?;
        let is_one_task = self.count <= PER_TASK && self.options.wanted.is_none();
        let pool = if is_one_task { WorkerPool::new(1) } else { WorkerPool::up_to(self.threads) }?;

        let blocks = ScratchPool::default();
        let make = |source: &mut BoardSource, own| {
            blocks.with(Block::new, |block| {
                let mut part = Boards::default();
                for indices in stretches(own, Block::CAPACITY as u64) {
                    block.clear();
                    source.fill(&self.options, indices, block, monitor)?;
                    part.push_block(block);
                }
                Ok(part)
            })
        };
        let mut boards = Boards::default();
        self.in_order(&pool, monitor, PER_TASK, make, |part: Result<Boards>| {
            let part = part?;
            monitor.advance(part.len() as u64);
            boards.append(part);
            Ok(())
        })?;
        Ok(boards)
    }

    /// Running out of memory ends the process, so ask first whether the system would grant it all.
    fn require_memory(&self) -> Result<()> {
        let middle = |sides: &RangeInclusive<usize>| sides.start().midpoint(*sides.end());
        let words = (middle(&self.options.rows) * (middle(&self.options.cols) + 1)).div_ceil(64);
        let bytes = u128::from(self.count) * (14 + 8 * words as u128);
        let mut probe = Vec::<u8>::new();
        let granted = probe.try_reserve_exact(bytes.try_into().unwrap_or(usize::MAX));
        // An allocation that nothing uses may be optimised away, and then never fails.
        std::hint::black_box(&probe);
        granted.map_err(|_| {
            Error::usage(format!("{} do not fit in memory", counted(self.count, "board")))
        })
    }

    /// Runs `make` on each stretch of the indices, and gives `take` the products in order.
    fn in_order<T: Send>(
        &self,
        pool: &WorkerPool,
        monitor: &Monitor,
        per_task: u64,
        make: impl Fn(&mut BoardSource, Range<u64>) -> T + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let per_task = match self.options.wanted {
            None => per_task,
            // One such board may take seconds.
            Some(_) => (self.count / (64 * pool.threads() as u64)).clamp(1, 256),
        };
        let (sources, make) = (&ScratchPool::default(), &make);
        let tasks = stretches(self.checked_indices()?, per_task)
            .map(|own| move || sources.with(BoardSource::default, |source| make(source, own)));
        // The pool waits for the tasks that have begun, so they must hear of a failure.
        let take = |product| take(product).map(|()| Flow::Continue).inspect_err(|_| monitor.stop());
        pool.in_order(tasks, take).map(drop)
    }
}
