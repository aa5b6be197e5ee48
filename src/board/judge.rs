//! The five Baekjoon problems, and what sets each apart.

use std::time::Duration;

use super::{Grid, Limit, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Judge {
    pub number: &'static str,
    pub puzzle: Puzzle,
    pub limit: Limit,
    /// It asks only whether the board can be won: `1` or `0`.
    pub yes_or_no: bool,
    /// It asks for the path, on a line after the moves.
    pub wants_path: bool,
}

impl Judge {
    /// The time limit for one board.
    pub const TIME_LIMIT: Duration = Duration::from_secs(2);
    /// The memory limit, in bytes.
    pub const MEMORY_LIMIT: u64 = 512 << 20;

    pub const ALL: [Judge; 5] = [
        Judge { yes_or_no: true, ..Judge::plain("13459", Puzzle::Marbles) },
        Judge::plain("13460", Puzzle::Marbles),
        Judge { wants_path: true, ..Judge::plain("15644", Puzzle::Marbles) },
        Judge { limit: Limit::NONE, ..Judge::plain("15653", Puzzle::Marbles) },
        Judge::plain("16197", Puzzle::Coins),
    ];

    const fn plain(number: &'static str, puzzle: Puzzle) -> Judge {
        Judge { number, puzzle, limit: Limit::JUDGE, yes_or_no: false, wants_path: false }
    }

    /// Whether the board could be one of this judge's own tests.
    pub fn admits(&self, grid: Grid<'_>) -> bool {
        let sides = self.puzzle.judge_sides();
        grid.puzzle() == self.puzzle && sides.contains(&grid.rows()) && sides.contains(&grid.cols())
    }
}
