//! A hash set, whose size depends on the states seen, not on the states possible.

use std::hash::BuildHasher;

use rustc_hash::FxHashSet;

use super::{Visited, cache_line_bytes};

#[derive(Default)]
pub(crate) struct Hashed(FxHashSet<u32>);

impl Visited for Hashed {
    const NAME: &'static str = "hash";

    fn prepare(&mut self, _states: u32) {}

    #[inline]
    fn insert(&mut self, state: u32) -> bool {
        self.0.insert(state)
    }

    #[inline]
    fn clear(&mut self) {
        self.0.clear();
    }

    /// A bucket has four bytes and a control byte, and seven buckets in eight may be filled.
    fn bytes(&self) -> usize {
        self.0.capacity() * 8 / 7 * 5
    }

    /// The standard library hides where a state lies, so this counts the bucket that it hashes to
    /// and that bucket's control byte. A collision moves a state only a few buckets on.
    fn touched_bytes(&self, states: impl Iterator<Item = u32>) -> Option<usize> {
        let buckets = self.0.capacity().next_power_of_two();
        let homes = states.map(|state| self.0.hasher().hash_one(state) as usize % buckets);
        Some(cache_line_bytes(homes.flat_map(|home| [4 * home, 4 * buckets + home])))
    }
}
