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

    /// Makes room for this many calls of [`Ring::push_if`].
    #[inline]
    pub fn reserve(&mut self, pushes: usize) {
        if self.len() + pushes > self.slots.len() {
            self.grow(self.len() + pushes);
        }
        self.overwritten |= self.tail + pushes > self.slots.len();
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        // Repeating the buffer leaves each entry at its count modulo the new length.
        self.slots = self.slots.repeat(needed.next_power_of_two() / self.slots.len());
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, entry: u32) {
        let mask = self.slots.len() - 1;
        self.slots[self.tail & mask] = entry;
        self.tail += usize::from(wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> u32 {
        let entry = self.slots[self.head & (self.slots.len() - 1)];
        self.head += 1;
        entry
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
        let (mut pushed, mut popped) = (0, 0);
        for round in 1..40 {
            ring.reserve(2 * round);
            for _ in 0..round {
                ring.push_if(true, pushed);
                ring.push_if(false, u32::MAX);
                pushed += 1;
            }
            while ring.len() > round / 2 {
                assert_eq!(ring.pop(), popped);
                popped += 1;
            }
        }
        assert_eq!(ring.history(), None);
        ring.restart();
        ring.reserve(1);
        ring.push_if(true, 7);
        assert_eq!(ring.history(), Some(&[7][..]));
    }
}
