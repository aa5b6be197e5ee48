//! The standard library's queue, used in the usual way.

use std::collections::VecDeque;

use super::Queue;

#[derive(Default)]
pub(crate) struct Deque(VecDeque<u32>);

impl Queue for Deque {
    const NAME: &'static str = "deque";

    #[inline]
    fn push(&mut self, entry: u32) {
        self.0.push_back(entry);
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        self.0.pop_front()
    }

    #[inline]
    fn len(&self) -> usize {
        self.0.len()
    }
}
