//! The columns of a table of results.

use std::fmt;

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
    /// Of the board's eight turns and mirror images, written like `Board`, the first by bytes.
    Canonical,
    /// The [`Verdict`](crate::Verdict) on the board's guess, in lower case.
    Verdict,
    /// The guess's first [`mistake`](crate::Grade::mistake).
    Mistake,
}

impl Column {
    /// In a table's order.
    pub(crate) const ALL: [Column; 16] = {
        use Column::*;
        [
            Index, Puzzle, Rows, Cols, Walls, Status, Moves, MaxMoves, Path, States, Solutions,
            Board, BestMoves, Canonical, Verdict, Mistake,
        ]
    };

    /// The name in a table's header, such as `max_moves`.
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
        }
    }

    /// The others hold integers.
    pub(crate) const fn is_text(self) -> bool {
        use Column::*;
        match self {
            Index | Rows | Cols | Walls | Moves | MaxMoves | States | Solutions | Mistake => false,
            Puzzle | Status | Path | Board | BestMoves | Canonical | Verdict => true,
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Which columns a run fills beside the answers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Columns {
    pub dimensions: bool,
    pub path: bool,
    pub stats: bool,
    pub board: bool,
    pub best_moves: bool,
    pub canonical: bool,
    /// The input has a guess for each board.
    pub grade: bool,
}

impl Columns {
    pub fn has(self, column: Column) -> bool {
        use Column::*;
        match column {
            Index | Status | Moves | MaxMoves => true,
            Puzzle | Rows | Cols | Walls => self.dimensions,
            Path => self.path,
            States | Solutions => self.stats,
            Board => self.board,
            BestMoves => self.best_moves,
            Canonical => self.canonical,
            Verdict | Mistake => self.grade,
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Column> {
        Column::ALL.into_iter().filter(move |&column| self.has(column))
    }
}
