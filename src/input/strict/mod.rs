//! The strict reader: the clean form, every byte checked, 64 bytes at a time.
//!
//! It never reports anything. Where it has a doubt it stops, and the forgiving reader decides.

mod compare;
mod layout;
mod pattern;
mod scan;

pub(super) use layout::RowLayouts;

use crate::board::{Block, Puzzle};
use crate::prefetch::Upcoming;
use crate::simd::{Kernel, Vector};
use compare::{ByVectors, ByWords, Compare};

/// Packs boards from `text[start..]` until the block is full, a board would begin at `end` or
/// later, or something is not clean. The text past `end` is only looked at.
pub(super) struct Strict<'a> {
    pub text: &'a [u8],
    pub start: usize,
    pub end: usize,
    pub only: Option<Puzzle>,
    pub layouts: &'a mut RowLayouts,
    pub block: &'a mut Block,
}

/// Where the strict reader stopped, which is the start of a line, and the lines it passed.
pub(super) struct Progress {
    pub at: usize,
    pub lines: u64,
}

impl Kernel for Strict<'_> {
    type Output = Progress;

    #[inline(always)]
    fn vector<V: Vector>(self) -> Progress {
        self.read::<ByVectors<V>>()
    }

    fn portable(self) -> Progress {
        self.read::<ByWords>()
    }
}

impl Strict<'_> {
    #[inline(always)]
    fn read<C: Compare>(self) -> Progress {
        let Strict { text, start, end, only, layouts, block } = self;
        let mut progress = Progress { at: start, lines: 0 };
        let (mut following, mut scratch) = (layouts.at(text, start), [0; _]);
        while let Some(layout) = following.filter(|_| progress.at < end && !block.is_full()) {
            let info = layout.scan::<C>(
                &text[progress.at + usize::from(layout.header_len)..],
                block.vacancy(),
                &mut scratch,
            );
            let Some(info) = info.filter(|info| only.is_none_or(|only| only == info.puzzle)) else {
                break;
            };
            let at = progress.at + usize::from(layout.whole_size);
            let mut next = Progress { at, lines: progress.lines + 1 + u64::from(layout.rows) };
            block.stage(info);

            // One more row would make the board bad, so a header or a blank line must follow.
            let has_gap = next.skip_blank_lines(&text[..end]);
            following = layouts.at(text, next.at);
            if following.is_none() && !has_gap || next.at > end {
                break;
            }
            block.commit();
            progress = next;
        }
        block.upcoming =
            Upcoming::new(&text[progress.at..], (progress.at - start) / block.len().max(1));
        progress
    }
}

impl Progress {
    /// Says whether there were any.
    #[inline(always)]
    fn skip_blank_lines(&mut self, text: &[u8]) -> bool {
        let start = self.at;
        while text.get(self.at).is_some_and(|&byte| byte < b' ') {
            self.at += match text.get(self.at..) {
                Some([b'\n', ..]) => 1,
                Some([b'\r', b'\n', ..]) => 2,
                _ => break,
            };
            self.lines += 1;
        }
        self.at > start
    }
}
