//! The columns of results, and the options that ask for them.
//!
//! A new column is a variant of [`Column`] with its name, a field of [`Columns`], and a line in
//! [`Results::add_rows`](super::Results). If it needs work of its own, that goes in `passes`.

use std::fmt;
use std::num::NonZeroU32;

/// Defines [`Column`] and its names from one list.
macro_rules! columns {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A column of [`Results`](crate::Results), and of the tables that `tiltmill solve` writes.
        ///
        /// A bad board that was passed over has only `Index`, `Status` and `MaxMoves`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Column {
            $($(#[$doc])* $variant,)*
        }

        impl Column {
            /// Gives the name in a table's header, such as `max_moves`.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

columns! {
    /// The board's place in the input, from 0.
    Index = "index",
    /// `marbles` or `coins`.
    Puzzle = "puzzle",
    /// The height, border included.
    Rows = "rows",
    /// The width, border included.
    Cols = "cols",
    /// The number of walls, a marbles board's border left out.
    Walls = "walls",
    /// `solved`, `unsolved`, `unsolvable`, or `invalid` for a bad board.
    Status = "status",
    /// The fewest moves that win. Missing unless solved.
    Moves = "moves",
    /// The limit. Missing if there is none.
    MaxMoves = "max_moves",
    /// The alphabetically first shortest win. Missing unless solved.
    Path = "path",
    /// The positions that can be reached with no limit.
    States = "states",
    /// The number of shortest wins within the limit.
    Solutions = "solutions",
    /// The board's rows, joined by `/`.
    Board = "board",
    /// The first moves of all shortest wins, in alphabetical order. Missing unless solved.
    BestMoves = "best_moves",
    /// The first by bytes of the board's eight turns and mirror images, written like `Board`.
    Canonical = "canonical",
    /// The [`Verdict`](crate::Verdict) on the board's guess, in lower case.
    Verdict = "verdict",
    /// The guess's first [`mistake`](crate::Grade::mistake).
    Mistake = "mistake",
    /// The moves that were read from a reply in free text, or `-1` for a claim that there is no
    /// win. Missing if it is unreadable.
    ReadAs = "read_as",
    /// The fewest moves of a win that begins with `D`, itself counted. Missing if there is none
    /// within the limit.
    MovesD = "moves_d",
    /// The fewest moves of a win that begins with `L`.
    MovesL = "moves_l",
    /// The fewest moves of a win that begins with `R`.
    MovesR = "moves_r",
    /// The fewest moves of a win that begins with `U`.
    MovesU = "moves_u",
    /// The unlimited answer with the other piece taken off: red's, or the fewer that either coin
    /// needs to fall. If it is missing on a solved board, red needs blue's help.
    SoloMoves = "solo_moves",
    /// The fold, from 0. It is a fixed hash of the size and the walls, which all turns and mirror
    /// images share.
    Fold = "fold",
}

/// The options that add columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Columns {
    /// Adds the columns that every table has. Without it, the results are only answers.
    pub table: bool,
    pub path: bool,
    pub stats: bool,
    pub board: bool,
    pub best_moves: bool,
    pub canonical: bool,
    /// The input has a guess for each board.
    pub grade: bool,
    /// The guesses are replies in free text.
    pub free_text: bool,
    pub move_values: bool,
    pub solo: bool,
    pub folds: Option<NonZeroU32>,
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
