//! Each state holds the number of the last search that saw it, so clearing is one addition.

use super::{Visited, cache_line_bytes, make_room};

pub(crate) struct Stamps {
    stamps: Vec<u16>,
    /// The number of this search. It is never 0, which a fresh table holds.
    generation: u16,
    in_use: usize,
}

impl Default for Stamps {
    fn default() -> Stamps {
        Stamps { stamps: Vec::new(), generation: 1, in_use: 0 }
    }
}

impl Visited for Stamps {
    const NAME: &'static str = "stamps";

    #[inline]
    fn prepare(&mut self, states: u32) {
        self.in_use = states as usize;
        make_room(&mut self.stamps, self.in_use);
    }

    #[inline]
    fn insert(&mut self, state: u32) -> bool {
        std::mem::replace(&mut self.stamps[state as usize], self.generation) != self.generation
    }

    #[inline]
    fn clear(&mut self) {
        self.generation = self.generation.checked_add(1).unwrap_or_else(|| {
            self.stamps.fill(0);
            1
        });
    }

    fn bytes(&self) -> usize {
        2 * self.in_use
    }

    fn touched_bytes(&self, states: impl Iterator<Item = u32>) -> Option<usize> {
        Some(cache_line_bytes(states.map(|state| 2 * state as usize)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_stamp_does_not_come_back_when_the_generations_wrap() {
        let mut table = Stamps::default();
        table.prepare(4);
        table.insert(3);
        (0..u16::MAX).for_each(|_| table.clear());
        assert_eq!(table.generation, 1);
        assert!(table.insert(3) && table.insert(0));
    }
}
