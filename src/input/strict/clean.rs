//! Boards in the clean form, one after another.

use super::stretch::{Position, Stretch};
use super::text_kernel::{Compare, TextKernel};

/// Packs a stretch of the clean form.
pub(in crate::input) struct CleanBoards<'a>(pub Stretch<'a>);

impl TextKernel for CleanBoards<'_> {
    type Output = Position;

    #[inline(always)]
    fn read<C: Compare>(self) -> Position {
        let Stretch { text, start, end, only, layouts, block } = self.0;
        let mut reached = Position { at: start, lines: 0 };
        let mut following = layouts.at(text, start);
        let mut scratch = [0; _];
        while let Some(layout) = following.filter(|_| reached.at < end && !block.is_full()) {
            let info = layout.scan::<C>(
                &text[reached.at + usize::from(layout.header_len)..],
                block.vacancy(),
                &mut scratch,
            );
            let Some(info) = info.filter(|info| only.is_none_or(|only| only == info.puzzle)) else {
                break;
            };
            let at = reached.at + usize::from(layout.whole_size);
            let mut next = Position { at, lines: reached.lines + 1 + u64::from(layout.rows) };
            block.stage(info);

            // One more row would make the board bad, so a header or a blank line must follow.
            if !layout.has_header_at(text, next.at) {
                let has_gap = next.skip_blank_lines(&text[..end]);
                following = layouts.at(text, next.at);
                if following.is_none() && !has_gap {
                    break;
                }
            }
            if next.at > end {
                break;
            }
            block.commit();
            reached = next;
        }
        reached.announce_upcoming(text, start, block);
        reached
    }
}
