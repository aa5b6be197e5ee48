//! Reads a chunk with both readers, handing over between them at clean headers.

use super::MAX_LINE;
use super::chunk::ChunkEnd;
use super::fault::{Cause, Fault};
use super::forgiving::{Forgiving, Numbered};
use super::line::{Line, first_line};
use super::strict::{RowLayouts, Strict};
use crate::board::{Block, Puzzle, UnpackedBoard};
use crate::error::Error;
use crate::simd::Simd;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ReadRules {
    pub simd: Simd,
    /// Boards of the other puzzle are bad.
    pub only: Option<Puzzle>,
    pub keep_going: bool,
}

impl Default for ReadRules {
    fn default() -> ReadRules {
        ReadRules { simd: Simd::best(), only: None, keep_going: false }
    }
}

/// Takes the boards, in order.
pub(crate) trait Sink {
    fn boards(&mut self, block: &Block);
    /// Called only when the rules say to keep going.
    fn bad_board(&mut self);
}

/// What a chunk held beside its good boards.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct ReadReport {
    /// Good boards and bad ones that were passed over.
    pub boards: u64,
    pub bad_boards: u64,
    /// The first of the faults that were passed over.
    pub faults: Vec<Fault>,
    /// The fault that ended the reading.
    pub fatal: Option<Fault>,
    pub text_lines: u64,
    pub first_text_line: Option<u64>,
    /// The lines since the reader last had nothing open. `None` if the cut fell within a board:
    /// the same reader must then take the next chunk, and goes on counting.
    pub lines: Option<u64>,
}

impl ReadReport {
    /// How many faults are told in full.
    pub const REPORTED: usize = 20;

    pub fn no_board(input: &str, line: u64) -> Error {
        Error::placed(format!(
            "{input}:{line}:1: there is text, but no board\n  = a board is a line `ROWS COLS`, \
             then rows of `#`, `.` and the pieces"
        ))
    }
}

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
                let was_full = collector.pass_on_if_full();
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
                None => forgiving.feed(Numbered { number: *lines, raw, line }, &mut collector),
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
        collector.pass_on();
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

/// Where the forgiving reader puts what it finds.
pub(super) struct Collector<'a> {
    rules: ReadRules,
    block: &'a mut Block,
    sink: &'a mut dyn Sink,
    report: ReadReport,
}

impl Collector<'_> {
    pub fn only(&self) -> Option<Puzzle> {
        self.rules.only
    }

    pub fn is_over(&self) -> bool {
        self.report.fatal.is_some()
    }

    pub fn board(&mut self, unpacked: &UnpackedBoard) {
        self.block.push_unpacked(unpacked);
        self.pass_on_if_full();
    }

    pub fn bad_board(&mut self, fault: impl FnOnce() -> Fault) {
        self.late_fault(fault);
        if self.rules.keep_going {
            self.pass_on();
            self.sink.bad_board();
            self.report.boards += 1;
        }
    }

    /// A fault in a board that has its place in the output already.
    pub fn late_fault(&mut self, fault: impl FnOnce() -> Fault) {
        if !self.rules.keep_going {
            return self.report.fatal = Some(fault());
        }
        self.report.bad_boards += 1;
        if self.report.faults.len() < ReadReport::REPORTED {
            self.report.faults.push(fault());
        }
    }

    pub fn text(&mut self, line: u64) {
        self.report.text_lines += 1;
        self.report.first_text_line =
            Some(self.report.first_text_line.map_or(line, |first| first.min(line)));
    }

    fn pass_on_if_full(&mut self) -> bool {
        let is_full = self.block.is_full();
        if is_full {
            self.pass_on();
        }
        is_full
    }

    fn pass_on(&mut self) {
        if self.block.len() > 0 {
            self.report.boards += self.block.len() as u64;
            self.sink.boards(self.block);
            self.block.clear();
        }
    }
}
