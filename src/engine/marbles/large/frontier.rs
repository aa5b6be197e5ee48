//! A list of states, which is filled and thinned a vector at a time with no branch on a state.

use crate::engine::planes::Buffer;
use crate::system::simd::Lanes;

/// The most states that a list holds.
pub(super) const CAPACITY: usize = 1 << 16;
/// The words of the widest vector.
const SLACK: usize = 16;

#[derive(Default)]
pub(super) struct StateList {
    pub len: usize,
    states: Buffer<{ CAPACITY + SLACK }>,
    /// The moves that led to each state, if paths are wanted.
    /// ```text
    /// | is the first move along a column? | the moves, as in a `PackedPath`: 16 |
    /// ```
    paths: Buffer<{ CAPACITY + SLACK }>,
}

impl StateList {
    /// Gives the states and their paths, with zeros up to a whole vector.
    #[inline(always)]
    pub fn padded<L: Lanes>(&mut self) -> (&[u32], &[u32]) {
        let states = self.states.words();
        L::splat(0).store(&mut states[self.len..]);
        let len = self.len.next_multiple_of(L::COUNT);
        (&states[..len], &self.paths.words()[..len])
    }

    /// Gives a writer that adds to the list.
    #[inline(always)]
    pub fn writer(&mut self, with_paths: bool) -> Writer<'_> {
        let paths = with_paths.then_some(self.paths.words());
        Writer { len: self.len, list_len: &mut self.len, states: self.states.words(), paths }
    }

    /// Keeps the states for which `is_kept` sets the top bit. It is given each vector of the
    /// padded states, with a vector of `words`.
    #[inline(always)]
    pub fn retain<L: Lanes>(
        &mut self,
        with_paths: bool,
        words: &[u32],
        is_kept: impl Fn(L, L) -> L,
    ) {
        let len = self.padded::<L>().0.len().min(CAPACITY);
        let (states, paths) = (self.states.words(), self.paths.words());
        let mut kept = 0;
        for (vector, words) in words[..len].chunks_exact(L::COUNT).enumerate() {
            let own = L::load(&states[vector * L::COUNT..]);
            let mask = is_kept(own, L::load(words));
            if with_paths {
                L::load(&paths[vector * L::COUNT..]).compress(mask, &mut paths[kept % CAPACITY..]);
            }
            kept += own.compress(mask, &mut states[kept % CAPACITY..]);
        }
        self.len = kept;
    }
}

/// Keeps a list's addresses and length in registers while a loop fills it.
pub(super) struct Writer<'a> {
    len: usize,
    list_len: &'a mut usize,
    states: &'a mut [u32; CAPACITY + SLACK],
    paths: Option<&'a mut [u32; CAPACITY + SLACK]>,
}

impl Writer<'_> {
    /// Adds the lanes whose top bit is set in `mask`.
    #[inline(always)]
    pub fn push<L: Lanes>(&mut self, mask: L, states: L, paths: L) {
        let end = self.len % CAPACITY;
        if let Some(own) = &mut self.paths {
            paths.compress(mask, &mut own[end..]);
        }
        self.len += states.compress(mask, &mut self.states[end..]);
    }
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.list_len = self.len;
    }
}
