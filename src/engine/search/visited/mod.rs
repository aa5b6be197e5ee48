//! Ways to remember the states that a search has seen.

mod bitset;
mod bytes;
mod hashed;
mod probe;
mod stamps;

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

    /// The memory that the set takes for the current board.
    fn bytes(&self) -> usize;
}

/// Makes a zeroed table at least this long. A fresh allocation, unlike a resize, touches no page.
#[inline]
fn make_room<T: Clone + Default>(table: &mut Vec<T>, len: usize) {
    if table.len() < len {
        *table = vec![T::default(); len.next_power_of_two()];
    }
}
