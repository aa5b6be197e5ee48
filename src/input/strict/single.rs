//! Packs a string that is one board and nothing else, such as a table's cell.

use super::layout::RowLayouts;
use super::pattern::RowEnd;
use super::scan::{MismatchWords, Words};
use super::text_kernel::{Compare, TextKernel};
use crate::board::{Block, BoardInfo, MAX_SIDE};

/// The longest clean board has this many bytes, with its header.
const MAX_LEN: usize = 8 + 64 * Block::MAX_WORDS;

/// The memory that [`SingleBoard`] works in.
pub struct SingleScratch {
    /// A copy of the string, with room for whole vectors after it.
    text: [u8; MAX_LEN + 128],
    mismatches: MismatchWords,
}

impl SingleScratch {
    pub fn new() -> Box<SingleScratch> {
        Box::new(SingleScratch { text: [0; _], mismatches: [0; _] })
    }
}

/// Packs the clean form, with or without its header, or rows joined by `/`.
pub(crate) struct SingleBoard<'a> {
    pub text: &'a [u8],
    /// The text with any bytes that follow it in memory. If there are enough, it is not copied.
    pub padded: &'a [u8],
    pub layouts: &'a mut RowLayouts,
    pub scratch: &'a mut SingleScratch,
    pub words: &'a mut Words,
}

impl TextKernel for SingleBoard<'_> {
    type Output = Option<BoardInfo>;

    #[inline(always)]
    fn read<C: Compare>(self) -> Option<BoardInfo> {
        let SingleBoard { text, padded, layouts, scratch, words } = self;
        if let Some(cols) = C::find(padded, [b'/'], MAX_SIDE).filter(|&cols| cols < text.len())
            && let Some(layout) = layouts.headerless(cols, RowEnd::Slash, text.len() + 1)
            && let Some(info) = layout.scan::<C>(padded, words, &mut scratch.mismatches)
        {
            layout.end_last_row(words);
            return Some(info);
        }

        let text = text.trim_ascii_end();
        let copy = &mut scratch.text;
        let len = Some(text.len()).filter(|len| (1..=MAX_LEN).contains(len))?;
        copy[..len].copy_from_slice(text);
        copy[len] = b'\n';

        let first_end = C::find(copy, [b'/', b'\n', b'\r'], MAX_SIDE)?;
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
        let info = layout.scan::<C>(rows, words, &mut scratch.mismatches)?;
        layout.end_last_row(words);
        Some(info)
    }
}
