//! The search's queue: one buffer, reused from board to board.

/// A ring buffer whose push takes no branch, and which remembers what passed until it wraps.
pub(super) struct Ring {
    /// A power of two long.
    slots: Vec<u32>,
    /// How many entries were ever popped, and pushed. Each lies at its count modulo the length.
    head: usize,
    tail: usize,
    overwritten: bool,
}

impl Default for Ring {
    fn default() -> Ring {
        // Holds every state of a marbles board of the judges' sizes without wrapping.
        Ring { slots: vec![0; 1 << 13], head: 0, tail: 0, overwritten: false }
    }
}

impl Ring {
    #[inline]
    pub fn restart(&mut self) {
        (self.head, self.tail, self.overwritten) = (0, 0, false);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.tail - self.head
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        // Repeating the buffer leaves each entry at its count modulo the new length.
        self.slots = self.slots.repeat(needed.next_power_of_two() / self.slots.len());
    }

    /// Pushes those of the entries that are wanted. Each is written, and then kept or not.
    #[inline(always)]
    pub fn extend_with(&mut self, entries: &[u32], mut wanted: impl FnMut(u32) -> bool) {
        if self.len() + entries.len() > self.slots.len() {
            self.grow(self.len() + entries.len());
        }
        self.overwritten |= self.tail + entries.len() > self.slots.len();
        let (slots, mut tail) = (&mut self.slots[..], self.tail);
        for &entry in entries {
            slots[tail & (slots.len() - 1)] = entry;
            tail += usize::from(wanted(entry));
        }
        self.tail = tail;
    }

    /// Pops every entry.
    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = u32> {
        let (counts, slots) =
            (std::mem::replace(&mut self.head, self.tail)..self.tail, &self.slots[..]);
        counts.map(move |count| slots[count & (slots.len() - 1)])
    }

    /// Every entry pushed since the restart, unless the ring may have wrapped over some.
    #[inline]
    pub fn history(&self) -> Option<&[u32]> {
        (!self.overwritten).then(|| &self.slots[..self.tail])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_order_while_it_wraps_and_grows() {
        let mut ring = Ring { slots: vec![0; 2], ..Ring::default() };
        let mut next = 0;
        for round in 1..40 {
            let entries: Vec<u32> = (next..next + 2 * round).collect();
            entries.chunks(3).for_each(|entries| ring.extend_with(entries, |entry| entry % 2 == 0));
            assert!(ring.drain().eq(entries.into_iter().step_by(2)));
            next += 2 * round;
        }
        assert_eq!(ring.history(), None);
        ring.restart();
        ring.extend_with(&[7, 8], |entry| entry == 7);
        assert_eq!(ring.history(), Some(&[7][..]));
    }
}
