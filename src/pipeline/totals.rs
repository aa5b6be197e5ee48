//! What a run's inputs held, beside the boards themselves.

use crate::input::{Fault, Offset, Origin, ReadReport};
use crate::system::{Error, READING_HINT, Result, counted};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Totals {
    pub boards: u64,
    pub bad_boards: u64,
    pub text_lines: u64,
    /// The place of the first skipped line, as `FILE:LINE`.
    first_text: Option<String>,
    empty_rows: u64,
    /// What a user should know about the inputs, though it is no error.
    remarks: Vec<String>,
}

impl Totals {
    pub fn notes(&self) -> Vec<String> {
        let skipped = self.first_text.iter().map(|first| {
            let lines = counted(self.text_lines, "line");
            format!("skipped {lines} of text, the first at {first}")
        });
        let empty = (self.empty_rows > 0)
            .then(|| format!("skipped {}", counted(self.empty_rows, "empty row")));
        skipped.chain(empty).chain(self.remarks.iter().cloned()).collect()
    }
}

/// Adds up the chunks' reports, in order.
#[derive(Default)]
pub(super) struct Tally {
    pub totals: Totals,
    /// How much of the present input is done.
    pub offset: Offset,
    first_text_line: Option<u64>,
    /// In extracting, whether the present input had any text.
    input_has_text: bool,
    /// In extracting, whether any input so far had text.
    run_has_text: bool,
    warnings: u64,
}

impl Tally {
    /// Moves past a chunk. Gives the errors of its bad boards, as far as they are to be told.
    pub fn add(&mut self, report: ReadReport, origin: &Origin) -> Vec<Error> {
        let Tally { totals, offset, first_text_line, .. } = self;
        let room = |told: u64| (ReadReport::REPORTED as u64).saturating_sub(told) as usize;
        let faults = report.faults.into_iter().take(room(totals.bad_boards));
        let errors = faults.map(|fault| origin.error(&fault, *offset)).collect();
        let warnings = report.warnings.iter().take(room(self.warnings));
        totals.remarks.extend(warnings.map(|fault| {
            format!("{}: skipped: {}", origin.place(fault, *offset), fault.message())
        }));
        self.warnings += report.warning_count;
        self.input_has_text |= report.searched_text;
        self.run_has_text |= report.searched_text;
        totals.empty_rows += report.empty_rows;
        let first_here = report.first_text_line.map(|line| offset.lines + line);
        *first_text_line = first_text_line.iter().copied().chain(first_here).min();
        totals.boards += report.boards;
        totals.bad_boards += report.bad_boards;
        totals.text_lines += report.text_lines;
        offset.lines += report.lines.unwrap_or(0);
        offset.rows += report.boards;
        errors
    }

    /// Fails if the input had text and no board.
    pub fn expect_boards(&self, origin: &Origin) -> Result<()> {
        match self.first_text_line.filter(|_| self.offset.rows == 0) {
            Some(line) => Err(origin.error(&Fault::no_board(line), Offset::default())),
            None => Ok(()),
        }
    }

    pub fn end_input(&mut self, origin: &Origin) {
        if std::mem::take(&mut self.input_has_text) && self.offset.rows == 0 {
            self.totals.remarks.push(format!("no board was found in {}", origin.name));
        }
        self.offset = Offset::default();
        if let Some(first) = origin.title_lines.first() {
            self.totals.text_lines += origin.title_lines.len() as u64;
            self.totals.first_text.get_or_insert_with(|| format!("{}:{first}", origin.name));
        }
        if let Some(line) = self.first_text_line.take() {
            self.totals.first_text.get_or_insert_with(|| origin.place_of(line).to_string());
        }
        let doubt = origin.doubt.clone().map(|text| text + READING_HINT);
        self.totals.remarks.extend(doubt);
    }

    /// Extracting fails only if it found no board in any input. Its notes are then the message.
    pub fn finish(mut self) -> Result<Totals> {
        let untold = self.warnings.saturating_sub(ReadReport::REPORTED as u64);
        if untold > 0 {
            let text = format!("{} not shown", counted(untold, "more note"));
            self.totals.remarks.push(text);
        }
        if self.run_has_text && self.totals.boards == 0 {
            return Err(Error::bad_input(self.totals.remarks.join("\n")));
        }
        Ok(self.totals)
    }
}
