//! Reads a chunk of a board file with both readers, handing over between boards.

use super::bytes::ChunkEnd;
use super::collector::{Collector, ReadReport, Sink};
use super::fault::Fault;
use super::forgiving::{Forgiving, Line, LineKind, NumberedLine};
use super::line_end::{MAX_LINE, first_line, next_line};
use super::options::ReadRules;
use super::strict::{CleanBoards, JoinedLines, RowLayouts, Stretch};
use crate::board::Block;

pub(crate) struct Reader {
    pub(super) rules: ReadRules,
    pub(super) layouts: RowLayouts,
    forgiving: Forgiving,
    line: Line,
    lines: u64,
    block: Block,
}

/// The forms that the strict reader takes.
#[derive(Clone, Copy)]
enum Form {
    Clean,
    Joined,
}

impl Reader {
    pub fn new(rules: ReadRules) -> Reader {
        Reader {
            rules,
            layouts: RowLayouts::new(),
            forgiving: Forgiving::default(),
            line: Line::default(),
            lines: 0,
            block: Block::new(),
        }
    }

    /// Reads `text[..end]`, which is whole lines unless the input ends there. What follows `end`
    /// is only looked at.
    pub fn read(
        &mut self,
        text: &[u8],
        end: usize,
        ending: ChunkEnd,
        sink: &mut dyn Sink,
    ) -> ReadReport {
        let Reader { rules, layouts, forgiving, line, lines, block } = self;
        let mut collector = Collector::new(*rules, block, sink);
        // The strict reader gets one try at a line.
        let mut at = 0;
        let mut declined = false;
        while at < end && !collector.is_over() {
            let form = if !declined && layouts.is_header_at(text, at) {
                Form::Clean
            } else {
                let (raw, len) = next_line(&text[at..end]);
                line.load(&raw[..raw.len().min(MAX_LINE)]);
                let is_joined = line.kind == LineKind::Rows && line.has_slash();
                if declined || !is_joined || forgiving.continues(line) {
                    at += len;
                    *lines += 1;
                    declined = false;
                    forgiving.feed(NumberedLine { number: *lines, raw, line }, &mut collector);
                    continue;
                }
                Form::Joined
            };
            forgiving.close(&mut collector);
            declined = false;
            while !declined && at < end && !collector.is_over() {
                let only = rules.only;
                let block = &mut *collector.block;
                let stretch = Stretch { text, start: at, end, only, layouts, block };
                let reached = match form {
                    Form::Clean => rules.simd.run(CleanBoards(stretch)),
                    Form::Joined => rules.simd.run(JoinedLines(stretch)),
                };
                at = reached.at;
                *lines += reached.lines;
                declined = !collector.flush_if_full();
            }
        }

        if !collector.is_over() && !forgiving.is_idle() {
            let next = first_line(&text[end..text.len().min(end + Fault::EXCERPT)]);
            let closes = next.is_some_and(|(raw, _)| {
                line.load(raw);
                !forgiving.continues(line)
            });
            match ending {
                _ if closes => forgiving.close(&mut collector),
                ChunkEnd::Last => forgiving.close(&mut collector),
                ChunkEnd::Paused => forgiving.answer_early(&mut collector),
                ChunkEnd::Cut | ChunkEnd::Slow => {}
            }
        }
        let mut report = collector.finish();
        if forgiving.is_idle() || report.fatal.is_some() {
            report.lines = Some(std::mem::take(lines));
            forgiving.reset();
        }
        report
    }
}
