//! The boards that a race may take: some that were read, or any number drawn at random.

use crate::board::{Boards, Grid, Puzzle};
use crate::system::error::Result;
use crate::system::progress::Monitor;
use crate::tools::generate::{Generator, Sizes, Walls, require_room};

#[derive(Clone, Debug)]
pub(super) struct BoardSet {
    /// What the standings call it.
    pub input: String,
    pub puzzles: Vec<Puzzle>,
    supply: Supply,
}

#[derive(Clone, Debug)]
enum Supply {
    Read(Sample),
    Drawn { sizes: Sizes, wall_chance: f64, seed: u64 },
}

impl BoardSet {
    /// The most boards that a race times unless it is given a count.
    pub const MOST: usize = 1 << 16;

    pub fn read(input: &str, sample: Sample) -> BoardSet {
        let is_there = |&puzzle: &Puzzle| sample.kept.grids().any(|grid| grid.puzzle() == puzzle);
        let puzzles = Puzzle::ALL.into_iter().filter(is_there).collect();
        BoardSet { input: input.into(), puzzles, supply: Supply::Read(sample) }
    }

    pub fn drawn(
        puzzle: Puzzle,
        (rows, cols): (usize, usize),
        wall_chance: f64,
        seed: u64,
    ) -> Result<BoardSet> {
        require_room(puzzle, rows, cols)?;
        Walls::new(wall_chance..=wall_chance)?;
        let sizes = Sizes::new(rows..=rows, cols..=cols)?;
        // The sum turns -0 into 0.
        let supply = Supply::Drawn { sizes, wall_chance: wall_chance + 0.0, seed };
        Ok(BoardSet { input: format!("<seed {seed}>"), puzzles: vec![puzzle], supply })
    }

    /// How many boards were read. Drawn ones have no end.
    pub fn available(&self) -> Option<u64> {
        match &self.supply {
            Supply::Read(sample) => Some(sample.offered),
            Supply::Drawn { .. } => None,
        }
    }

    pub fn wall_chance(&self) -> Option<f64> {
        match self.supply {
            Supply::Read(_) => None,
            Supply::Drawn { wall_chance, .. } => Some(wall_chance),
        }
    }

    /// So many boards, or all if there are fewer: spread evenly, or the first that are drawn.
    pub fn take(&self, count: usize, monitor: &Monitor) -> Result<Boards> {
        monitor.check()?;
        match self.supply {
            Supply::Read(Sample { ref kept, .. }) => {
                let count = count.min(kept.len());
                let spread = |at: usize| (at as u128 * kept.len() as u128 / count as u128) as usize;
                Ok(kept.select((0..count).map(spread)))
            }
            Supply::Drawn { ref sizes, wall_chance, seed } => {
                let generator = Generator::new(self.puzzles[0], count as u64).seed(seed);
                generator.size(sizes.clone()).walls(Walls::new(wall_chance..=wall_chance)?).run()
            }
        }
    }
}

/// An even sample of an input of any length, in bounded memory. It keeps every board, then every
/// second, then every fourth, as it fills.
#[derive(Clone, Debug)]
pub(super) struct Sample {
    kept: Boards,
    /// Even, and so large that half of it is still all that the race will take.
    capacity: usize,
    offered: u64,
    halvings: u32,
}

impl Sample {
    pub fn new(count: Option<usize>) -> Sample {
        let capacity = count.unwrap_or(0).max(BoardSet::MOST).saturating_mul(2);
        Sample { kept: Boards::default(), capacity, offered: 0, halvings: 0 }
    }

    pub fn offer(&mut self, grid: Grid<'_>) {
        if self.offered.trailing_zeros() >= self.halvings {
            if self.kept.len() == self.capacity {
                self.kept = self.kept.select((0..self.capacity).step_by(2));
                self.halvings += 1;
            }
            self.kept.push_grid(grid);
        }
        self.offered += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::board;

    #[test]
    fn a_count_is_spread_over_all_of_a_long_input() {
        let mut sample = Sample { capacity: 8, ..Sample::new(None) };
        for cols in 2..34 {
            sample.offer(board(&format!("{:.<cols$}", "oo")).grid());
        }
        let set = BoardSet::read("widths", sample);
        let taken = set.take(4, &Monitor::new()).unwrap();
        assert_eq!(taken.grids().map(|grid| grid.cols()).collect::<Vec<_>>(), [2, 10, 18, 26]);
        assert_eq!(set.available(), Some(32));
    }
}
