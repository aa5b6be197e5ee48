//! Puts lines together into boards, going from state to state as `states` draws it.

use super::ascii::{is_cell, is_separator};
use super::header::{Header, Tail};
use super::line::{Kind, Line, NumberedLine};
use super::partial::{PartialBoard, Problem};
use super::pictures::words;
use super::states::{Skip, State, is_rowlike};
use super::text_line::{Hides, TextLine};
use crate::board::MAX_SIDE;
use crate::input::collector::Collector;
use crate::input::fault::Cause;

pub(super) struct Machine {
    state: State,
    board: PartialBoard,
}

impl Machine {
    pub fn new() -> Machine {
        Machine { state: State::Idle, board: PartialBoard::new() }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    pub fn reset(&mut self) {
        self.state = State::Idle;
    }

    /// Whether the line would be taken as a row of a board, good or bad.
    pub fn takes_as_row(&self, line: &Line) -> bool {
        !matches!(self.state, State::MaybeRow { .. }) && self.continues(line)
    }

    pub fn feed(&mut self, next: NumberedLine<'_>, collector: &mut Collector<'_>) {
        if self.continues(next.line) {
            return self.extend(next, collector);
        }
        self.close(collector);
        if !collector.is_over() {
            self.begin(next, collector);
        }
    }

    pub fn continues(&self, line: &Line) -> bool {
        self.state.continues(&self.board, line)
    }

    /// Ends whatever is open.
    pub fn close(&mut self, collector: &mut Collector<'_>) {
        match std::mem::replace(&mut self.state, State::Idle) {
            State::Idle | State::Answered | State::Skipping(_) => {}
            State::MaybeRule { lines, .. } => {
                (0..lines).for_each(|_| collector.text(self.board.first_line_number()));
            }
            State::MaybeRow { .. }
            | State::AfterHeader { header: Header { tail: Tail::Remark, .. }, .. } => {
                collector.text(self.board.first_line_number());
            }
            State::AfterHeader { .. } | State::Open | State::Complete => {
                match self.board.finish(collector.only()) {
                    Ok(unpacked) => collector.board(unpacked),
                    Err(problem) => collector.bad_board(|| self.board.fault(problem)),
                }
            }
        }
    }

    /// Gives up waiting for the line after a board that has all its rows.
    pub fn answer_early(&mut self, collector: &mut Collector<'_>) {
        if matches!(self.state, State::Complete) {
            match self.board.finish(collector.only()) {
                Ok(unpacked) => {
                    collector.board(unpacked);
                    self.state = State::Answered;
                }
                Err(problem) => self.fail(problem, true, collector),
            }
        }
    }

    /// Takes pictures side by side as one bad board. A header above them is theirs, and so are
    /// the rows of a taller picture.
    pub fn fail_on_pictures(&mut self, top: NumberedLine<'_>, collector: &mut Collector<'_>) {
        let is_told = matches!(self.state, State::Skipping(_)) && self.continues(top.line);
        if !self.continues(top.line) {
            self.close(collector);
        }
        self.board.restart();
        self.board.keep_line(top.number, top.raw, top.line);
        if !is_told && !collector.is_over() {
            collector.bad_board(|| self.board.fault(self.board.on_first_line(Cause::Pictures)));
        }
        self.state = State::Skipping(Skip { pictures: words(top.line).count(), ..Skip::PLAIN });
    }

    fn begin(
        &mut self,
        NumberedLine { number, raw, line }: NumberedLine<'_>,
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
        self.board.restart();
        self.board.keep_line(number, raw, line);
        match line.kind {
            Kind::Header(header) => self.begin_with_header(header, line, collector),
            Kind::Text(text) if matches!(text.hides, Hides::Nothing | Hides::Perhaps) => {
                self.state = State::MaybeRow { text, column: non_cell_column(line) };
            }
            _ if line.is_wide_rule => self.add_wide_rule(line, 0, None),
            Kind::Text(text) => self.fail_on_text(text, line, collector),
            _ => self.add_rows(line, collector),
        }
    }

    fn begin_with_header(&mut self, header: Header, line: &Line, collector: &mut Collector<'_>) {
        self.board.has_bare_header = header.tail == Tail::Bare;
        let sides = 1..=MAX_SIDE as u64;
        if sides.contains(&header.rows) && sides.contains(&header.cols) {
            self.board.size = Some((header.rows as usize, header.cols as usize));
        }
        match (header.tail, self.board.size) {
            (Tail::RowsAndText, _) => {
                self.fail(self.board.on_first_line(Cause::HiddenRows), true, collector)
            }
            (Tail::Bare | Tail::Rows, None) => {
                self.fail(
                    self.board.on_first_line(Cause::HeaderSize),
                    header.tail == Tail::Rows,
                    collector,
                );
            }
            (Tail::Rows, _) => self.add_rows(line, collector),
            (Tail::Bare | Tail::Remark, _) => {
                self.state = State::AfterHeader { header, spaced: false }
            }
        }
    }

    /// Takes a line that continues what is open.
    fn extend(
        &mut self,
        NumberedLine { number, raw, line }: NumberedLine<'_>,
        collector: &mut Collector<'_>,
    ) {
        if self.board.is_one_line && line.is_one_row_board() {
            return self.next_one_row_board(NumberedLine { number, raw, line }, collector);
        }
        let kind = self.state.kind(&self.board, line);
        match (self.state, kind) {
            (State::Skipping(skip), _) => {
                self.board.is_one_line = false;
                return self.state = State::Skipping(skip.past(kind));
            }
            (State::AfterHeader { header, .. }, Kind::Blank) => {
                return self.state = State::AfterHeader { header, spaced: true };
            }
            (_, Kind::Blank) => return,
            (State::MaybeRule { lines, problem }, _) if line.is_wide_rule => {
                if problem.is_none() {
                    self.board.keep_line(number, raw, line);
                }
                return self.add_wide_rule(line, lines, problem);
            }
            (State::MaybeRule { problem: Some(problem), .. }, _) => {
                return self.fail(problem, true, collector);
            }
            (State::MaybeRule { .. }, _) => self.state = State::Open,
            // A blank line leaves it open whether the numbers were a header. Rows would settle it.
            (State::AfterHeader { header, spaced: true }, Kind::Text(mut text))
                if header.tail == Tail::Remark
                    && !text.is_fence
                    && !text.is_row_of(self.board.cols())
                    && matches!(text.hides, Hides::Nothing | Hides::Perhaps) =>
            {
                self.close(collector);
                self.board.restart();
                self.board.keep_line(number, raw, line);
                // Words with a blank between them are a title.
                text.row_widths[0] = if text.width == line.width() { text.width } else { 0 };
                return self.state = State::MaybeRow { text, column: non_cell_column(line) };
            }
            (State::AfterHeader { .. }, Kind::Text(text)) if text.is_fence => {
                return collector.text(number);
            }
            (State::MaybeRow { text, column }, _) => {
                let problem = match text.commented_width {
                    Some(_) => self.board.on_first_line(Cause::HiddenRows),
                    None if text.has_quote => self.board.on_first_line(Cause::HiddenRows),
                    None => self.board.on_last_line(column, Cause::UnknownCell),
                };
                return self.fail(problem, true, collector);
            }
            _ => {}
        }
        self.board.keep_line(number, raw, line);
        let here = |cause| self.board.on_last_line(line.ascii.column(0), cause);
        match (self.state, kind) {
            (State::Answered, _) => {
                collector.late_fault(|| self.board.fault(here(Cause::LateRow)));
                self.skip(true);
            }
            (State::Complete, _) => {
                self.fail(here(Cause::TooManyRows { wanted: self.board.rows() }), true, collector);
            }
            (State::AfterHeader { .. }, _) if self.board.size.is_none() => {
                self.fail(self.board.on_first_line(Cause::HeaderSize), true, collector);
            }
            (State::AfterHeader { header, .. }, Kind::Text(text))
                if !is_rowlike(text, self.board.cols()) =>
            {
                let cause = Cause::TooFewRows { found: 0, wanted: header.rows as usize };
                self.fail(self.board.on_first_line(cause), false, collector);
            }
            (_, Kind::Text(text)) => self.fail_on_text(text, line, collector),
            (State::Open, Kind::Rows { .. }) => {
                let gap = line.ascii.column(line.rows[0].end);
                self.fail(self.board.on_last_line(gap, Cause::UnknownCell), true, collector);
            }
            _ => self.add_rows(line, collector),
        }
    }

    /// Among boards of one line each. It takes no more rows, or a board with too many coins would
    /// pass for two good ones.
    fn next_one_row_board(&mut self, next: NumberedLine<'_>, collector: &mut Collector<'_>) {
        self.close(collector);
        if !collector.is_over() {
            self.begin(next, collector);
        }
        if matches!(self.state, State::Open) {
            self.state = State::Complete;
        }
    }

    fn add_rows(&mut self, line: &Line, collector: &mut Collector<'_>) {
        let all_at_once =
            line.rows.len() > 1 || matches!(line.kind, Kind::Header(_)) && !line.zeros;
        match self.board.add_rows(line) {
            Err(problem) => self.fail(problem, true, collector),
            Ok(())
                if all_at_once || self.board.size.is_some() && self.board.rows_missing() == 0 =>
            {
                self.state = State::Complete;
                // What is wrong with a board of one line must not make a second board of the next.
                if all_at_once && let Err(problem) = self.board.finish(collector.only()) {
                    self.fail(problem, true, collector);
                }
            }
            Ok(()) => self.state = State::Open,
        }
    }

    fn add_wide_rule(&mut self, line: &Line, lines: u64, problem: Option<Problem>) {
        let problem = problem.or_else(|| match line.kind {
            Kind::Row => self.board.add_rows(line).err(),
            _ => Some(self.board.on_last_line(non_cell_column(line), Cause::UnknownCell)),
        });
        self.state = State::MaybeRule { lines: lines + 1, problem };
    }

    fn fail_on_text(&mut self, text: TextLine, line: &Line, collector: &mut Collector<'_>) {
        let marked = matches!(text.hides, Hides::Row | Hides::Board)
            && text.width != self.board.cols()
            || text.has_quote && text.width > self.board.cols();
        let problem = match marked {
            true => self.board.on_last_line(line.ascii.column(0), Cause::HiddenRows),
            false => self.board.on_last_line(non_cell_column(line), Cause::UnknownCell),
        };
        self.fail(problem, true, collector);
        if let State::Skipping(skip) = &mut self.state {
            skip.marked = marked;
        }
    }

    fn fail(&mut self, problem: Problem, seen_rows: bool, collector: &mut Collector<'_>) {
        collector.bad_board(|| self.board.fault(problem));
        self.skip(seen_rows);
    }

    fn skip(&mut self, seen_rows: bool) {
        let rows_missing = self.board.rows_missing().saturating_sub(seen_rows.into());
        let cols = self.board.cols();
        self.state = State::Skipping(Skip { cols, rows_missing, seen_rows, ..Skip::PLAIN });
    }
}

/// The column of the first character that cannot be part of a row.
fn non_cell_column(line: &Line) -> u32 {
    let text = line.ascii.text();
    let non_cell = text.iter().position(|&byte| !is_cell(byte) && !is_separator(byte));
    line.ascii.column(non_cell.unwrap_or(0))
}
