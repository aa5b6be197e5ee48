//! Boards in the clean form, one after another.

use super::compare::{Compare, TextKernel};
use super::stretch::{Progress, Stretch};

/// Packs a stretch of the clean form.
pub(in crate::input) struct CleanBoards<'a>(pub Stretch<'a>);

impl TextKernel for CleanBoards<'_> {
    type Output = Progress;

    #[inline(always)]
    fn read<C: Compare>(self) -> Progress {
        let Stretch { text, start, end, only, layouts, block } = self.0;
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
            progress = next;
        }
        progress.announce_upcoming(text, start, block);
        progress
    }
}
