//! A vector for each level: one is read while the next is filled, and then they trade places.

use super::Queue;

#[derive(Default)]
pub(crate) struct Levels {
    current: Vec<u32>,
    /// How much of `current` has been popped.
    popped: usize,
    next: Vec<u32>,
}

impl Queue for Levels {
    const NAME: &'static str = "levels";

    #[inline]
    fn push(&mut self, entry: u32) {
        self.next.push(entry);
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        if self.popped == self.current.len() {
            std::mem::swap(&mut self.current, &mut self.next);
            self.next.clear();
            self.popped = 0;
        }
        let oldest = *self.current.get(self.popped)?;
        self.popped += 1;
        Some(oldest)
    }

    #[inline]
    fn len(&self) -> usize {
        self.current.len() - self.popped + self.next.len()
    }
}
