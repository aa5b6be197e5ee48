//! A small cache of the states seen lately, which may forget.

use super::Visited;

/// Forgetting only costs work, but a search with no limit might never end. So this is no table of
/// the lab: `auto` takes it for shallow searches of large boards, where a bitset's two megabytes
/// cost more in page faults and cache misses than the search itself.
pub(crate) struct Recent {
    /// A state of up to 24 bits, under the number of the search that saw it.
    slots: Box<[u32; 1 << Recent::BITS]>,
    search: u32,
}

impl Recent {
    const BITS: u32 = 11;
    const NEXT_SEARCH: u32 = 1 << 24;
}

impl Default for Recent {
    fn default() -> Recent {
        Recent { slots: Box::new([0; _]), search: Recent::NEXT_SEARCH }
    }
}

impl Visited for Recent {
    const NAME: &'static str = "recent";

    fn prepare(&mut self, states: u32) {
        debug_assert!(states <= Recent::NEXT_SEARCH);
    }

    #[inline(always)]
    fn insert(&mut self, state: u32) -> bool {
        let slot =
            &mut self.slots[(state.wrapping_mul(0x9E37_79B1) >> (32 - Recent::BITS)) as usize];
        std::mem::replace(slot, self.search | state) != self.search | state
    }

    #[inline]
    fn clear(&mut self) {
        self.search = self.search.checked_add(Recent::NEXT_SEARCH).unwrap_or_else(|| {
            self.slots.fill(0);
            Recent::NEXT_SEARCH
        });
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }
}
