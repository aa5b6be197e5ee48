//! Packs a stretch of tidy boards: the clean form, or lines of rows joined by `/`.

use super::find::find;
use super::layout::{RowLayout, RowLayouts};
use super::pattern::RowEnd;
use crate::board::{Block, MAX_SIDE, Puzzle};
use crate::input::forgiving::ascii::is_cell;
use crate::system::prefetch::Upcoming;
use crate::system::simd::BackEnd;

/// Boards are packed from `text[start..]` until the block is full, a board would begin at `end` or
/// later, or something is not tidy. The text past `end` is only looked at.
pub struct Stretch<'a> {
    pub text: &'a [u8],
    pub start: usize,
    pub end: usize,
    /// The boards are a line each, and have no headers.
    pub is_joined: bool,
    pub only: Option<Puzzle>,
    pub layouts: &'a mut RowLayouts,
    pub block: &'a mut Block,
}

impl Stretch<'_> {
    /// Gives the offset of the line at which it stopped, and how many lines it passed.
    #[inline(always)]
    pub fn read<B: BackEnd>(self, _: B) -> (usize, u64) {
        if self.is_joined { self.pack::<B, true>() } else { self.pack::<B, false>() }
    }

    #[inline(always)]
    fn pack<B: BackEnd, const IS_JOINED: bool>(self) -> (usize, u64) {
        let Stretch { text, start, end, only, layouts, block, .. } = self;
        let mut reached = start;
        let mut lines = 0;
        let mut following = layout_at::<B, IS_JOINED>(layouts, text, start);
        let mut scratch = [0; _];
        while let Some(layout) = following.filter(|_| reached < end && !block.is_full()) {
            let rows = &text[reached + usize::from(layout.header_len)..];
            let info = layout.scan::<B>(rows, block.vacancy(), &mut scratch);
            let Some(info) = info.filter(|info| only.is_none_or(|only| only == info.puzzle)) else {
                break;
            };
            let mut next = reached + usize::from(layout.whole_size);
            let mut next_lines = lines + 1;
            if IS_JOINED {
                layout.end_last_row(block.vacancy());
                let Some(len) = newline_len(&text[next - 1..]) else { break };
                next += len - 1;
            } else {
                next_lines += u64::from(layout.rows);
            }
            block.stage(info);

            // One more row would make the board bad, so a blank line or another board must follow.
            if IS_JOINED || !layout.has_header_at(text, next) {
                let board_end = next;
                while let Some(len) = text.get(next..end).and_then(newline_len) {
                    next += len;
                    next_lines += 1;
                }
                following = layout_at::<B, IS_JOINED>(layouts, text, next);
                if following.is_none() && next == board_end {
                    break;
                }
            }
            if next > end {
                break;
            }
            block.commit();
            reached = next;
            lines = next_lines;
        }
        // The engine fetches the text that the next block will come from.
        block.upcoming = Upcoming::new(&text[reached..]);
        (reached, lines)
    }
}

/// Gives the length of the LF or CRLF that the text begins with.
#[inline(always)]
fn newline_len(text: &[u8]) -> Option<usize> {
    match text {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

/// Gives the layout of the board at this offset, as far as its header can tell, or else its line's
/// length and first `/`.
#[inline(always)]
fn layout_at<'a, B: BackEnd, const IS_JOINED: bool>(
    layouts: &'a mut RowLayouts,
    text: &[u8],
    at: usize,
) -> Option<&'a RowLayout> {
    if !IS_JOINED {
        return layouts.at(text, at);
    }
    let line = &text[at..];
    let cols = find::<B>(line, b"/", MAX_SIDE)?;
    let len = find::<B>(line, b"\n\r", MAX_SIDE * (MAX_SIDE + 1))?;
    let joins_cells = (1..len).contains(&cols) && is_cell(line[cols - 1]) & is_cell(line[cols + 1]);
    if joins_cells { layouts.headerless(cols, RowEnd::Slash, len + 1) } else { None }
}
