//! The guess at where to cut an input, so that its chunks can be read apart.

use crate::input::forgiving::{Kind, Line};
use crate::input::line_end::{MAX_LINE, first_line, settled};

/// How far past the wanted size a cut is looked for: some boards of the largest size.
pub(super) const CUT_MARGIN: usize = 16 << 10;

/// The start of a line soon after `from`, best one where a board begins. `None` if the text ends
/// before a line does.
pub(super) fn find_cut(text: &[u8], from: usize, line: &mut Line) -> Option<usize> {
    let next_line = |at: usize, reach: usize| {
        let window = &text[at..text.len().min(at + reach)];
        let (raw, len) = first_line(settled(window))?;
        (len < window.len()).then_some((raw, at + len))
    };
    let Some((_, first)) = next_line(from, MAX_LINE + 6) else {
        // The reader refuses a line this long, so it matters not where it is cut.
        return Some(from + MAX_LINE + 2).filter(|&cut| cut + 4 < text.len());
    };
    let (mut at, mut after_row) = (first, false);
    while let Some((raw, next)) = next_line(at, (first + CUT_MARGIN).saturating_sub(at)) {
        line.load(raw);
        match line.kind {
            Kind::Header(_) | Kind::Rows { whole: true } => return Some(at),
            Kind::Blank | Kind::Text(_) if after_row => return Some(at),
            kind => (at, after_row) = (next, matches!(kind, Kind::Row)),
        }
    }
    Some(first)
}
