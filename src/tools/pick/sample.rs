//! A uniform sample without replacement, in one pass and in memory for twice its size.
//!
//! Each place gets a random key from the seed, and the boards with the smallest keys are the
//! sample. So it does not depend on how the input is cut, and a larger sample holds a smaller one.

use super::Picked;
use crate::board::Boards;
use crate::tools::generate::Random;

pub(crate) struct RandomSample {
    size: usize,
    seed: u64,
    candidates: Vec<Picked>,
    candidate_count: usize,
    /// No board with a greater key can be in the sample.
    threshold: Key,
}

/// The place breaks a tie.
type Key = (u64, u64);

fn key(seed: u64, place: u64) -> Key {
    // With the seed as it is, the key would be the draw that placed a generated board's pieces.
    const OWN_STREAMS: u64 = u64::from_be_bytes(*b"sampling");
    (Random::new(seed ^ OWN_STREAMS, place).word(), place)
}

impl RandomSample {
    pub fn new(size: usize, seed: u64) -> RandomSample {
        let threshold = (u64::MAX, u64::MAX);
        RandomSample { size, seed, candidates: Vec::new(), candidate_count: 0, threshold }
    }

    pub fn offer(&mut self, mut picked: Picked) {
        picked.retain(|picked, row| {
            self.size > 0 && key(self.seed, picked.places[row]) <= self.threshold
        });
        self.candidate_count += picked.indices.len();
        // The first is kept even if it is empty, for the kinds of its columns.
        if !picked.indices.is_empty() || self.candidates.is_empty() {
            self.candidates.push(picked);
        }
        if self.candidate_count / 2 > self.size {
            self.prune();
        }
    }

    /// Gives the sample, in input order.
    pub fn finish(mut self) -> Vec<Picked> {
        if self.candidate_count > self.size {
            self.prune();
        }
        self.candidates
    }

    /// Gives the sample's boards and their places, without any other columns.
    pub fn into_boards(self) -> (Boards, Vec<u64>) {
        let mut boards = Boards::default();
        let mut places = Vec::new();
        for picked in self.finish() {
            boards.append(picked.boards);
            places.extend(picked.places);
        }
        (boards, places)
    }

    fn prune(&mut self) {
        let places = self.candidates.iter().flat_map(|picked| &picked.places);
        let mut keys: Vec<Key> = places.map(|&place| key(self.seed, place)).collect();
        self.threshold = *keys.select_nth_unstable(self.size - 1).1;
        self.candidate_count = self.size;
        self.candidates.retain_mut(|picked| {
            picked.retain(|picked, row| key(self.seed, picked.places[row]) <= self.threshold);
            !picked.indices.is_empty()
        });
    }
}

impl Boards {
    /// Draws `count` of the boards uniformly without replacement, or all if there are fewer, and
    /// keeps their order. They are those that `tiltmill pick --sample` writes for this seed.
    ///
    /// ```
    /// use tiltmill::{Generator, Puzzle};
    ///
    /// let boards = Generator::new(Puzzle::Coins, 100).run()?;
    /// assert_eq!((boards.sample(10, 7).len(), boards.sample(500, 7)), (10, boards));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    #[must_use]
    pub fn sample(&self, count: usize, seed: u64) -> Boards {
        let mut sample = RandomSample::new(count, seed);
        for part in self.parts() {
            let indices = part.indices().map(|index| index as u64).collect();
            sample.offer(Picked::by_place(part.clone().into(), indices));
        }
        sample.into_boards().0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Generator, Puzzle};

    /// The indices that are chosen when the boards come so many at a time.
    fn chosen(boards: &Boards, size: usize, seed: u64, at_a_time: usize) -> Vec<u64> {
        let mut sample = RandomSample::new(size, seed);
        for first in (0..boards.len()).step_by(at_a_time) {
            let rows = first..boards.len().min(first + at_a_time);
            let indices = rows.clone().map(|index| index as u64).collect();
            sample.offer(Picked::by_place(boards.select(rows), indices));
        }
        sample.finish().into_iter().flat_map(|picked| picked.indices).collect()
    }

    #[test]
    fn a_sample_has_its_size_and_order_however_the_boards_come() {
        let boards = Generator::new(Puzzle::Marbles, 500).run().unwrap();
        for size in [0, 1, 40, 499, 500, 501] {
            let indices = chosen(&boards, size, 3, 500);
            assert!(indices.len() == size.min(500) && indices.is_sorted_by(|a, b| a < b));
            assert_eq!(chosen(&boards, size, 3, 7), indices);
            assert!(boards.sample(size, 3) == boards.select(indices.iter().map(|&it| it as usize)));
        }
    }

    #[test]
    fn every_board_is_as_likely_as_any_other() {
        let boards = Generator::new(Puzzle::Marbles, 20).run().unwrap();
        let mut times = [0; 20];
        for seed in 0..2000 {
            chosen(&boards, 5, seed, 6).into_iter().for_each(|index| times[index as usize] += 1);
        }
        // 500 are expected, with a standard deviation of 19.
        assert!(times.iter().all(|times| (430..570).contains(times)), "{times:?}");
    }
}
