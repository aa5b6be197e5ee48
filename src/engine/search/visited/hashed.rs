//! A hash set, whose size follows the states seen and not the states possible.

use rustc_hash::FxHashSet;

use super::Visited;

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

    /// Four bytes and a control byte a bucket, of which seven in eight may be filled.
    fn bytes(&self) -> usize {
        self.0.capacity() * 8 / 7 * 5
    }
}
