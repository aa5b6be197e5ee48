//! Finds the boards in any text: plain, behind a comment's marks, or in string literals.
//!
//! ```text
//! solve(["o.#",    // a remark       `fragments` blanks out all that is not cells,      o.#
//!        ".o."])                     and `group` gathers the rows of each board.        .o.
//! ```
//!
//! The forgiving reader then takes each group as if it were a file. A fault there is only a note.

mod fragments;
mod gap;
mod group;

use super::collector::Collector;
use super::fault::Fault;
use super::line_end::next_line;
use fragments::Scanner;
use group::Grouper;

/// One extractor reads a whole input, since a cut could fall anywhere in a board.
#[derive(Default)]
pub(super) struct Extractor {
    scanner: Scanner,
    grouper: Grouper,
}

impl Extractor {
    /// The text must be whole lines, unless it is the last of its input.
    pub fn read(&mut self, mut text: &[u8], is_last: bool, collector: &mut Collector<'_>) {
        let Extractor { scanner, grouper } = self;
        collector.report.searched_text = !text.trim_ascii().is_empty();
        while !text.is_empty() && !collector.is_over() {
            let (raw, len) = next_line(text);
            text = &text[len..];
            collector.report.fatal = Fault::unreadable(scanner.lines + 1, raw);
            if !collector.is_over() {
                scanner.scan(raw).for_each(|fragment| grouper.add(fragment, collector));
            }
        }
        if is_last || collector.is_over() {
            grouper.finish(collector);
            collector.report.lines = Some(std::mem::take(scanner).lines);
        }
    }
}
