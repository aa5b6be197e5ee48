//! A small open-addressing table, whose size does not depend on the board's.

use std::hint::{black_box, select_unpredictable as select};

use super::{Visited, cache_line_bytes};

/// Linear probing over *keys*. A key is a state plus the board's `base`, and each board's base is
/// above all earlier keys, so earlier boards' slots count as free and nothing need be cleared:
/// ```text
/// base 200    | 17 | 205 | 130 | 0 | 261 |    holds the states 5 and 61
/// ```
pub(crate) struct Probe {
    /// Only the first `1 << bits` are in use. Each board begins with few, and takes more as needed.
    slots: Vec<u32>,
    bits: u32,
    /// The least key of this board. It is never 0, which a fresh slot holds.
    base: u32,
    /// The bound on this board's states.
    states: u32,
    /// The slots passed over on this board. This measures how full the table is, and unlike a count
    /// of keys it costs nothing when an insert finds its slot at once.
    collisions: usize,
}

impl Default for Probe {
    fn default() -> Probe {
        let slots = vec![0; 1 << Probe::FIRST_BITS];
        Probe { slots, bits: Probe::FIRST_BITS, base: 1, states: 0, collisions: 0 }
    }
}

impl Probe {
    const FIRST_BITS: u32 = 14;
    /// Growing at this rate keeps the table under about a quarter full. It pays to be sparse, as
    /// each collision is a mispredicted branch.
    const SLOTS_PER_COLLISION: usize = 16;

    /// Fibonacci hashing: the top bits of the product depend on every bit of the state.
    #[inline(always)]
    fn home(&self, state: u32) -> usize {
        (state.wrapping_mul(0x9E37_79B1) >> (32 - self.bits)) as usize
    }

    #[cold]
    fn insert_by_probing(&mut self, state: u32) -> bool {
        let key = self.base + state;
        let mut at = self.home(state);
        while self.slots[at] >= self.base && self.slots[at] != key {
            at = (at + 1) & ((1 << self.bits) - 1);
            self.collisions += 1;
            if self.collisions > (1 << self.bits) / Probe::SLOTS_PER_COLLISION {
                self.grow();
                at = self.home(state);
            }
        }
        std::mem::replace(&mut self.slots[at], key) != key
    }

    fn grow(&mut self) {
        let in_use = &mut self.slots[..1 << self.bits];
        let keys: Vec<u32> = in_use.iter().copied().filter(|&key| key >= self.base).collect();
        in_use.fill(0);
        self.collisions = 0;
        self.bits += 2;
        self.slots.resize(self.slots.len().max(1 << self.bits), 0);
        for key in keys {
            self.insert_by_probing(key - self.base);
        }
    }
}

impl Visited for Probe {
    const NAME: &'static str = "probe";

    #[inline]
    fn prepare(&mut self, states: u32) {
        if self.base.checked_add(states).is_none() {
            self.slots.truncate(1 << Probe::FIRST_BITS);
            self.slots.fill(0);
            self.base = 1;
        }
        self.states = states;
    }

    #[inline(always)]
    fn insert(&mut self, state: u32) -> bool {
        let key = self.base + state;
        let home = self.home(state);
        let held = std::mem::replace(&mut self.slots[home], key);
        // Whether the slot was free or held this key cannot be predicted, so one branch serves
        // both. Without `black_box` the compiler splits it in two.
        if black_box(select(held < self.base, key, held)) == key {
            return held != key;
        }
        self.slots[home] = held;
        self.insert_by_probing(state)
    }

    #[inline]
    fn clear(&mut self) {
        self.base += std::mem::take(&mut self.states);
        self.bits = Probe::FIRST_BITS;
        self.collisions = 0;
    }

    fn bytes(&self) -> usize {
        4 << self.bits
    }

    /// Counts each state's home slot, since a probe seldom leaves that cache line, and all of a
    /// smaller table that was read as it grew.
    fn touched_bytes(&self, states: impl Iterator<Item = u32>) -> Option<usize> {
        let slots = states.map(|state| self.home(state));
        let outgrown = if self.bits > Probe::FIRST_BITS { 1 << (self.bits - 2) } else { 0 };
        Some(cache_line_bytes(slots.chain(0..outgrown).map(|at| 4 * at)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn it_is_a_set_while_it_grows_and_while_its_bases_wrap() {
        let mut table = Probe::default();
        let boards = [(1 << 31, 9000), (1 << 30, 40), (5000, 9000), (1 << 31, 700), (1, 3)];
        for (states, inserts) in boards.repeat(2) {
            let mut model = HashSet::new();
            table.prepare(states);
            for number in (0..inserts).chain(0..inserts) {
                let state = states - 1 - number * number % states;
                assert_eq!(table.insert(state), model.insert(state), "{state} of {states}");
            }
            table.clear();
        }
    }
}
