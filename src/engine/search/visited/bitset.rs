//! A bit for each state.

use bitvec::vec::BitVec;

use super::{Visited, cache_line_bytes};

/// Works on the raw words, so that testing and setting a bit is one load and one store.
#[derive(Default)]
pub(crate) struct Bitset {
    bits: BitVec<u32>,
    words_in_use: usize,
}

impl Visited for Bitset {
    const NAME: &'static str = "bitset";

    #[inline]
    fn prepare(&mut self, states: u32) {
        self.words_in_use = states.div_ceil(32) as usize;
        if self.bits.len() < states as usize {
            self.bits = BitVec::from_vec(vec![0; self.words_in_use.next_power_of_two()]);
        }
    }

    #[inline(always)]
    fn insert(&mut self, state: u32) -> bool {
        let word = &mut self.bits.as_raw_mut_slice()[state as usize / 32];
        let bit = 1 << (state % 32);
        let before = *word;
        *word |= bit;
        before & bit == 0
    }

    fn clear(&mut self) {
        self.bits.as_raw_mut_slice()[..self.words_in_use].fill(0);
    }

    #[inline]
    fn forget(&mut self, states: impl Iterator<Item = u32>) {
        let words = self.bits.as_raw_mut_slice();
        states.for_each(|state| words[state as usize / 32] = 0);
    }

    fn bytes(&self) -> usize {
        4 * self.words_in_use
    }

    fn touched_bytes(&self, states: impl Iterator<Item = u32>) -> Option<usize> {
        Some(cache_line_bytes(states.map(|state| state as usize / 8)))
    }
}
