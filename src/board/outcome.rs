//! How far a search may go, and what it finds.

/// The most moves that a solution may have. A win in exactly that many counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limit(Option<u64>);

impl Limit {
    /// Ten moves, as the judges have it. This is the default.
    pub const JUDGE: Limit = Limit::moves(10);
    /// No limit.
    pub const NONE: Limit = Limit(None);

    /// Allows at most this many moves.
    pub const fn moves(moves: u64) -> Limit {
        Limit(Some(moves))
    }

    /// The number of moves, or `None` for [`Limit::NONE`].
    pub const fn get(self) -> Option<u64> {
        self.0
    }

    /// Gives the number of levels to search. No board has more states than the cap, so none needs
    /// more moves.
    #[inline]
    pub(crate) fn depth(self) -> u32 {
        self.0.unwrap_or(u64::MAX).min(1 << 24) as u32
    }
}

impl Default for Limit {
    fn default() -> Limit {
        Limit::JUDGE
    }
}

/// What solving a board found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The fewest moves that win.
    Solved(u32),
    /// No win within the limit, though a longer one may exist.
    Unsolved,
    /// No win at all. Only a search with no limit says so.
    Unsolvable,
}

impl Outcome {
    /// The fewest moves that win, if the board was solved.
    pub const fn moves(self) -> Option<u32> {
        match self {
            Outcome::Solved(moves) => Some(moves),
            Outcome::Unsolved | Outcome::Unsolvable => None,
        }
    }

    /// Its word in a table's `status` column: `solved`, `unsolved` or `unsolvable`.
    pub const fn status(self) -> &'static str {
        match self {
            Outcome::Solved(_) => "solved",
            Outcome::Unsolved => "unsolved",
            Outcome::Unsolvable => "unsolvable",
        }
    }
}

/// An outcome in four bytes, as engines store it. No board is won in no moves, so 0 is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Answer(pub u32);

impl Answer {
    pub const NO_WIN: Answer = Answer(0);
    /// Keeps a bad board's place among the results.
    pub const INVALID: Answer = Answer(u32::MAX);

    #[inline]
    pub fn moves(self) -> Option<u32> {
        (self != Answer::NO_WIN && self != Answer::INVALID).then_some(self.0)
    }

    pub fn outcome(self, limit: Limit) -> Outcome {
        match self.moves() {
            Some(moves) => Outcome::Solved(moves),
            None if limit == Limit::NONE => Outcome::Unsolvable,
            None => Outcome::Unsolved,
        }
    }
}

/// The size of a board's search. The counts are signed, as a table's columns are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// The positions that can be reached with no limit.
    pub states: i64,
    /// The shortest winning strings within the limit, counted up to `i64::MAX`.
    pub solutions: i64,
}
