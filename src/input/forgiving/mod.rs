//! The forgiving reader: a state machine that takes a line at a time, in any accepted form.
//!
//! Each line either *continues* what is open, or closes it and begins something as if it were
//! the first line of a file. That is what lets chunks be read apart: a cut is good if the line
//! after it does not continue what the chunk before left open.

mod ascii;
mod header;
mod line;
mod partial;
mod text_line;

pub(super) use ascii::is_cell;
pub(super) use line::{Kind, Line};

use super::collector::Collector;
use super::fault::Cause;
use crate::board::MAX_SIDE;
use ascii::is_separator;
use header::{Header, Tail};
use partial::{Draft, Problem};
use text_line::{Hides, Prose};

pub(super) struct Forgiving {
    state: State,
    draft: Draft,
}

#[derive(Clone, Copy)]
enum State {
    Idle,
    /// Text that rows on the next line would show to be a bad row.
    Suspect {
        prose: Prose,
        column: u32,
    },
    /// A header, and no row yet.
    Announced(Header),
    /// Some rows, and more must or may come.
    Open,
    /// All the rows. The board is good unless one more touches it.
    Complete,
    /// The same, and its answer is already out.
    Answered,
    /// The rest of a bad board.
    Skipping(Skip),
}

#[derive(Clone, Copy)]
struct Skip {
    cols: usize,
    rows_owed: usize,
    seen_rows: bool,
    /// The rows are behind marks, so lines that only perhaps hide one belong here too.
    marked: bool,
    /// The last line was such a line, so a plain row is a new board.
    fading: bool,
}

/// A line with its source.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'a> {
    pub number: u64,
    pub raw: &'a [u8],
    pub line: &'a Line,
}

impl Forgiving {
    pub fn new() -> Forgiving {
        Forgiving { state: State::Idle, draft: Draft::new() }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    pub fn reset(&mut self) {
        self.state = State::Idle;
    }

    /// Whether the line would be taken as a row of a board, good or bad.
    pub fn takes_as_row(&self, line: &Line) -> bool {
        !matches!(self.state, State::Suspect { .. }) && self.continues(line)
    }

    pub fn feed(&mut self, next: Numbered<'_>, collector: &mut Collector<'_>) {
        if self.continues(next.line) {
            return self.extend(next, collector);
        }
        self.close(collector);
        if !collector.is_over() {
            self.begin(next, collector);
        }
    }

    fn kind(&self, line: &Line) -> Kind {
        let awaits_rows = match self.state {
            State::Announced(_) | State::Open => true,
            State::Skipping(skip) => skip.rows_owed > 0,
            _ => false,
        };
        if line.zeros && awaits_rows && line.width() == self.draft.cols() {
            Kind::Row
        } else {
            line.kind
        }
    }

    pub fn continues(&self, line: &Line) -> bool {
        let cols = self.draft.cols();
        let looks_like_row = |text: Prose| matches!(text.hides, Hides::DamagedRow | Hides::Row);
        match (self.state, self.kind(line)) {
            (State::Idle, _) | (_, Kind::Header(_)) => false,
            (State::Suspect { prose, .. }, Kind::Row) => {
                prose.is_row_of(line.width())
                    || prose.commented_width == Some(line.width()) && line.glyphs.text()[0] == b'#'
            }
            (State::Suspect { .. }, _) => false,

            (State::Announced(header), Kind::Text(text)) => {
                header.tail == Tail::Firm
                    || text.is_fence
                    || text.is_row_of(cols)
                    || looks_like_row(text)
            }
            (State::Announced(_), _) => true,
            (State::Skipping(skip), _) if !skip.seen_rows => true,
            (State::Open, Kind::Blank) => line.is_empty_row && self.draft.rows_owed() > 0,
            (_, Kind::Blank) => false,

            (State::Skipping(skip), Kind::Row) => !skip.fading,
            (_, Kind::Row) => true,
            (State::Open, Kind::Rows { whole }) => !whole || line.glyphs.text().len() == cols,
            (State::Skipping(skip), Kind::Rows { whole }) => !whole && !skip.fading,
            (_, Kind::Rows { .. }) => false,

            (State::Open, Kind::Text(text)) => {
                let fills_in = self.draft.rows_owed() > 0 && text.width == cols && !text.is_fence;
                fills_in || text.is_row_of(cols) || looks_like_row(text)
            }
            (State::Skipping(skip), Kind::Text(text)) => {
                let fills_in = skip.rows_owed > 0 && text.width == skip.cols && !text.is_fence;
                let hidden = looks_like_row(text) || skip.marked && text.hides == Hides::Perhaps;
                fills_in || hidden || text.is_row_of(skip.cols)
            }
            (State::Complete | State::Answered, Kind::Text(text)) => {
                text.hides == Hides::DamagedRow
            }
        }
    }

    /// Ends whatever is open.
    pub fn close(&mut self, collector: &mut Collector<'_>) {
        match std::mem::replace(&mut self.state, State::Idle) {
            State::Idle | State::Answered | State::Skipping(_) => {}
            State::Suspect { .. } | State::Announced(Header { tail: Tail::Remark, .. }) => {
                collector.text(self.draft.first_line_number());
            }
            State::Announced(_) | State::Open | State::Complete => {
                match self.draft.finish(collector.only()) {
                    Ok(unpacked) => collector.board(unpacked),
                    Err(problem) => collector.bad_board(|| self.draft.fault(problem)),
                }
            }
        }
    }

    /// Gives up waiting for the line after a board that has all its rows.
    pub fn answer_early(&mut self, collector: &mut Collector<'_>) {
        if matches!(self.state, State::Complete) {
            match self.draft.finish(collector.only()) {
                Ok(unpacked) => {
                    collector.board(unpacked);
                    self.state = State::Answered;
                }
                Err(problem) => self.fail(problem, true, collector),
            }
        }
    }

    fn begin(
        &mut self,
        Numbered { number, raw, line }: Numbered<'_>,
        collector: &mut Collector<'_>,
    ) {
        match line.kind {
            Kind::Blank => return,
            Kind::Text(text)
                if matches!(text.hides, Hides::Nothing | Hides::Perhaps)
                    && !text.may_lead_rows() =>
            {
                return collector.text(number);
            }
            _ => {}
        }
        self.draft.restart();
        self.draft.keep_line(number, raw, line);
        match line.kind {
            Kind::Header(header) => self.begin_with_header(header, line, collector),
            Kind::Text(prose) if matches!(prose.hides, Hides::Nothing | Hides::Perhaps) => {
                self.state = State::Suspect { prose, column: stranger_column(line) };
            }
            Kind::Text(prose) => self.fail_on_text(prose, line, collector),
            _ => self.add_rows(line, collector),
        }
    }

    fn begin_with_header(&mut self, header: Header, line: &Line, collector: &mut Collector<'_>) {
        let sides = 1..=MAX_SIDE as u64;
        if sides.contains(&header.rows) && sides.contains(&header.cols) {
            self.draft.size = Some((header.rows as usize, header.cols as usize));
        }
        match (header.tail, self.draft.size) {
            (Tail::Muddle, _) => {
                self.fail(self.draft.on_first_line(Cause::HiddenRows), true, collector)
            }
            (Tail::Firm | Tail::Rows, None) => {
                self.fail(
                    self.draft.on_first_line(Cause::HeaderSize),
                    header.tail == Tail::Rows,
                    collector,
                );
            }
            (Tail::Rows, _) => self.add_rows(line, collector),
            (Tail::Firm | Tail::Remark, _) => self.state = State::Announced(header),
        }
    }

    /// Takes a line that continues what is open.
    fn extend(
        &mut self,
        Numbered { number, raw, line }: Numbered<'_>,
        collector: &mut Collector<'_>,
    ) {
        let kind = self.kind(line);
        match (self.state, kind) {
            (State::Skipping(skip), _) => return self.state = State::Skipping(skip.past(kind)),
            (_, Kind::Blank) => return,
            (State::Announced(_), Kind::Text(text)) if text.is_fence => {
                return collector.text(number);
            }
            (State::Suspect { prose, column }, _) => {
                let problem = match prose.commented_width {
                    Some(_) => self.draft.on_first_line(Cause::HiddenRows),
                    None => self.draft.on_last_line(column, Cause::UnknownCell),
                };
                return self.fail(problem, true, collector);
            }
            _ => {}
        }
        self.draft.keep_line(number, raw, line);
        let here = |cause| self.draft.on_last_line(line.glyphs.column(0), cause);
        match (self.state, kind) {
            (State::Answered, _) => {
                collector.late_fault(|| self.draft.fault(here(Cause::LateRow)));
                self.skip(true);
            }
            (State::Complete, _) => {
                self.fail(here(Cause::TooManyRows { wanted: self.draft.rows() }), true, collector);
            }
            (State::Announced(_), _) if self.draft.size.is_none() => {
                self.fail(self.draft.on_first_line(Cause::HeaderSize), true, collector);
            }
            (State::Announced(header), Kind::Text(text))
                if !is_rowlike(text, self.draft.cols()) =>
            {
                let cause = Cause::TooFewRows { found: 0, wanted: header.rows as usize };
                self.fail(self.draft.on_first_line(cause), false, collector);
            }
            (_, Kind::Text(prose)) => self.fail_on_text(prose, line, collector),
            (State::Open, Kind::Rows { .. }) => {
                let gap = line.glyphs.column(line.rows[0].end);
                self.fail(self.draft.on_last_line(gap, Cause::UnknownCell), true, collector);
            }
            _ => self.add_rows(line, collector),
        }
    }

    fn add_rows(&mut self, line: &Line, collector: &mut Collector<'_>) {
        let all_at_once =
            line.rows.len() > 1 || matches!(line.kind, Kind::Header(_)) && !line.zeros;
        match self.draft.add_rows(line) {
            Err(problem) => self.fail(problem, true, collector),
            Ok(()) if all_at_once || self.draft.size.is_some() && self.draft.rows_owed() == 0 => {
                self.state = State::Complete;
                // What is wrong with a board of one line must not make a second board of the next.
                if all_at_once && let Err(problem) = self.draft.finish(collector.only()) {
                    self.fail(problem, true, collector);
                }
            }
            Ok(()) => self.state = State::Open,
        }
    }

    fn fail_on_text(&mut self, prose: Prose, line: &Line, collector: &mut Collector<'_>) {
        let marked =
            matches!(prose.hides, Hides::Row | Hides::Board) && prose.width != self.draft.cols();
        let problem = match marked {
            true => self.draft.on_last_line(line.glyphs.column(0), Cause::HiddenRows),
            false => self.draft.on_last_line(stranger_column(line), Cause::UnknownCell),
        };
        self.fail(problem, true, collector);
        if let State::Skipping(skip) = &mut self.state {
            skip.marked = marked;
        }
    }

    fn fail(&mut self, problem: Problem, seen_rows: bool, collector: &mut Collector<'_>) {
        collector.bad_board(|| self.draft.fault(problem));
        self.skip(seen_rows);
    }

    fn skip(&mut self, seen_rows: bool) {
        let rows_owed = self.draft.rows_owed().saturating_sub(seen_rows.into());
        let cols = self.draft.cols();
        self.state =
            State::Skipping(Skip { cols, rows_owed, seen_rows, marked: false, fading: false });
    }
}

impl Skip {
    fn past(self, kind: Kind) -> Skip {
        let (is_row, fading) = match kind {
            Kind::Blank | Kind::Header(_) => (false, false),
            Kind::Row | Kind::Rows { .. } => (true, false),
            Kind::Text(text) => {
                (is_rowlike(text, self.cols), self.marked && text.hides == Hides::Perhaps)
            }
        };
        let rows_owed = self.rows_owed.saturating_sub(is_row.into());
        Skip { rows_owed, seen_rows: self.seen_rows || is_row, fading, ..self }
    }
}

fn is_rowlike(text: Prose, cols: usize) -> bool {
    !matches!(text.hides, Hides::Nothing | Hides::Perhaps)
        || text.width == cols
        || text.is_row_of(cols)
}

/// The column of the first character that cannot be part of a row.
fn stranger_column(line: &Line) -> u32 {
    let text = line.glyphs.text();
    let stranger = text.iter().position(|&glyph| !is_cell(glyph) && !is_separator(glyph));
    line.glyphs.column(stranger.unwrap_or(0))
}
