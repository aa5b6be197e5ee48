//! Chooses the seed of a run that names none.
//!
//! With one seed, runs that differ only in their walls put the pieces on the same cells, and most
//! of the walls too. A model trained on one such run would be tested on near copies from another.
//! So the default seed is a hash of the options. People's stored commands depend on that hash,
//! and it may never change.

use super::spelling::MAX_INDEX;
use super::{GeneratorOptions, Sizes, Wanted};
use crate::system::finalise;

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
        let moves = match &self.wanted {
            None => [0, 0],
            Some(Wanted::Unsolvable) => [0, 1],
            // No board is won in 0 moves, so `..5` and `1..5` ask for the same.
            Some(Wanted::Moves(moves)) => [*moves.start().max(&1), *moves.end().min(&MAX_INDEX)],
        };
        let Sizes { rows, cols } = &self.sizes;
        let sides = [rows.start(), rows.end(), cols.start(), cols.end()].map(|&side| side as u64);
        let walls = [self.walls.start().0, self.walls.end().0];
        let values = sides.into_iter().chain(walls).chain(moves).chain([self.climbs.into()]);
        values.fold(0, |hash, value| finalise(hash ^ value))
    }
}
