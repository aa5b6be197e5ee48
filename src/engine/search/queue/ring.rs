//! A ring buffer whose push takes no branch.

use super::Queue;

/// ```text
/// | e f . . . b c d |    `head` and `tail` count every entry ever popped and pushed,
///       ^     ^          and an entry lies at its count modulo the length.
///     tail   head
/// ```
pub(crate) struct Ring {
    /// Its length is a power of two.
    slots: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Default for Ring {
    fn default() -> Ring {
        Ring { slots: vec![0; 1 << 10], head: 0, tail: 0 }
    }
}

impl Queue for Ring {
    const NAME: &'static str = "ring";

    fn push(&mut self, entry: u32) {
        self.push_wanted(&[entry], |_| true);
    }

    fn pop(&mut self) -> Option<u32> {
        let oldest = (self.head < self.tail).then(|| self.slots[self.head % self.slots.len()])?;
        self.head += 1;
        Some(oldest)
    }

    #[inline]
    fn len(&self) -> usize {
        self.tail - self.head
    }

    #[inline]
    fn clear(&mut self) {
        self.head = 0;
        self.tail = 0;
    }

    /// Whether a state is new cannot be predicted. So every entry is written, and the tail moves
    /// past only those that are wanted.
    #[inline(always)]
    fn push_wanted(&mut self, entries: &[u32], mut wanted: impl FnMut(u32) -> bool) {
        while self.len() + entries.len() > self.slots.len() {
            // Repeating the buffer leaves each entry at its count modulo the new length.
            self.slots.extend_from_within(..);
        }
        let slots = &mut self.slots[..];
        let mut tail = self.tail;
        for &entry in entries {
            slots[tail & (slots.len() - 1)] = entry;
            tail += usize::from(wanted(entry));
        }
        self.tail = tail;
    }

    #[inline(always)]
    fn pop_all(&mut self) -> impl Iterator<Item = u32> {
        let counts = self.head..self.tail;
        self.head = self.tail;
        let slots = &self.slots[..];
        counts.map(move |count| slots[count & (slots.len() - 1)])
    }
}
