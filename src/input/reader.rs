//! Reads a chunk with both readers, handing over between them at clean headers.

use super::collector::{Collector, ReadReport, Sink};
use super::fault::{Cause, Fault};
use super::forgiving::{Forgiving, Line, NumberedLine};
use super::line_end::{MAX_LINE, first_line};
use super::options::ReadRules;
use super::source::ChunkEnd;
use super::strict::{RowLayouts, Strict};
use crate::board::Block;

pub(crate) struct Reader {
    rules: ReadRules,
    forgiving: Forgiving,
    line: Line,
    lines: u64,
    layouts: RowLayouts,
    block: Block,
    /// Leaves everything to the forgiving reader, to test the strict one against it.
    pub(super) forgiving_only: bool,
}

impl Reader {
    pub fn new(rules: ReadRules) -> Reader {
        let (forgiving, line, block) = (Forgiving::new(), Line::default(), Block::new());
        Reader {
            rules,
            forgiving,
            line,
            lines: 0,
            layouts: RowLayouts::new(),
            block,
            forgiving_only: false,
        }
    }

    /// Forgets what was left open.
    pub fn reset(&mut self) {
        self.forgiving.reset();
        self.lines = 0;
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
        let Reader { rules, forgiving, line, lines, layouts, block, forgiving_only } = self;
        let mut collector = Collector { rules: *rules, block, sink, report: ReadReport::default() };
        let mut at = 0;
        while at < end && !collector.is_over() {
            if !*forgiving_only && layouts.is_header_at(text, at) {
                forgiving.close(&mut collector);
                if collector.is_over() {
                    break;
                }
                let progress = rules.simd.run(Strict {
                    text,
                    start: at,
                    end,
                    only: rules.only,
                    layouts,
                    block: collector.block,
                });
                *lines += progress.lines;
                let was_full = collector.flush_if_full();
                at = progress.at;
                if was_full || at == end {
                    continue;
                }
            }
            let window = &text[at..end.min(at + MAX_LINE + 2)];
            let (raw, len) = first_line(window).unwrap_or((window, window.len()));
            (at, *lines) = (at + len, *lines + 1);
            line.load(&raw[..raw.len().min(MAX_LINE)]);
            match unreadable(raw, forgiving.takes_as_row(line)) {
                None => forgiving.feed(NumberedLine { number: *lines, raw, line }, &mut collector),
                Some((column, cause)) => {
                    if !forgiving.continues(line) {
                        forgiving.close(&mut collector);
                    }
                    let excerpt = raw[..raw.len().min(Fault::EXCERPT)].to_vec();
                    collector.report.fatal.get_or_insert(Fault {
                        line: *lines,
                        column,
                        cause,
                        excerpt,
                    });
                }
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
        collector.flush();
        let mut report = collector.report;
        if forgiving.is_idle() || report.fatal.is_some() {
            report.lines = Some(*lines);
            self.reset();
        }
        report
    }
}

/// What shows that the input is not text at all. A stray NUL in a row spoils only that board.
fn unreadable(raw: &[u8], is_row: bool) -> Option<(u32, Cause)> {
    let nul = memchr::memchr(0, &raw[..raw.len().min(MAX_LINE)]).filter(|_| !is_row);
    let binary =
        nul.map(|at| (crate::text::shown_characters(&raw[..at]).count() as u32 + 1, Cause::Binary));
    binary.or((raw.len() > MAX_LINE).then_some((1, Cause::LongLine)))
}
