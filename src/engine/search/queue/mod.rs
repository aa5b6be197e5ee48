//! Ways to hold the states that a search has yet to expand.

mod deque;
mod levels;
mod ring;

pub(crate) use deque::Deque;
pub(crate) use levels::Levels;
pub(crate) use ring::Ring;

/// A first-in, first-out queue. The search pushes all of a level, then pops all of it.
///
/// An entry may be any `u32`, and a level may have millions.
pub trait Queue: Default + Send + 'static {
    /// The third part of an engine's name, after the second `/`.
    const NAME: &'static str;

    /// Adds an entry.
    fn push(&mut self, entry: u32);

    /// Takes the oldest entry.
    fn pop(&mut self) -> Option<u32>;

    /// Returns the number of entries.
    fn len(&self) -> usize;

    /// Says whether there is no entry.
    #[inline]
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Empties the queue, before each board.
    #[inline]
    fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    /// Asks `wanted` once about each entry, and pushes those that it wants. The search pushes
    /// only through this, so a queue may replace it with something quicker.
    #[inline(always)]
    fn push_wanted(&mut self, entries: &[u32], mut wanted: impl FnMut(u32) -> bool) {
        for &entry in entries {
            if wanted(entry) {
                self.push(entry);
            }
        }
    }

    /// Pops every entry. The search pops only through this, and drains the iterator.
    #[inline(always)]
    fn pop_all(&mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(|| self.pop())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Each round pushes the even ones among so many numbers, then pops so many, or all.
    fn assert_first_in_first_out<Q: Queue>(rounds: &[(u32, Option<usize>)]) {
        let mut queue = Q::default();
        let mut model = VecDeque::new();
        let mut next = 0;
        for &(pushes, pops) in rounds {
            let entries: Vec<u32> = (next..next + pushes).collect();
            next += pushes;
            queue.push_wanted(&entries, |entry| entry % 2 == 0);
            queue.push(u32::MAX);
            model.extend(entries.iter().filter(|&entry| entry % 2 == 0).chain(&[u32::MAX]));
            match pops {
                Some(pops) => (0..pops).for_each(|_| assert_eq!(queue.pop(), model.pop_front())),
                None => assert!(queue.pop_all().eq(model.drain(..))),
            }
            assert_eq!(queue.len(), model.len());
        }
        queue.clear();
        assert_eq!(queue.pop(), None);
    }

    proptest! {
        #![proptest_config(seeded(20))]

        #[test]
        fn every_queue_keeps_order_while_it_wraps_and_grows(
            rounds in vec((0..3000u32, proptest::option::of(0..1500usize)), 0..12),
        ) {
            assert_first_in_first_out::<Ring>(&rounds);
            assert_first_in_first_out::<Deque>(&rounds);
            assert_first_in_first_out::<Levels>(&rounds);
        }
    }
}
