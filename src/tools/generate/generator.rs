//! The public builder of random boards.

use std::cell::LazyCell;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

use super::options::{check_indices, in_order, require_room};
use super::redraw::draw_until;
use super::{GeneratorOptions, Sizes, Walls, Wanted, climb};
use crate::board::{Block, Boards, Puzzle};
use crate::engine::Auto;
use crate::input::ReadRules;
use crate::pipeline::{Batch, Extent, Indexed, Loader, Source};
use crate::system::{Error, Monitor, Progress, Result, Simd, WorkerPool, require_memory};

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
#[must_use]
pub struct Generator {
    pub(crate) options: GeneratorOptions,
    pub(crate) start: u64,
    pub(crate) count: u64,
    pub(crate) threads: Option<NonZeroUsize>,
}

impl Generator {
    /// Makes `count` boards. Until it is told otherwise, they have the judge's largest size and a
    /// wall chance of 0.25.
    pub fn new(puzzle: Puzzle, count: u64) -> Generator {
        Generator { options: GeneratorOptions::standard(puzzle), start: 0, count, threads: None }
    }

    /// Sets the size. In a range, sizes with no room for the pieces are left out.
    pub fn size(mut self, sizes: Sizes) -> Generator {
        self.options.sizes = sizes;
        self
    }

    /// Sets the chance of a wall.
    pub fn walls(mut self, walls: Walls) -> Generator {
        self.options.walls = walls.0;
        self
    }

    /// Draws each board again until its answer fits.
    pub fn moves(mut self, wanted: Wanted) -> Generator {
        self.options.wanted = Some(wanted);
        self
    }

    /// Reaches the answers of [`Generator::moves`] by changing a board a little at a time, which
    /// goes far beyond what drawing again can find. They must be a range `A..=B` with both ends,
    /// from 1 on, and board `i` has exactly the answer `A + i % (B - A + 1)`.
    ///
    /// ```
    /// use tiltmill::{Generator, Limit, Puzzle, Solver};
    ///
    /// let boards = Generator::new(Puzzle::Marbles, 3).moves("30..31".parse()?).climb(true).run()?;
    /// let mut solver = Solver::new(Limit::NONE);
    /// let answers: Vec<_> = boards.iter().map(|board| solver.solve(&board).moves()).collect();
    /// assert_eq!(answers, [Some(30), Some(31), Some(30)]);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn climb(mut self, climb: bool) -> Generator {
        self.options.climbs = climb;
        self
    }

    /// Sets the seed. The default is a fixed hash of the size, walls, moves and climb, so that runs
    /// with different options share no random numbers. It is 0 if all four have their defaults.
    pub fn seed(mut self, seed: u64) -> Generator {
        self.options.named_seed = Some(seed);
        self
    }

    /// Sets the index of the first board.
    pub fn start(self, start: u64) -> Generator {
        Generator { start, ..self }
    }

    /// Sets the number of worker threads.
    pub fn threads(self, threads: NonZeroUsize) -> Generator {
        Generator { threads: Some(threads), ..self }
    }

    /// Makes the boards.
    ///
    /// # Errors
    /// The size has no room for the pieces, an index is past 2⁶³ − 1, the boards cannot fit in
    /// memory, a climb has no range of answers with both ends, or a few seconds' draws or steps
    /// gave no board with the wanted answer.
    pub fn run(&self) -> Result<Boards, Error> {
        self.collect(&Monitor::default())
    }

    /// Makes the boards, and reports progress in boards.
    ///
    /// # Errors
    /// Fails as [`Generator::run`] does, or if `progress` stops the run.
    pub fn run_with(
        &self,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Boards, Error> {
        Monitor::watch(self.count, progress, |monitor| self.collect(monitor))
    }

    /// Returns the seed that the boards come from, whether it was named or not.
    pub fn seed_in_use(&self) -> u64 {
        self.options.seed()
    }

    /// Checks the options, and returns the boards as a source for any job of the pipeline.
    pub(crate) fn source(&self) -> Result<Source<'_>> {
        let options = &self.options;
        let (rows, cols) = options.sizes.largest();
        require_room(options.puzzle, rows, cols)?;
        if let Some(Wanted::Moves(moves)) = &options.wanted {
            in_order(moves)?;
            if *moves.end() == 0 {
                return Err(Error::usage("no board is won in 0 moves"));
            }
        }
        if options.climbs {
            climb::target(options, 0)?;
        }
        check_indices(self.start, self.count).map(|()| Source::indexed(self))
    }

    fn collect(&self, monitor: &Monitor) -> Result<Boards> {
        let source = self.source()?;
        // A count that can never fit in memory is refused at once.
        let Sizes { rows, cols } = &self.options.sizes;
        let [rows, cols] = [rows, cols].map(|sides| sides.start().midpoint(*sides.end()));
        let words = (rows * (cols + 1)).div_ceil(64);
        let count = usize::try_from(self.count).unwrap_or(usize::MAX);
        require_memory(count.saturating_mul(14 + 8 * words))?;
        Batch { threads: self.threads, ..Batch::default() }.collect_boards(source, monitor)
    }
}

impl Indexed for &Generator {
    fn indices(&self) -> Range<u64> {
        self.start..self.start + self.count
    }

    fn extent(&self, _: u64) -> Extent {
        let per_core = || self.count / WorkerPool::all_cores() as u64;
        let boards = match self.options.wanted {
            // Climbs are quickest with many side by side.
            _ if self.options.climbs => (per_core() / 4).clamp(1, 128),
            // One such board may take seconds.
            Some(_) => (per_core() / 64).clamp(1, 256),
            None => Extent::MOST_BOARDS,
        };
        Extent { boards, cells: self.options.sizes.most_cells() }
    }

    fn loader<'a>(&'a self, _: ReadRules, monitor: &'a Monitor) -> Loader<'a> {
        let options = &self.options;
        let max_steps = climb::max_steps(options);
        let mut trials = LazyCell::new(|| (Block::new(), Auto::new(Simd::best())));
        Box::new(move |mut indices, block| match options.wanted {
            None => monitor.check().map(|()| options.draw_indices(indices, block)),
            Some(_) if options.climbs => {
                climb::fill(options, max_steps, indices, &mut trials, block, monitor)
            }
            Some(_) => indices.try_for_each(|index| {
                draw_until(options, index, &mut trials, monitor).map(|board| block.push(board))
            }),
        })
    }
}
