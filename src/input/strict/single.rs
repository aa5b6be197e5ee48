//! Packs a string that is one board and nothing else, such as a table's cell.

use super::find::find;
use super::layout::RowLayouts;
use super::pattern::RowEnd;
use super::scan::{MismatchWords, Words};
use crate::board::{Block, BoardInfo, MAX_SIDE};
use crate::system::simd::BackEnd;

/// The longest clean board has this many bytes, with its header.
const MAX_LEN: usize = 8 + 64 * Block::MAX_WORDS;

/// Packs the clean form, with or without its header, or rows joined by `/`.
pub(crate) struct SingleBoard {
    layouts: RowLayouts,
    /// A copy of the string, with room for whole vectors after it.
    copy: [u8; MAX_LEN + 128],
    mismatches: MismatchWords,
}

impl SingleBoard {
    pub fn new() -> Box<SingleBoard> {
        Box::new(SingleBoard { layouts: RowLayouts::new(), copy: [0; _], mismatches: [0; _] })
    }

    /// `padded` is the text with any bytes that follow it in memory. If there are enough, the text
    /// is not copied.
    #[inline(always)]
    pub fn pack<B: BackEnd>(
        &mut self,
        _: B,
        text: &[u8],
        padded: &[u8],
        words: &mut Words,
    ) -> Option<BoardInfo> {
        let SingleBoard { layouts, copy, mismatches } = self;
        if let Some(cols) = find::<B>(padded, b"/", MAX_SIDE).filter(|&cols| cols < text.len())
            && let Some(layout) = layouts.headerless(cols, RowEnd::Slash, text.len() + 1)
            && let Some(info) = layout.scan::<B>(padded, words, mismatches)
        {
            layout.end_last_row(words);
            return Some(info);
        }

        let text = text.trim_ascii_end();

        let len = Some(text.len()).filter(|len| (1..=MAX_LEN).contains(len))?;
        copy[..len].copy_from_slice(text);
        copy[len] = b'\n';

        let first_end = find::<B>(copy, b"/\n\r", MAX_SIDE)?;
        let row_end = match copy[first_end] {
            b'/' => RowEnd::Slash,
            b'\n' => RowEnd::Lf,
            _ => {
                copy[len..len + 2].copy_from_slice(b"\r\n");
                RowEnd::CrLf
            }
        };
        let size = len + row_end.bytes().len();
        let layout = match text[0] {
            b'1'..=b'9' => layouts.at(copy, 0).filter(|it| usize::from(it.whole_size) == size)?,
            _ => layouts.headerless(first_end, row_end, size)?,
        };
        let rows = &copy[usize::from(layout.header_len)..];
        let info = layout.scan::<B>(rows, words, mismatches)?;
        layout.end_last_row(words);
        Some(info)
    }
}
