//! The settings that say how an input is read.

use crate::board::Puzzle;
use crate::system::Simd;

/// How boards are read.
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

/// Where in an input the boards are. By default it is a file of boards, or a table with a column
/// `board` if it begins as one.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// Finds the boards in comments and string literals too, and skips all else.
    pub extract: bool,
    /// Every input is a table, with its boards in this column.
    pub board_column: Option<String>,
    /// Every input is a table, with a string of moves for each board in this column.
    pub guess_column: Option<String>,
    /// The guesses are models' replies, so a JSON object in a cell of CSV is one too.
    pub free_text: bool,
    /// Every input is a table, and these columns of it come with each chunk's report.
    pub kept_columns: Vec<String>,
    /// If the input is a table with a column `index`, that comes with each chunk's report.
    pub own_index: bool,
    /// Maps no file, so that one that is cut short meanwhile cannot raise `SIGBUS`.
    pub no_mapping: bool,
}

impl ReadOptions {
    /// Says whether every input must be a table.
    pub fn names_columns(&self) -> bool {
        self.board_column.is_some() || self.guess_column.is_some() || !self.kept_columns.is_empty()
    }
}
