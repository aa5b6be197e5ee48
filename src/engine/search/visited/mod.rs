//! Ways to remember the states that a search has seen.

mod bitset;
mod bytes;
mod hashed;
mod probe;
mod stamps;

use rustc_hash::FxHashSet;

pub(crate) use bitset::Bitset;
pub(crate) use bytes::Bytes;
pub(crate) use hashed::Hashed;
pub(crate) use probe::Probe;
pub(crate) use stamps::Stamps;

/// A set of states, which is emptied after each board and used again.
pub trait Visited: Default + Send + 'static {
    /// The second part of an engine's name, after the `/`.
    const NAME: &'static str;

    /// Makes room for the states below `states`. The set is empty when this is called.
    fn prepare(&mut self, states: u32);

    /// Adds a state, and says whether it is new.
    fn insert(&mut self, state: u32) -> bool;

    /// Empties the set.
    fn clear(&mut self);

    /// Empties the set, given every state in it (some perhaps twice). The search calls this in
    /// place of [`Visited::clear`] unless they were too many to remember.
    fn forget(&mut self, _states: impl Iterator<Item = u32>) {
        self.clear();
    }

    /// Returns the memory that the set takes for the current board.
    fn bytes(&self) -> usize;

    /// Returns 64 times the number of cache lines that inserting these states touched. They are
    /// all the states in the set, some perhaps twice. A race calls this off the clock, and leaves
    /// its column `touched_bytes` empty for a set that returns `None`.
    fn touched_bytes(&self, _states: impl Iterator<Item = u32>) -> Option<usize> {
        None
    }
}

/// Returns the size of the cache lines that hold these byte offsets of a table. The table is taken
/// to begin at a line's start, so that the count is the same in every run.
fn cache_line_bytes(offsets: impl Iterator<Item = usize>) -> usize {
    64 * offsets.map(|offset| offset / 64).collect::<FxHashSet<_>>().len()
}

/// Makes a zeroed table at least this long. A fresh allocation, unlike a resize, touches no page.
#[inline]
fn make_room<T: Clone + Default>(table: &mut Vec<T>, len: usize) {
    if table.len() < len {
        *table = vec![T::default(); len.next_power_of_two()];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn touched<V: Visited>(states: &[u32]) -> Option<usize> {
        let mut table = V::default();
        table.prepare(1 << 20);
        states.iter().for_each(|&state| _ = table.insert(state));
        table.touched_bytes(states.iter().copied())
    }

    #[test]
    fn a_table_counts_each_cache_line_that_holds_a_state_once() {
        let states = [0, 31, 32, 64, 511, 512, 512];
        assert_eq!(touched::<Bitset>(&states), Some(2 * 64));
        assert_eq!(touched::<Bytes>(&states), Some(4 * 64));
        assert_eq!(touched::<Stamps>(&states), Some(5 * 64));
        assert_eq!(touched::<Probe>(&states), Some(6 * 64));
        // Eight buckets and their control bytes fit one line.
        assert_eq!(touched::<Hashed>(&states), Some(64));
    }

    #[test]
    fn a_well_filled_hash_table_touches_all_of_its_memory() {
        let states: Vec<u32> = (0..3000).collect();
        assert_eq!(touched::<Hashed>(&states), Some(4096 * 5));
        assert_eq!(touched::<Probe>(&states), Some(4 << 14));
    }
}
