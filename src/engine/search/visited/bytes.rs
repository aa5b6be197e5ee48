//! A byte for each state: it needs no shifts, but eight times the memory of a bitset.

use super::{Visited, cache_line_bytes, make_room};

#[derive(Default)]
pub(crate) struct Bytes {
    seen: Vec<bool>,
    in_use: usize,
}

impl Visited for Bytes {
    const NAME: &'static str = "bytes";

    #[inline]
    fn prepare(&mut self, states: u32) {
        self.in_use = states as usize;
        make_room(&mut self.seen, self.in_use);
    }

    #[inline]
    fn insert(&mut self, state: u32) -> bool {
        !std::mem::replace(&mut self.seen[state as usize], true)
    }

    fn clear(&mut self) {
        self.seen[..self.in_use].fill(false);
    }

    #[inline]
    fn forget(&mut self, states: impl Iterator<Item = u32>) {
        states.for_each(|state| self.seen[state as usize] = false);
    }

    fn bytes(&self) -> usize {
        self.in_use
    }

    fn touched_bytes(&self, states: impl Iterator<Item = u32>) -> Option<usize> {
        Some(cache_line_bytes(states.map(|state| state as usize)))
    }
}
