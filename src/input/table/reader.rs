//! Takes one board from each row of a table.

use super::columns::TableColumns;
use super::csv::CsvLayout;
use super::json::JsonLayout;
use super::parquet::ParquetRows;
use super::row::RowStatus;
use crate::board::{Block, Texts};
use crate::input::cell::CellReader;
use crate::input::collector::{Collector, ReadReport, Sink};
use crate::input::fault::Fault;
use crate::input::line_end::{MAX_ROW, count_line_ends};
use crate::input::options::ReadRules;
use crate::table::{Kind, TextCells};

/// Where the cells are in a table that is text.
pub(in crate::input) enum TextTable {
    Csv(CsvLayout),
    Json(JsonLayout),
}

impl TextTable {
    fn kinds(&self) -> TableColumns<Kind> {
        match self {
            TextTable::Csv(layout) => layout.columns.map(|_| Kind::Text),
            TextTable::Json(layout) => layout.keys.map(|_| Kind::Json),
        }
    }

    /// In a table of one column, a blank line is an empty cell only if a filled line follows it.
    /// This is how many bytes at the text's end must wait for one.
    fn blank_tail(&self, text: &[u8]) -> usize {
        let is_blank = |byte: &&u8| byte.is_ascii_whitespace() || **byte == 0x1A;
        match self {
            TextTable::Csv(CsvLayout { fields: 1, .. }) => {
                text.iter().rev().take_while(is_blank).count()
            }
            _ => 0,
        }
    }
}

pub(in crate::input) struct TableReader {
    rules: ReadRules,
    boards: CellReader,
    block: Block,
    guesses: Texts,
    /// The start of a row that the last chunk left open.
    open_row: Vec<u8>,
    /// Those before that row, since the reader last had none open.
    lines: u64,
}

/// The rows of one chunk, on their way to a sink.
struct Rows<'a> {
    collector: Collector<'a>,
    boards: &'a mut CellReader,
    /// The line of the row at hand, from 1. In Parquet, rows are counted as lines.
    line: u64,
    has_lines: bool,
    has_index: bool,
}

impl TableReader {
    pub fn new(rules: ReadRules) -> TableReader {
        TableReader {
            rules,
            boards: CellReader::new(rules),
            block: Block::new(),
            guesses: Texts::default(),
            open_row: Vec::new(),
            lines: 0,
        }
    }

    /// The text may end anywhere: the rest of its last row is then awaited in the next.
    pub fn read_text(
        &mut self,
        table: &TextTable,
        text: &[u8],
        is_last: bool,
        sink: &mut dyn Sink,
    ) -> ReadReport {
        let mut joined = std::mem::take(&mut self.open_row);
        if !joined.is_empty() {
            joined.extend_from_slice(text);
        }
        let mut rows = self.rows(&table.kinds(), sink);
        let rest = rows.read(table, if joined.is_empty() { text } else { &joined }, is_last).len();
        let lines = rows.line - 1;
        let mut report = rows.finish();
        if rest == 0 || report.fatal.is_some() {
            report.lines = Some(lines);
            self.lines = 0;
            return report;
        }
        if joined.is_empty() {
            joined.extend_from_slice(&text[text.len() - rest..]);
        }
        joined.drain(..joined.len() - rest);
        self.open_row = joined;
        self.lines = lines;
        report
    }

    pub fn read_parquet(&mut self, columns: &ParquetRows, sink: &mut dyn Sink) -> ReadReport {
        let mut rows =
            Rows { has_lines: false, ..self.rows(&columns.map(|cells| cells.kind), sink) };
        let buffer = columns.board().texts().joined(0..columns.board().len());
        for row in 0..columns.board().len() {
            if rows.collector.is_over() {
                break;
            }
            rows.add(|column| columns.all[column].get(row), buffer);
            rows.line += 1;
        }
        ReadReport { lines: Some(rows.line - 1), ..rows.finish() }
    }

    fn rows<'a>(&'a mut self, kinds: &TableColumns<Kind>, sink: &'a mut dyn Sink) -> Rows<'a> {
        let mut collector = Collector::new(self.rules, &mut self.block, sink);
        collector.guesses = kinds.has_guesses.then_some(&mut self.guesses);
        collector.report.kept = kinds.kept().iter().copied().map(TextCells::new).collect();
        Rows {
            collector,
            boards: &mut self.boards,
            line: self.lines + 1,
            has_lines: true,
            has_index: kinds.has_index,
        }
    }
}

impl Rows<'_> {
    fn finish(self) -> ReadReport {
        let mut report = self.collector.finish();
        report.index = report.kept.pop_if(|_| self.has_index);
        report
    }

    /// Gives the text that is left: a row that is not whole, unless the reading is over.
    fn read<'t>(&mut self, table: &TextTable, mut text: &'t [u8], is_last: bool) -> &'t [u8] {
        let mut cells = vec![None; table.kinds().all.len()];
        let blank_tail = table.blank_tail(text);
        while text.len() > blank_tail && !self.collector.is_over() {
            let row = match table {
                TextTable::Csv(layout) => layout.row(text, is_last, &mut cells),
                TextTable::Json(layout) => layout.row(text, is_last, &mut cells),
            };
            let Some(row) = row.filter(|row| row.len <= MAX_ROW) else { break };
            self.line += row.lines_before;
            let cell = |column: usize| cells[column].as_deref();
            match row.status {
                RowStatus::Whole => self.add(cell, text),
                RowStatus::SwallowsRows => {
                    self.collector.warn(self.placed(Fault::of(
                        "a quoted field holds lines that look like rows; they are read as its text",
                    )));
                    self.add(cell, text);
                }
                RowStatus::Empty => self.collector.report.empty_rows += 1,
                RowStatus::Filler => {}
                RowStatus::Bad(fault) => self.refuse(*fault, cell),
                RowStatus::Fatal(fault) => self.collector.report.fatal = Some(self.placed(*fault)),
            }
            cells.iter_mut().for_each(|cell| *cell = None);
            self.line += row.lines - row.lines_before;
            text = &text[row.len..];
        }
        if is_last && text.len() <= blank_tail {
            self.collector.report.empty_rows += count_line_ends(text);
            return &[];
        }
        if text.len() > MAX_ROW && !self.collector.is_over() {
            self.collector.report.fatal = Some(self.placed(Fault::of(
                "a row of more than 16 MiB\nis a quote or a bracket left open?",
            )));
        }
        text
    }

    /// `cell` gives the row's cell in each column. `buffer` is the memory that the board may lie in.
    #[inline]
    fn add<'t>(&mut self, cell: impl Fn(usize) -> Option<&'t [u8]>, buffer: &[u8]) {
        let board = cell(0).unwrap_or_default();
        if let Err(fault) = self.boards.push_from(board, buffer, self.collector.block) {
            return self.refuse(*fault.0, cell);
        }
        if let lines @ 1.. = std::mem::take(&mut self.boards.text_lines) {
            self.collector.text(self.line, lines);
        }
        if let Some(guesses) = &mut self.collector.guesses {
            // R and pandas have their own words for a missing value.
            let guess = cell(1).filter(|guess| !matches!(guess.trim_ascii(), b"NA" | b"NaN"));
            guesses.push_with(|text| text.extend_from_slice(guess.unwrap_or_default()));
        }
        self.keep(cell);
        self.collector.flush_if_full();
    }

    #[cold]
    fn refuse<'t>(&mut self, fault: Fault, cell: impl Fn(usize) -> Option<&'t [u8]>) {
        let fault = self.placed(fault);
        self.collector.bad_board(fault);
        if !self.collector.is_over() {
            self.keep(cell);
        }
    }

    #[inline]
    fn keep<'t>(&mut self, cell: impl Fn(usize) -> Option<&'t [u8]>) {
        let first = 1 + usize::from(self.collector.guesses.is_some());
        for (kept, column) in self.collector.report.kept.iter_mut().zip(first..) {
            kept.push(cell(column));
        }
    }

    fn placed(&self, fault: Fault) -> Fault {
        self.collector.on_next_row(fault, self.has_lines.then_some(self.line))
    }
}
