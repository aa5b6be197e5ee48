//! Takes one board from each row of a table.

use super::columns::TableColumns;
use super::csv::CsvLayout;
use super::jsonl;
use super::parquet::ParquetRows;
use crate::board::{Block, Texts};
use crate::input::cell::CellReader;
use crate::input::collector::{Collector, ReadReport, Sink};
use crate::input::fault::{Cause, Fault, TableRow};
use crate::input::line_end::{MAX_ROW, first_line, settled};
use crate::input::options::ReadRules;

/// Where the cells are in a table that is text.
pub(in crate::input) enum TextTable {
    Csv(CsvLayout),
    /// With the keys as the table spells them.
    Jsonl(TableColumns<String>),
}

pub(in crate::input) struct TableReader {
    rules: ReadRules,
    cells: CellReader,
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
    cells: &'a mut CellReader,
    /// The lines before the next row. In Parquet, the rows.
    lines: u64,
    has_lines: bool,
}

impl TableReader {
    pub fn new(rules: ReadRules) -> TableReader {
        let (cells, block, guesses) = (CellReader::new(rules), Block::new(), Texts::default());
        TableReader { rules, cells, block, guesses, open_row: Vec::new(), lines: 0 }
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
        let text = if joined.is_empty() { text } else { &joined };
        let has_guesses = match table {
            TextTable::Csv(layout) => layout.columns.guess.is_some(),
            TextTable::Jsonl(keys) => keys.guess.is_some(),
        };
        let mut rows = self.rows(has_guesses, sink);
        let rest = match table {
            TextTable::Csv(layout) => rows.read_csv(layout, text, is_last),
            TextTable::Jsonl(keys) => rows.read_jsonl(keys, text, is_last),
        };
        rows.is_too_long(rest.len());
        let (lines, mut report) = (rows.lines, rows.collector.finish());
        if rest.is_empty() || report.fatal.is_some() {
            (report.lines, self.lines) = (Some(lines), 0);
        } else {
            (self.open_row, self.lines) = (rest.to_vec(), lines);
        }
        report
    }

    pub fn read_parquet(&mut self, parquet: &ParquetRows, sink: &mut dyn Sink) -> ReadReport {
        let mut rows = Rows { has_lines: false, ..self.rows(parquet.has_guesses(), sink) };
        for (board, guess) in parquet.cells() {
            if rows.collector.is_over() {
                break;
            }
            rows.add(board, parquet.buffer(), guess);
            rows.lines += 1;
        }
        ReadReport { lines: Some(rows.lines), ..rows.collector.finish() }
    }

    fn rows<'a>(&'a mut self, has_guesses: bool, sink: &'a mut dyn Sink) -> Rows<'a> {
        let mut collector = Collector::new(self.rules, &mut self.block, sink);
        collector.guesses = has_guesses.then_some(&mut self.guesses);
        Rows { collector, cells: &mut self.cells, lines: self.lines, has_lines: true }
    }
}

impl Rows<'_> {
    /// Gives the text that is left: a row that is not whole, unless the reading is over.
    fn read_csv<'t>(&mut self, layout: &CsvLayout, mut text: &'t [u8], is_last: bool) -> &'t [u8] {
        while !text.is_empty()
            && !self.collector.is_over()
            && let Some((cells, row)) = layout.row(text, is_last)
            && !self.is_too_long(row.len)
        {
            match cells {
                Some(Ok((board, guess))) => self.add(board, text, guess),
                Some(Err(cause)) => self.refuse(Fault::of(cause)),
                None => {}
            }
            (text, self.lines) = (&text[row.len..], self.lines + row.lines);
        }
        text
    }

    fn read_jsonl<'t>(
        &mut self,
        keys: &TableColumns<String>,
        mut text: &'t [u8],
        is_last: bool,
    ) -> &'t [u8] {
        let mut copy = Vec::new();
        while !text.is_empty()
            && !self.collector.is_over()
            && let Some((line, len)) = match is_last {
                true => first_line(text).or(Some((text, text.len()))),
                false => first_line(settled(text)),
            }
            && !self.is_too_long(len)
        {
            if !matches!(line.trim_ascii(), b"" | b"\x1A") {
                line.clone_into(&mut copy);
                let mut cells = jsonl::cells(&copy, keys);
                if cells.is_err() && jsonl::replace_non_finite(&mut copy) {
                    cells = jsonl::cells(&copy, keys);
                }
                match cells {
                    Ok((board, guess)) => self.add(board.as_bytes(), b"", guess.as_bytes()),
                    Err(error) => {
                        let before = &copy[..error.column().min(copy.len())];
                        let column = String::from_utf8_lossy(before).chars().count().max(1);
                        self.refuse(Fault::on_line(1, column as u32, Cause::BadJson, &copy));
                    }
                }
            }
            (text, self.lines) = (&text[len..], self.lines + 1);
        }
        text
    }

    /// `buffer` is the memory that the board lies in, if there is more of that.
    #[inline]
    fn add(&mut self, board: &[u8], buffer: &[u8], guess: &[u8]) {
        if let Err(fault) = self.cells.push_from(board, buffer, self.collector.block) {
            return self.refuse(*fault.0);
        }
        for _ in 0..std::mem::take(&mut self.cells.text_lines) {
            self.collector.text(self.lines + 1);
        }
        if let Some(guesses) = &mut self.collector.guesses {
            guesses.push_with(|text| text.extend_from_slice(guess));
        }
        self.collector.flush_if_full();
    }

    #[cold]
    fn refuse(&mut self, fault: Fault) {
        let row = Some(self.next_row());
        self.collector.bad_board(|| Fault { row, ..fault });
    }

    /// Ends the reading if so, since the next row may never be found.
    fn is_too_long(&mut self, len: usize) -> bool {
        if len > MAX_ROW && !self.collector.is_over() {
            let row = Some(self.next_row());
            self.collector.report.fatal = Some(Fault { row, ..Fault::of(Cause::LongRow) });
        }
        len > MAX_ROW
    }

    fn next_row(&self) -> TableRow {
        let index = self.collector.report.boards + self.collector.block.len() as u64;
        TableRow { index, line: self.has_lines.then_some(self.lines + 1) }
    }
}
