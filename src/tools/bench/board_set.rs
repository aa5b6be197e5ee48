//! The boards that a race may take: a sample of those that were read, or boards drawn at random.

use crate::board::{Boards, Puzzle};
use crate::system::Result;
use crate::tools::generate::{Generator, GeneratorOptions};
use crate::tools::pick::{Picked, RandomSample};

#[derive(Clone, Debug)]
pub(super) struct BoardSet {
    /// The name that the standings give it.
    pub input: String,
    pub puzzles: Vec<Puzzle>,
    /// How many boards were read. Drawn ones have no end.
    pub available: Option<u64>,
    /// This is known only for drawn boards.
    pub wall_chance: Option<f64>,
    seed: u64,
    supply: Supply,
}

#[derive(Clone, Debug)]
enum Supply {
    /// A sample, with each board's place in its input. It holds every smaller sample of its seed.
    Read(Boards, Vec<u64>),
    Drawn(GeneratorOptions),
}

impl BoardSet {
    /// The most boards that a race times unless it is given a count.
    pub const MOST: usize = 1 << 16;

    pub fn drawn(wall_chance: f64, options: GeneratorOptions) -> BoardSet {
        let seed = options.seed();
        BoardSet {
            input: format!("<seed {seed}>"),
            puzzles: vec![options.puzzle],
            available: None,
            wall_chance: Some(wall_chance),
            seed,
            supply: Supply::Drawn(options),
        }
    }

    /// Returns the boards that `pick --sample` or `generate --count` would, for this count.
    pub fn take(&self, count: usize) -> Result<Boards> {
        match self.supply.clone() {
            Supply::Read(boards, places) => {
                let mut sample = RandomSample::new(count, self.seed);
                sample.offer(Picked::by_place(boards, places));
                Ok(sample.into_boards().0)
            }
            Supply::Drawn(options) => {
                Generator { options, start: 0, count: count as u64, threads: None }.run()
            }
        }
    }
}

/// Samples the boards of some puzzles from an input of any length, in bounded memory.
pub(super) struct InputSampler {
    puzzles: Vec<Puzzle>,
    sample: RandomSample,
    seed: u64,
    /// The number of boards so far, of any puzzle.
    read: u64,
    available: u64,
}

impl InputSampler {
    pub fn new(puzzles: &[Puzzle], count: Option<usize>, seed: u64) -> InputSampler {
        let sample = RandomSample::new(count.unwrap_or(BoardSet::MOST), seed);
        InputSampler { puzzles: puzzles.into(), sample, seed, read: 0, available: 0 }
    }

    /// Takes the input's next boards.
    pub fn offer(&mut self, next: &Boards) {
        let mut picked = Picked::by_place(next.clone(), (self.read..).take(next.len()).collect());
        picked.retain(|picked, row| self.puzzles.contains(&picked.boards.grid(row).puzzle()));
        self.read += next.len() as u64;
        self.available += picked.places.len() as u64;
        self.sample.offer(picked);
    }

    /// Returns the sample, unless it has no board.
    pub fn finish(self, input: &str) -> Option<BoardSet> {
        let InputSampler { mut puzzles, sample, seed, available, .. } = self;
        let (boards, places) = sample.into_boards();
        puzzles.retain(|&puzzle| boards.grids().any(|grid| grid.puzzle() == puzzle));
        (available > 0).then(|| BoardSet {
            input: input.into(),
            puzzles,
            available: Some(available),
            wall_chance: None,
            seed,
            supply: Supply::Read(boards, places),
        })
    }
}
