//! Finds the boards in any text: plain, behind a comment's marks, or in string literals.
//!
//! ```text
//! solve(["o.#",    // a remark       `fragments` blanks out all that is not cells,      o.#
//!        ".o."])                     and `group` gathers the rows of each board.        .o.
//! ```
//!
//! The forgiving reader then takes each group as if it were a file. A fault there is only a note.
//!
//! ```text
//! tray: ####      Any part of a coins board that holds both coins is valid too. So each group is
//!       #oo#      held back until the next is known. These two rows get a note in place of an
//!       #.##      answer, since the row behind `tray:` touches them.
//! ```

mod fragments;
mod gap;
mod group;

use std::mem::{replace, take};

use super::collector::Collector;
use super::fault::Fault;
use super::line_end::next_line;
use fragments::{Fragment, FragmentKind, Scanner};
use gap::Link;
use group::Group;

/// One extractor reads a whole input, since a cut could fall anywhere in a board.
#[derive(Default)]
pub struct Extractor {
    scanner: Scanner,
    group: Group,
    /// The group before, while the present one may still turn out to touch it.
    held: Group,
}

impl Extractor {
    /// The text must be whole lines, unless it is the last of its input.
    pub fn read(&mut self, mut text: &[u8], is_last: bool, collector: &mut Collector) {
        collector.report.searched_text = !text.trim_ascii().is_empty();
        while !text.is_empty() {
            let (raw, len) = next_line(text);
            text = &text[len..];
            collector.report.fatal = Fault::unreadable(self.scanner.lines + 1, raw);
            if collector.is_over() {
                break;
            }
            for fragment in self.scanner.scan(raw) {
                self.add(fragment, collector);
            }
        }
        if is_last || collector.is_over() {
            self.end_group(collector);
            take(&mut self.held).read(collector);
            collector.report.lines = Some(take(&mut self.scanner).lines);
        }
    }

    fn add(&mut self, next: Fragment, collector: &mut Collector) {
        if self.group.takes_letter(&next) {
            return;
        }
        if !self.group.takes(&next) {
            // In `"oo", "o.\n.o"`, the second row proves to belong to the third, not the first.
            let link = next.gap.link();
            let is_tighter = link <= Link::Comma && Some(link) < self.group.link();
            let last = self.group.rows.pop_if(|_| is_tighter && next.kind == FragmentKind::Row);
            self.end_group(collector);
            self.group.rows.extend(last);
        }
        match next.kind {
            FragmentKind::Header(_) => self.group.header = Some(next),
            _ => self.group.rows.push(next),
        }
    }

    fn end_group(&mut self, collector: &mut Collector) {
        let mut next = take(&mut self.group);
        if self.held.touches(&next) {
            let is_no_board = |group: &Group| group.count(b"RBOrbo0") < 2;
            next.is_touched = is_no_board(&self.held);
            self.held.is_touched |= is_no_board(&next);
        }
        replace(&mut self.held, next).read(collector);
    }
}
