//! Fetching text into the cache before it is read.

#![allow(unsafe_code)]

/// Text that the reader will come to next. A kernel fetches it bit by bit as it works, so
/// that memory is busy while the processor is, and not only while the reader waits for it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Upcoming {
    /// The address is only a hint: nothing is read through it, so it may outlive the text. It is 0 where
    /// the boards did not come from text.
    address: usize,
}

impl Upcoming {
    pub fn new(text: &[u8]) -> Upcoming {
        Upcoming { address: text.as_ptr().addr() }
    }

    /// Asks for the next cache lines.
    #[inline(always)]
    pub fn fetch_lines(&mut self, lines: usize) {
        // A fetch from a page that is not mapped walks the page tables, every time.
        if self.address != 0 {
            (0..lines).for_each(|line| fetch(self.address.wrapping_add(64 * line)));
            self.address = self.address.wrapping_add(64 * lines);
        }
    }
}

/// Asks for the cache line a page past the start of `text`.
#[inline(always)]
pub(crate) fn fetch_ahead(text: &[u8]) {
    fetch(text.as_ptr().addr().wrapping_add(4096));
}

#[inline(always)]
fn fetch(_address: usize) {
    // SAFETY: a prefetch never faults, and every x86-64 processor has the instruction.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(_address));
    }
}
