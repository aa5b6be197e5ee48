//! What a run's inputs held, beside the boards themselves.

use crate::error::Hint;
use crate::text::counted;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Totals {
    pub boards: u64,
    pub bad_boards: u64,
    pub text_lines: u64,
    /// As `FILE:LINE`.
    pub(super) first_text: Option<String>,
    pub(super) remarks: Vec<Note>,
}

/// Something that a user should know about an input, though it is no error.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub text: String,
    pub hint: Option<Hint>,
}

impl Totals {
    pub fn notes(&self) -> Vec<Note> {
        let skipped = self.first_text.iter().map(|first| {
            let lines = counted(self.text_lines, "line");
            Note { text: format!("skipped {lines} of text, the first at {first}"), hint: None }
        });
        skipped.chain(self.remarks.iter().cloned()).collect()
    }
}
