//! Guesses where to cut an input, so that its chunks can be read apart.
//!
//! A wrong guess costs only time: the chunk after it is read again, by the reader of the one
//! before.

use crate::input::forgiving::line::{Line, LineKind};
use crate::input::line_end::{MAX_LINE, first_line, settled};

/// A cut is looked for this far past the wanted size, which is a few of the largest boards.
pub const CUT_MARGIN: usize = 16 << 10;

/// Where a cut is best.
#[derive(Clone, Copy)]
pub enum Cuts {
    /// Where a board begins.
    Boards,
    /// Outside quotes, where a table's row begins.
    Rows,
}

impl Cuts {
    /// Finds the start of a line soon after `from`. It gives `None` if the text ends before a line
    /// does.
    pub fn find(self, text: &[u8], from: usize) -> Option<usize> {
        let next_line = |at: usize, reach: usize| {
            let window = &text[at..text.len().min(at + reach)];
            let (raw, len) = first_line(settled(window))?;
            (len < window.len()).then_some((raw, at + len))
        };
        let Some((_, first)) = next_line(from, MAX_LINE + 6) else {
            // A board file may not have a line this long, and a table's row may be cut anywhere.
            return Some(from + MAX_LINE + 2).filter(|&cut| cut + 6 < text.len());
        };
        let mut at = first;
        let mut after_row = false;
        while let Some((raw, next)) = next_line(at, (first + CUT_MARGIN).saturating_sub(at)) {
            match self {
                Cuts::Rows if ends_outside_quotes(raw) => return Some(next),
                Cuts::Rows => {}
                Cuts::Boards => {
                    let line = Line::of(raw);
                    match line.kind {
                        LineKind::Header { .. } => return Some(at),
                        LineKind::Rows if line.is_whole_board() => return Some(at),
                        LineKind::Blank | LineKind::Text if after_row => return Some(at),
                        kind => after_row = kind == LineKind::Row,
                    }
                }
            }
            at = next;
        }
        Some(first)
    }
}

/// Says whether the line's last quote looks as if it closes a field.
fn ends_outside_quotes(line: &[u8]) -> bool {
    let is_border = |byte: &u8| b",;\t|}".contains(byte);
    memchr::memrchr(b'"', line).is_some_and(|at| line.get(at + 1).is_none_or(is_border))
}
