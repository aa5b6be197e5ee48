//! Finds the boards in any text: plain, behind a comment's marks, or in string literals.
//!
//! ```text
//! solve(["o.#",    // a remark       `segments` cuts lines into what could be rows,    o.#
//!        ".o."])                     `group` gathers those that belong together,       .o.
//! ```
//!
//! The forgiving reader then takes each group as if it were a file. A fault there is only a note.
//! `leftovers` has the last word, by the cells that no group took.

mod group;
mod leftovers;
mod marks;
mod segments;
mod words;

use super::collector::{Collector, ReadReport, Sink};
use super::fault::{Cause, Fault};
use super::forgiving::{Forgiving, Line, NumberedLine};
use super::line_end::next_line;
use super::options::ReadRules;
use crate::board::{Block, Board};
use group::{Group, Member, Placement};
use leftovers::{Find, Leftovers};
use marks::Context;
use segments::{Link, Segment, Splitter};
use words::boards_among_words;

/// One reads a whole input, since a cut could fall anywhere in a board.
pub(super) struct Extractor {
    rules: ReadRules,
    block: Block,
    splitter: Splitter,
    lines: u64,
    gatherer: Gatherer,
}

struct Gatherer {
    group: Group,
    forgiving: Forgiving,
    line: Line,
    /// For the boards of one group.
    block: Block,
    leftovers: Leftovers,
}

impl Extractor {
    pub fn new(rules: ReadRules) -> Extractor {
        let gatherer = Gatherer {
            group: Group::default(),
            forgiving: Forgiving::new(),
            line: Line::default(),
            block: Block::new(),
            leftovers: Leftovers::default(),
        };
        Extractor { rules, block: Block::new(), splitter: Splitter::default(), lines: 0, gatherer }
    }

    /// The text is whole lines, unless it is the last.
    pub fn read(&mut self, mut text: &[u8], is_last: bool, sink: &mut dyn Sink) -> ReadReport {
        let Extractor { rules, block, splitter, lines, gatherer } = self;
        let mut collector = Collector::new(*rules, block, sink);
        let mut has_text = false;
        let mut fatal = None;
        while !text.is_empty() && fatal.is_none() {
            let (raw, len) = next_line(text);
            text = &text[len..];
            *lines += 1;
            has_text |= !raw.trim_ascii().is_empty();
            if let Some(cause) = Cause::unreadable(raw) {
                fatal = Some(Fault::on_line(*lines, 1, cause, b""));
                break;
            }
            splitter.split(*lines, raw);
            splitter.take_finished().for_each(|segment| gatherer.take(segment, &mut collector));
            let after_hash = splitter.context.after_hash;
            splitter.context = Context { after_hash, ..gatherer.group.context() };
        }
        let is_over = is_last || fatal.is_some();
        if is_over {
            splitter.segments.drain(..).for_each(|segment| gatherer.take(segment, &mut collector));
            gatherer.end_group(&mut collector);
            gatherer.leftovers.finish(&mut collector);
            *splitter = Splitter::default();
        }
        let lines = is_over.then(|| std::mem::take(lines));
        ReadReport { lines, fatal, searched_text: has_text, ..collector.finish() }
    }
}

impl Gatherer {
    fn take(&mut self, segment: Segment, collector: &mut Collector<'_>) {
        self.line.load(&segment.text);
        let boards = boards_among_words(&self.line);
        if boards.is_empty() {
            return self.add(segment, collector);
        }
        for text in boards {
            self.line.load(&text);
            self.add(Segment { text, link: Link::Apart, mark: None, ..segment }, collector);
        }
    }

    /// `self.line` holds the segment's text.
    fn add(&mut self, segment: Segment, collector: &mut Collector<'_>) {
        let member = Member::new(segment, &self.line, self.group.context());
        if self.line.ascii.text().is_empty() {
            self.end_group(collector);
            self.group.push(member);
            return self.end_group(collector);
        }
        match self.group.fit(&member) {
            Placement::Joins => {}
            Placement::Apart => self.end_group(collector),
            Placement::TakesLast => {
                let last = self.group.members.pop();
                self.end_group(collector);
                last.into_iter().for_each(|last| self.group.push(last));
            }
        }
        self.group.push(member);
    }

    fn end_group(&mut self, collector: &mut Collector<'_>) {
        let mut group = std::mem::take(&mut self.group);
        let mut boards = Vec::new();
        let mut faults = Vec::new();
        if group.may_be_board() {
            faults = self.read(&mut group, collector.rules, &mut boards);
            faults.retain(|_| group.looks_like_board());
        }
        let is_noted = !faults.is_empty();
        for fault in faults {
            let Segment { line, indent, .. } = group.members[fault.line as usize].segment;
            collector.warn(Fault { line, indent, ..fault });
        }
        if boards.is_empty() {
            self.leftovers.add_other(group, is_noted, collector);
        } else {
            self.leftovers.add_find(Find { boards, group }, collector);
        }
    }

    /// Gives the first faults, each with its member's number in place of its line.
    fn read(&mut self, group: &mut Group, rules: ReadRules, boards: &mut Vec<Board>) -> Vec<Fault> {
        // With no other row beside them, the literals of a flat list are a row each.
        if let [
            Member {
                segment: segment @ Segment { is_letters: true, is_nested: false, .. }, ..
            },
        ] = &mut group.members[..]
        {
            segment.text = segment.text.iter().flat_map(|&cell| [cell, b'/']).collect();
        }
        let Gatherer { forgiving, line, block, .. } = self;
        let mut collector = Collector::new(ReadRules { keep_going: true, ..rules }, block, boards);
        let header = group.implied_header();
        let texts = (0..).zip(group.members.iter().map(|member| &member.segment.text[..]));
        for (number, raw) in header.iter().map(|header| (0, header.as_bytes())).chain(texts) {
            line.load(raw);
            forgiving.feed(NumberedLine { number, raw, line }, &mut collector);
        }
        forgiving.close(&mut collector);
        collector.finish().faults
    }
}
