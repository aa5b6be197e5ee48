//! The forgiving reader: a line at a time, in any accepted form. It alone finds faults.
//!
//! `ascii` and `line` say what one line is. `machine` puts lines together into the `partial` board,
//! by the table in `states`. `pictures` holds back the lines whose meaning only later ones settle.
//!
//! Each line either *continues* what is open, or closes it and begins something as if it were
//! the first line of a file. That is what lets chunks be read apart: a cut is good if the line
//! after it does not continue what the chunk before left open.

mod ascii;
mod header;
mod line;
mod machine;
mod partial;
mod pictures;
mod states;
mod text_line;

pub(super) use ascii::{is_cell, is_piece, is_quote, is_separator, is_wall_or_floor};
pub(super) use header::{Header, Tail};
pub(super) use line::{Kind, Line, NumberedLine};
pub(super) use text_line::{Hides, TextLine, is_word, rows_among_text};

use super::collector::Collector;
use super::fault::{Cause, Fault};
use super::line_end::MAX_LINE;
use crate::system::text::shown_characters;
use machine::Machine;
use pictures::{Fit, Pictures, may_be_pictures};

pub(super) struct Forgiving {
    machine: Machine,
    pictures: Pictures,
}

impl Forgiving {
    pub fn new() -> Forgiving {
        Forgiving { machine: Machine::new(), pictures: Pictures::default() }
    }

    pub fn is_idle(&self) -> bool {
        self.machine.is_idle() && self.pictures.held.is_empty()
    }

    /// Forgets what was left open.
    pub fn reset(&mut self) {
        self.machine.reset();
        self.pictures.held.clear();
    }

    /// While lines are held back, all but a header may.
    pub fn continues(&self, line: &Line) -> bool {
        match self.pictures.held.is_empty() {
            true => self.machine.continues(line),
            false => !matches!(line.kind, Kind::Header(_)),
        }
    }

    pub fn feed(&mut self, next: NumberedLine<'_>, collector: &mut Collector<'_>) {
        let is_text = next.raw.len() <= MAX_LINE && memchr::memchr(0, next.raw).is_none();
        while !self.pictures.held.is_empty() {
            let fit = if is_text { self.pictures.extend(next.line) } else { Fit::No };
            match fit {
                Fit::No => self.release_first(collector),
                Fit::Perhaps => return self.hold(next),
                Fit::Closes => return self.refuse_pictures(collector),
            }
        }
        if collector.is_over() {
            return;
        }
        if !is_text {
            self.feed_unreadable(next, collector);
        } else if may_be_pictures(next.line) && self.pictures.begin(next.line) {
            self.hold(next);
        } else {
            self.machine.feed(next, collector);
        }
    }

    /// Ends whatever is open.
    pub fn close(&mut self, collector: &mut Collector<'_>) {
        self.release_all(collector);
        if !collector.is_over() {
            self.machine.close(collector);
        }
    }

    /// Gives up waiting for the line after a board that has all its rows.
    pub fn answer_early(&mut self, collector: &mut Collector<'_>) {
        let ends_in_a_board = self.pictures.held.back().is_some_and(|(_, raw)| {
            matches!(Line::of(raw).kind, Kind::Rows { whole: true }) && !self.pictures.has_marble()
        });
        if ends_in_a_board {
            self.release_all(collector);
        }
        if !collector.is_over() {
            self.machine.answer_early(collector);
        }
    }

    fn hold(&mut self, next: NumberedLine<'_>) {
        self.pictures.held.push_back((next.number, next.raw.to_vec()));
    }

    fn release_all(&mut self, collector: &mut Collector<'_>) {
        while !self.pictures.held.is_empty() {
            self.release_first(collector);
        }
    }

    /// The first held line tops no pictures, but a later one still may.
    fn release_first(&mut self, collector: &mut Collector<'_>) {
        let mut line = Line::default();
        for (at, (number, raw)) in std::mem::take(&mut self.pictures.held).iter().enumerate() {
            line.load(raw);
            let next = NumberedLine { number: *number, raw, line: &line };
            match at {
                _ if collector.is_over() => break,
                0 => self.machine.feed(next, collector),
                _ => self.feed(next, collector),
            }
        }
    }

    fn refuse_pictures(&mut self, collector: &mut Collector<'_>) {
        if let Some((number, raw)) = std::mem::take(&mut self.pictures.held).front() {
            let top = NumberedLine { number: *number, raw, line: &Line::of(raw) };
            self.machine.fail_on_pictures(top, collector);
        }
    }

    /// A line too long or with a NUL ends the reading, but a stray NUL in a row spoils only that
    /// board.
    fn feed_unreadable(&mut self, next: NumberedLine<'_>, collector: &mut Collector<'_>) {
        let raw = next.raw[..next.raw.len().min(MAX_LINE)].to_vec();
        let nul = memchr::memchr(0, &raw).filter(|_| !self.machine.takes_as_row(next.line));
        let (column, cause) = match nul {
            Some(at) => (shown_characters(&raw[..at]).count() as u32 + 1, Cause::Binary),
            None if next.raw.len() > MAX_LINE => (1, Cause::LongLine),
            None => return self.machine.feed(next, collector),
        };
        if !self.machine.continues(next.line) {
            self.machine.close(collector);
        }
        collector.report.fatal.get_or_insert(Fault::on_line(next.number, column, cause, &raw));
    }
}
