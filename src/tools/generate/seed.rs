//! Chooses the seed of a run that names none.
//!
//! With one seed, runs that differ only in their walls put the pieces on the same cells, and most
//! of the walls too. A model trained on one such run would be tested on near copies from another.
//! So the default seed is a hash of the options. People's stored commands depend on that hash,
//! and it may never change.

use super::spelling::MAX_INDEX;
use super::{GeneratorOptions, Wanted};
use crate::system::splitmix::finalise;

impl GeneratorOptions {
    /// Returns the named seed, or else the hash of the options. The puzzle's defaults give 0.
    pub fn seed(&self) -> u64 {
        self.named_seed.unwrap_or_else(|| {
            // The shift lets a table's signed integers hold the seed.
            (self.hash() ^ GeneratorOptions::standard(self.puzzle).hash()) >> 1
        })
    }

    /// Hashes the size, the walls, the moves and the climb.
    fn hash(&self) -> u64 {
        let [least_moves, most_moves] = match &self.wanted {
            None => [0, 0],
            Some(Wanted::Unsolvable) => [0, 1],
            // No board is won in 0 moves, so `..5` and `1..5` ask for the same.
            Some(Wanted::Moves(moves)) => [*moves.start().max(&1), *moves.end().min(&MAX_INDEX)],
        };
        let values = [
            *self.rows.start() as u64,
            *self.rows.end() as u64,
            *self.cols.start() as u64,
            *self.cols.end() as u64,
            self.walls.start().0,
            self.walls.end().0,
            least_moves,
            most_moves,
            self.climbs.into(),
        ];
        values.into_iter().fold(0, |hash, value| finalise(hash ^ value))
    }
}
