//! The columns of results, and the options that ask for them.
//!
//! A new column is a variant of [`Column`] with its name, a field of [`Columns`], and a line in
//! [`Results::add_rows`](super::Results). If it needs work of its own, that goes in `passes`.

use std::fmt;
use std::num::NonZeroU32;

/// A column of [`Results`](crate::Results), and of the tables that `tiltmill solve` writes.
///
/// A bad board that was passed over has only `Index`, `Status` and `MaxMoves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Column {
    /// The board's place in the input, from 0.
    Index,
    /// `marbles` or `coins`.
    Puzzle,
    /// The height, border included.
    Rows,
    /// The width, border included.
    Cols,
    /// The number of walls, a marbles board's border left out.
    Walls,
    /// `solved`, `unsolved`, `unsolvable`, or `invalid` for a bad board.
    Status,
    /// The fewest moves that win. Missing unless solved.
    Moves,
    /// The limit. Missing if there is none.
    MaxMoves,
    /// The alphabetically first shortest win. Missing unless solved.
    Path,
    /// The positions that can be reached with no limit.
    States,
    /// The number of shortest wins within the limit.
    Solutions,
    /// The board's rows, joined by `/`.
    Board,
    /// The first moves of all shortest wins, in alphabetical order. Missing unless solved.
    BestMoves,
    /// The first by bytes of the board's eight turns and mirror images, written like `Board`.
    Canonical,
    /// The [`Verdict`](crate::Verdict) on the board's guess, in lower case.
    Verdict,
    /// The guess's first [`mistake`](crate::Grade::mistake).
    Mistake,
    /// The moves that were read from a reply in free text, or `-1` for a claim that there is no
    /// win. Missing if it is unreadable.
    ReadAs,
    /// The fewest moves of a win that begins with `D`, itself counted. Missing if there is none
    /// within the limit.
    MovesD,
    /// The fewest moves of a win that begins with `L`.
    MovesL,
    /// The fewest moves of a win that begins with `R`.
    MovesR,
    /// The fewest moves of a win that begins with `U`.
    MovesU,
    /// The unlimited answer with the other piece taken off: red's, or the fewer that either coin
    /// needs to fall. If it is missing on a solved board, red needs blue's help.
    SoloMoves,
    /// The fold, from 0. It is a fixed hash of the size and the walls, which all turns and mirror
    /// images share.
    Fold,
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

impl Column {
    /// Gives the name in a table's header, such as `max_moves`.
    pub const fn name(self) -> &'static str {
        match self {
            Column::Index => "index",
            Column::Puzzle => "puzzle",
            Column::Rows => "rows",
            Column::Cols => "cols",
            Column::Walls => "walls",
            Column::Status => "status",
            Column::Moves => "moves",
            Column::MaxMoves => "max_moves",
            Column::Path => "path",
            Column::States => "states",
            Column::Solutions => "solutions",
            Column::Board => "board",
            Column::BestMoves => "best_moves",
            Column::Canonical => "canonical",
            Column::Verdict => "verdict",
            Column::Mistake => "mistake",
            Column::ReadAs => "read_as",
            Column::MovesD => "moves_d",
            Column::MovesL => "moves_l",
            Column::MovesR => "moves_r",
            Column::MovesU => "moves_u",
            Column::SoloMoves => "solo_moves",
            Column::Fold => "fold",
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
