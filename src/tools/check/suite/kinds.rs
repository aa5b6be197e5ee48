//! The kinds of board that catch mistakes, and how many of each a judge gets.

use std::ops::RangeInclusive;

use crate::board::{Judge, Limit, Puzzle};

/// Stands for no win, as the longest answer of all.
pub(super) const NO_WIN: u32 = 1000;

pub(super) struct Kind {
    pub size: Size,
    /// The chance of a wall, in percent.
    pub walls: RangeInclusive<u64>,
    pub placement: Placement,
    pub answers: RangeInclusive<u32>,
    pub goal: Goal,
}

impl Kind {
    /// The states that the search for one board may expand: about the cost of starting a process.
    pub fn effort(&self) -> u64 {
        if matches!(self.goal, Goal::States | Goal::Chases) { 36_000 } else { 10_000 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Size {
    /// The judge's largest, where indices, keys and rolls are at their largest too.
    Full,
    /// One side full and one not, for rows and columns that are mixed up.
    Oblong,
    /// One to three cells across, within any border.
    Thin,
    /// Two to five cells a side, within any border.
    Small,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Placement {
    Any,
    /// The hole is next to the border, where a marble stops as it drops; or a coin is on the edge.
    ByBorder,
    /// Some piece is in a corner, at the lowest or highest index both ways.
    InCorner,
    /// The second piece is walled in. States then differ in one piece only, as colliding keys do.
    Caged,
    /// The edge is mostly wall, so that coins walk along it and far from it.
    Rimmed,
}

/// What the search makes the most of. Every goal also prefers fewer shortest wins, since a slip
/// that spoils one of them goes unseen while another is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The first board with the right answer will do.
    None,
    /// States before the win, times its moves: any of those may collide with any of these.
    States,
    /// States before the win: a queue too short. Only `largest_searches.txt` is mined for it.
    #[cfg(test)]
    Queue,
    /// States at one depth: a ring buffer too short. Likewise.
    #[cfg(test)]
    Frontier,
    /// Long rolls within the win: a loop that ends early.
    Rolls,
    /// The same, for the roll into the hole.
    LastRoll,
    /// Moves of the win that leave one piece against the other: who goes first, who steps back.
    Contacts,
    /// Such moves that begin with the pieces far apart.
    Chases,
    /// Losing moves before the win, the longer the better: a loss taken for a win, or for a state.
    Losses,
}

/// A kind, and its share of the set of a judge that asks for the moves within a limit, only
/// whether there is a win, or the moves with no limit.
///
/// A yes or no hides any slip that leaves some win within the limit, so that judge gets answers on
/// either side of the limit and few others.
type Row = (Kind, [usize; 3]);

const fn kind(
    size: Size,
    walls: RangeInclusive<u64>,
    placement: Placement,
    answers: RangeInclusive<u32>,
    goal: Goal,
) -> Kind {
    Kind { size, walls, placement, answers, goal }
}

#[rustfmt::skip]
static MARBLES: &[Row] = &[
    (kind(Size::Full,   10..=30, Placement::Any,      10..=10,         Goal::States),   [18, 20,  0]),
    (kind(Size::Full,   10..=30, Placement::Any,      12..=NO_WIN - 1, Goal::States),   [ 0,  0, 14]),
    (kind(Size::Oblong, 10..=30, Placement::Any,      10..=10,         Goal::States),   [12, 14,  0]),
    (kind(Size::Oblong, 10..=30, Placement::Any,      12..=NO_WIN - 1, Goal::States),   [ 0,  0, 14]),
    (kind(Size::Full,   5..=25,  Placement::Any,      10..=10,         Goal::Rolls),    [ 6,  8,  7]),
    (kind(Size::Full,   5..=25,  Placement::Any,      10..=10,         Goal::Chases),   [ 5,  6,  6]),
    (kind(Size::Full,   5..=25,  Placement::ByBorder, 9..=10,          Goal::LastRoll), [ 3,  5,  3]),
    (kind(Size::Any,    10..=30, Placement::Any,      10..=10,         Goal::Contacts), [ 5,  6,  5]),
    (kind(Size::Full,   5..=25,  Placement::ByBorder, 10..=10,         Goal::Losses),   [ 5,  5,  5]),
    (kind(Size::Full,   10..=30, Placement::Any,      11..=11,         Goal::States),   [ 2,  4,  0]),
    (kind(Size::Full,   5..=30,  Placement::ByBorder, 11..=NO_WIN,     Goal::Losses),   [ 2,  6,  2]),
    (kind(Size::Any,    5..=30,  Placement::Any,      11..=NO_WIN,     Goal::Losses),   [ 4,  6,  4]),
    (kind(Size::Full,   10..=35, Placement::Caged,    10..=10,         Goal::States),   [ 2,  2,  1]),
    (kind(Size::Full,   10..=30, Placement::InCorner, 7..=10,          Goal::States),   [ 4,  4,  4]),
    (kind(Size::Small,  0..=15,  Placement::ByBorder, 2..=NO_WIN,      Goal::Losses),   [ 7,  4,  8]),
    (kind(Size::Small,  0..=10,  Placement::ByBorder, 2..=NO_WIN,      Goal::None),     [10,  5, 12]),
    (kind(Size::Small,  5..=30,  Placement::Any,      4..=11,          Goal::Contacts), [ 6,  4,  6]),
    (kind(Size::Thin,   0..=20,  Placement::Any,      1..=NO_WIN,      Goal::Losses),   [ 5,  5,  5]),
    (kind(Size::Oblong, 0..=20,  Placement::ByBorder, 1..=4,           Goal::LastRoll), [ 3,  2,  4]),
    (kind(Size::Any,    5..=35,  Placement::Any,      3..=9,           Goal::States),   [ 7,  3,  4]),
    (kind(Size::Any,    0..=50,  Placement::Any,      1..=NO_WIN,      Goal::None),     [ 4,  3,  4]),
];

#[rustfmt::skip]
static COINS: &[Row] = &[
    (kind(Size::Full,   15..=40, Placement::Rimmed,   10..=10,         Goal::States),   [18; 3]),
    (kind(Size::Full,   30..=45, Placement::Any,      10..=10,         Goal::States),   [12; 3]),
    (kind(Size::Oblong, 15..=40, Placement::Rimmed,   9..=10,          Goal::States),   [13; 3]),
    (kind(Size::Full,   5..=35,  Placement::Caged,    10..=10,         Goal::States),   [ 6; 3]),
    (kind(Size::Any,    10..=40, Placement::Rimmed,   8..=10,          Goal::Contacts), [ 6; 3]),
    (kind(Size::Any,    10..=40, Placement::Rimmed,   11..=11,         Goal::States),   [ 4; 3]),
    (kind(Size::Any,    10..=50, Placement::Rimmed,   3..=NO_WIN,      Goal::Losses),   [ 5; 3]),
    (kind(Size::Full,   10..=40, Placement::ByBorder, 3..=10,          Goal::Losses),   [ 5; 3]),
    (kind(Size::Full,   10..=50, Placement::InCorner, 1..=NO_WIN,      Goal::None),     [ 4; 3]),
    (kind(Size::Small,  10..=50, Placement::Rimmed,   4..=11,          Goal::States),   [ 8; 3]),
    (kind(Size::Thin,   0..=60,  Placement::Any,      2..=NO_WIN,      Goal::None),     [ 6; 3]),
    (kind(Size::Small,  0..=50,  Placement::Any,      1..=NO_WIN,      Goal::None),     [ 5; 3]),
    (kind(Size::Full,   10..=50, Placement::Any,      1..=8,           Goal::None),     [ 5; 3]),
    (kind(Size::Any,    0..=50,  Placement::Any,      2..=NO_WIN,      Goal::None),     [ 5; 3]),
];

/// The judge's kinds, the strongest first, each with its part of `total` boards.
pub(super) fn counts(judge: Judge, total: usize) -> impl Iterator<Item = (&'static Kind, usize)> {
    let rows = match judge.puzzle {
        Puzzle::Marbles => MARBLES,
        Puzzle::Coins => COINS,
    };
    let column = if judge.limit == Limit::NONE { 2 } else { usize::from(judge.yes_or_no) };
    let whole: usize = rows.iter().map(|(_, shares)| shares[column]).sum();
    // Rounding the running sum makes the parts add up.
    rows.iter().scan(0, move |sum, (kind, shares)| {
        let before = *sum * total / whole;
        *sum += shares[column];
        Some((kind, *sum * total / whole - before))
    })
}
