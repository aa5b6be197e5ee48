//! Reads a chunk of a board file with both readers, which hand over between boards.

use super::bytes::ChunkEnd;
use super::collector::{Collector, ReadReport, Sink};
use super::fault::Fault;
use super::forgiving::Forgiving;
use super::forgiving::line::{Line, LineKind, NumberedLine};
use super::line_end::{MAX_LINE, first_line, next_line};
use super::options::ReadRules;
use super::strict::{RowLayouts, Stretch};
use crate::board::Block;
use crate::system::with_back_end;

pub(crate) struct Reader {
    pub(super) rules: ReadRules,
    layouts: RowLayouts,
    forgiving: Forgiving,
    line: Line,
    /// How many lines were read since the forgiving reader last had no board open at a cut.
    lines: u64,
    block: Block,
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
        let mut at = 0;
        // The strict reader gets one try at a line.
        let mut is_declined = false;
        while at < end && !collector.is_over() {
            let is_joined = is_declined || !layouts.is_header_at(text, at);
            if is_joined {
                let (raw, len) = next_line(&text[at..end]);
                line.load(&raw[..raw.len().min(MAX_LINE)]);
                let may_be_joined = line.kind == LineKind::Rows && line.has_slash();
                if is_declined || !may_be_joined || forgiving.open.continues(line) {
                    at += len;
                    *lines += 1;
                    is_declined = false;
                    forgiving.feed(NumberedLine { number: *lines, raw, line }, &mut collector);
                    continue;
                }
            }
            forgiving.close(&mut collector);
            while !is_declined && at < end && !collector.is_over() {
                let block = &mut *collector.block;
                let stretch =
                    Stretch { text, start: at, end, is_joined, only: rules.only, layouts, block };
                let (reached, lines_passed) =
                    with_back_end!(rules.simd, |back_end| stretch.read(back_end));
                at = reached;
                *lines += lines_passed;
                is_declined = !collector.flush_if_full();
            }
        }

        let next = first_line(&text[end..text.len().min(end + Fault::EXCERPT)]);
        let closes = next.is_some_and(|(raw, _)| !forgiving.open.continues(&Line::of(raw)));
        if closes || ending == ChunkEnd::Last {
            forgiving.close(&mut collector);
        } else if ending == ChunkEnd::Paused {
            forgiving.answer_early(&mut collector);
        }
        if collector.is_over() {
            forgiving.close(&mut collector);
        }
        let lines = forgiving.is_idle().then(|| std::mem::take(lines));
        ReadReport { lines, ..collector.finish() }
    }
}
