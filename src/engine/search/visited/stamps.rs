//! Each state holds the number of the last search that saw it, so clearing is one addition.

use super::{Visited, cache_line_bytes, make_room};

#[derive(Default)]
pub(crate) struct Stamps {
    stamps: Vec<u16>,
    /// The searches since the table was zeroed. This one's stamp is one more, and so is never 0.
    searches: u16,
    in_use: usize,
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
        let stamp = self.searches + 1;
        std::mem::replace(&mut self.stamps[state as usize], stamp) != stamp
    }

    #[inline]
    fn clear(&mut self) {
        self.searches = (self.searches + 1) % u16::MAX;
        if self.searches == 0 {
            self.stamps.fill(0);
        }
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
    fn an_old_stamp_does_not_come_back_when_the_count_wraps() {
        let mut table = Stamps::default();
        table.prepare(4);
        table.insert(3);
        (0..u16::MAX).for_each(|_| table.clear());
        assert_eq!(table.searches, 0);
        assert!(table.insert(3) && table.insert(0));
    }
}
