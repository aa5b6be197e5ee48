//! What a pass of the strict reader is given, and how far it got.

use super::layout::RowLayouts;
use crate::board::{Block, Puzzle};
use crate::system::prefetch::Upcoming;

/// Boards are packed from `text[start..]` until the block is full, a board would begin at `end` or
/// later, or something is not clean. The text past `end` is only looked at.
pub(in crate::input) struct Stretch<'a> {
    pub text: &'a [u8],
    pub start: usize,
    pub end: usize,
    pub only: Option<Puzzle>,
    pub layouts: &'a mut RowLayouts,
    pub block: &'a mut Block,
}

/// Where the strict reader stopped, which is the start of a line, and the lines it passed.
pub(in crate::input) struct Position {
    pub at: usize,
    pub lines: u64,
}

impl Position {
    /// Lets the engine fetch the text that the next block will come from.
    #[inline(always)]
    pub(super) fn announce_upcoming(&self, text: &[u8], start: usize, block: &mut Block) {
        block.upcoming = Upcoming::new(&text[self.at..], (self.at - start) / block.len().max(1));
    }

    /// Says whether there were any.
    #[inline(always)]
    pub(super) fn skip_blank_lines(&mut self, text: &[u8]) -> bool {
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
