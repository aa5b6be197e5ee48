//! Takes one board from each row of a table.

use super::columns::{Column, Role};
use super::guess::{NO_SINGLE_GUESS, guess_text};
use super::json;
use super::row::{CsvLayout, RowStatus::*, TextFormat};
use crate::input::cell::CellReader;
use crate::input::collector::Collector;
use crate::input::fault::Fault;
use crate::input::line_end::{MAX_ROW, count_line_ends};
use crate::input::options::ReadRules;
use crate::table::{TextCells, without_lone_surrogates};

const LONG_ROW: &str = "a row of more than 16 MiB\nis a quote or a bracket left open?";

/// Says where the cells are in a table that is text.
pub struct TextTable {
    pub format: TextFormat,
    pub columns: Vec<Column>,
    /// The offset of its first row in the input.
    pub start: usize,
}

/// Some rows of a Parquet file, in the columns that are read.
pub struct ParquetRows {
    pub columns: Vec<Column>,
    pub cells: Vec<TextCells>,
    /// Their share of the file's bytes.
    pub size: u64,
}

pub struct TableReader {
    boards: CellReader,
    /// The start of a row that the last chunk left open.
    open_row: Vec<u8>,
    /// How many lines came before the present row, since the reader last had no row open. In
    /// Parquet, rows are counted as lines.
    lines: u64,
}

impl TableReader {
    pub fn new(rules: ReadRules) -> TableReader {
        TableReader { boards: CellReader::new(rules), open_row: Vec::new(), lines: 0 }
    }

    /// The text may end anywhere. The rest of its last row is then awaited in the next chunk.
    pub fn read_text(
        &mut self,
        table: &TextTable,
        text: &[u8],
        is_last: bool,
        collector: &mut Collector,
    ) {
        let mut joined = std::mem::take(&mut self.open_row);
        if !joined.is_empty() {
            joined.extend_from_slice(text);
        }
        let text = if joined.is_empty() { text } else { &joined };
        begin_columns(&table.columns, collector);
        // A bad row of JSON may have only half a surrogate pair. Mending those takes a pass over
        // the text, so it waits until there is such a row.
        let is_json = !matches!(table.format, TextFormat::Csv(_));
        let mut rest = self.read_rows(table, text, is_last, is_json, collector);
        if is_json {
            let mended = without_lone_surrogates(&text[text.len() - rest..]);
            rest = self.read_rows(table, &mended, is_last, false, collector);
        }
        if rest > MAX_ROW {
            collector.stop_at_row(Fault::of(LONG_ROW), self.lines + 1);
        }
        if rest == 0 || collector.is_over() {
            collector.report.lines = Some(std::mem::take(&mut self.lines));
        } else {
            self.open_row = text[text.len() - rest..].to_vec();
        }
    }

    /// Reads rows until one is not whole or the reading is over, and gives how many bytes are left.
    fn read_rows(
        &mut self,
        TextTable { format, columns, .. }: &TextTable,
        mut text: &[u8],
        is_last: bool,
        stops_at_fault: bool,
        collector: &mut Collector,
    ) -> usize {
        // In a table of one column, a blank line is an empty cell only if a filled line follows.
        let is_one_column = matches!(format, TextFormat::Csv(CsvLayout { fields: 1, .. }));
        let is_blank = |byte: &&u8| is_one_column && (byte.is_ascii_whitespace() || **byte == 0x1A);
        let blank_tail = text.iter().rev().take_while(is_blank).count();
        let mut cells = vec![None; columns.len()];
        while text.len() > blank_tail && !collector.is_over() {
            let row = match *format {
                TextFormat::Csv(layout) => layout.row(columns, text, is_last, &mut cells),
                _ => json::row(*format, text, is_last, |key, value| {
                    json::fill(columns, key, value, &mut cells)
                }),
            };
            let Some(row) = row.filter(|row| row.len <= MAX_ROW) else { break };
            if stops_at_fault && matches!(row.status, Bad(_) | Fatal(_)) {
                break;
            }
            self.lines += row.lines_before;
            let cell = |column: usize| cells[column].as_deref();
            match row.status {
                Whole => self.add(columns, cell, Ok(text), collector),
                Bad(fault) => self.add(columns, cell, Err(fault), collector),
                Fatal(fault) => collector.stop_at_row(*fault, self.lines + 1),
                Empty => collector.report.empty_rows += 1,
                Filler => {}
            }
            cells.fill_with(|| None);
            self.lines += row.lines - row.lines_before;
            text = &text[row.len..];
        }
        if is_last && text.len() <= blank_tail {
            collector.report.empty_rows += count_line_ends(text);
            return 0;
        }
        text.len()
    }

    pub fn read_parquet(&mut self, rows: &ParquetRows, collector: &mut Collector) {
        let ParquetRows { columns, cells, .. } = rows;
        begin_columns(columns, collector);
        let buffer = cells[0].texts().joined(0..cells[0].len());
        for row in 0..cells[0].len() {
            if !collector.is_over() {
                self.add(columns, |column| cells[column].get(row), Ok(buffer), collector);
            }
            self.lines += 1;
        }
        collector.report.lines = Some(std::mem::take(&mut self.lines));
    }

    /// Adds a row, whose cell in each column `cell` gives. `buffer` is the memory that its board
    /// may lie in, or else the fault that makes the whole row bad.
    fn add<'t>(
        &mut self,
        columns: &[Column],
        cell: impl Fn(usize) -> Option<&'t [u8]>,
        buffer: Result<&[u8], Box<Fault>>,
        collector: &mut Collector,
    ) {
        let mut guess = None;
        if let Some(column @ Column { role: Role::Guess, .. }) =
            columns.get(1).filter(|_| buffer.is_ok())
        {
            guess = guess_text(cell(1).unwrap_or_default(), column);
            if guess.is_none() {
                return collector.stop_at_row(Fault::of(NO_SINGLE_GUESS), self.lines + 1);
            }
        }
        let board = cell(0).unwrap_or_default();
        match (buffer.and_then(|it| self.boards.push(board, it, collector.block)), guess) {
            (Err(fault), _) => collector.bad_board(collector.on_next_row(*fault, self.lines + 1)),
            (Ok(()), Some(guess)) => {
                collector.guesses.push_with(|text| text.extend_from_slice(&guess))
            }
            (Ok(()), None) => {}
        }
        if self.boards.text_lines > 0 {
            collector.text(self.lines + 1, std::mem::take(&mut self.boards.text_lines));
        }
        if !collector.is_over() {
            let kept = collector.report.kept.iter_mut().chain(&mut collector.report.index);
            for (cells, column) in kept.rev().zip((0..columns.len()).rev()) {
                cells.push(cell(column));
            }
        }
        collector.flush_if_full();
    }
}

/// Gives the report an empty column for each that comes with it. They are the last of `columns`.
fn begin_columns(columns: &[Column], collector: &mut Collector) {
    let of =
        |role| columns.iter().filter(move |it| it.role == role).map(|it| TextCells::new(it.kind));
    collector.report.kept = of(Role::Kept).collect();
    collector.report.index = of(Role::Index).next();
}
