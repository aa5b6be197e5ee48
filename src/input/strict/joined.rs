//! Boards of one line each, their rows joined by `/`.

use super::layout::{RowLayout, RowLayouts};
use super::pattern::RowEnd;
use super::stretch::{Position, Stretch};
use super::text_kernel::{Compare, TextKernel};
use crate::board::MAX_SIDE;
use crate::input::forgiving::is_cell;

/// Packs a stretch of such lines.
pub(in crate::input) struct JoinedLines<'a>(pub Stretch<'a>);

impl TextKernel for JoinedLines<'_> {
    type Output = Position;

    #[inline(always)]
    fn read<C: Compare>(self) -> Position {
        let Stretch { text, start, end, only, layouts, block } = self.0;
        let mut reached = Position { at: start, lines: 0 };
        let mut following = layouts.of_line::<C>(&text[start..]);
        let mut scratch = [0; _];
        while let Some(layout) = following.filter(|_| reached.at < end && !block.is_full()) {
            let info = layout.scan::<C>(&text[reached.at..], block.vacancy(), &mut scratch);
            let Some(info) = info.filter(|info| only.is_none_or(|only| only == info.puzzle)) else {
                break;
            };
            layout.end_last_row(block.vacancy());
            let at = reached.at + usize::from(layout.size);
            let at = match text[at - 1..] {
                [b'\n', ..] => at,
                [b'\r', b'\n', ..] => at + 1,
                _ => break,
            };
            let mut next = Position { at, lines: reached.lines + 1 };
            block.stage(info);

            // One more row would make the board bad, so a blank line or another board must follow.
            let has_gap = next.skip_blank_lines(&text[..end]);
            following = layouts.of_line::<C>(&text[next.at..]);
            if following.is_none() && !has_gap || next.at > end {
                break;
            }
            block.commit();
            reached = next;
        }
        reached.announce_upcoming(text, start, block);
        reached
    }
}

impl RowLayouts {
    /// The layout of the line that `text` begins with, if it is rows joined by `/` as far as its
    /// length and its first `/` can tell.
    #[inline(always)]
    fn of_line<C: Compare>(&mut self, text: &[u8]) -> Option<&RowLayout> {
        let cols = C::find(text, [b'/'], MAX_SIDE)?;
        let len = C::find(text, [b'\n', b'\r'], MAX_SIDE * (MAX_SIDE + 1))?;
        let joins_cells =
            (1..len).contains(&cols) && is_cell(text[cols - 1]) & is_cell(text[cols + 1]);
        if joins_cells { self.headerless(cols, RowEnd::Slash, len + 1) } else { None }
    }
}
