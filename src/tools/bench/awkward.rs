//! Checks engines on boards that expose common mistakes, whatever boards they will be timed on.

use std::time::Duration;

use super::Race;
use super::answer_key::AnswerKey;
use super::timed::TimedEngine;
use crate::board::{Board, Cell, Limit, MAX_SIDE, Puzzle, UnpackedBoard};
use crate::system::{Monitor, Result};
use crate::tools::generate::Generator;

/// These files have a small board for each common mistake, and the deepest marbles board known of
/// each size.
const CHOSEN: [&str; 2] = [
    include_str!("../../../datasets/traps.txt"),
    include_str!("../../../datasets/marbles-records.txt"),
];

/// The count, sizes and walls of each kind of random board: small and crowded ones, long and thin
/// ones, and the largest, whose coordinates need every bit.
const RANDOM_KINDS: [(u64, &str, &str); 7] = [
    (120, "1..10x1..10", "0..0.6"),
    (60, "10x10", "0.1..0.3"),
    (30, "10..20x10..20", "0.3..0.5"),
    (20, "1..6x11..64", "0..0.4"),
    (20, "11..64x1..6", "0..0.4"),
    (12, "11..64x11..64", "0..0.4"),
    (12, "64x64", "0.05..0.3"),
];

/// A deeper search of one large board can take the plain rules seconds.
const DEEPEST_ON_LARGE_BOARDS: u32 = 16;

/// Compares each engine with the plain rules on the awkward boards of a puzzle.
pub(super) fn check(race: &Race, puzzle: Puzzle, limit: Limit, monitor: &Monitor) -> Result<()> {
    let mut boards = Vec::new();
    for text in CHOSEN {
        boards.extend(Board::parse_all(text)?.into_iter().filter(|board| board.puzzle() == puzzle));
    }
    for (count, sizes, walls) in RANDOM_KINDS {
        let generator = Generator::new(puzzle, count).size(sizes.parse()?).walls(walls.parse()?);
        boards.extend(generator.seed(13460).run()?.iter());
    }
    let (mut small, large): (Vec<_>, Vec<_>) =
        boards.into_iter().partition(|board| board.rows() * board.cols() <= 400);
    small.extend(small.iter().map(in_far_corner).collect::<Vec<_>>());
    let shallow = Limit::moves(limit.depth().min(DEEPEST_ON_LARGE_BOARDS).into());

    for (boards, limit) in [(small, limit), (large, shallow)] {
        let all = 0..boards.len();
        let mut key = AnswerKey::new(boards.into_iter().collect(), limit, Duration::MAX);
        for spec in race.entrants(&[puzzle]).0 {
            TimedEngine::new(spec, race.simd, 1)?.solve(&mut key, all.clone(), 0, monitor)?;
        }
    }
    Ok(())
}

/// Moves a board to the bottom right of the largest size, and fills the rest with walls. On large
/// random boards the pieces seldom meet, but here they do, and their states need every bit.
fn in_far_corner(board: &Board) -> Board {
    let grid = board.grid();
    let top = MAX_SIDE - grid.rows();
    let left = MAX_SIDE - grid.cols();
    let moved = |cell: Cell| Cell::at(top + usize::from(cell.row), left + usize::from(cell.col));
    let mut large = UnpackedBoard::new(grid.puzzle(), MAX_SIDE, MAX_SIDE);
    large.walls.fill(u64::MAX);
    grid.cells().for_each(|cell| large.set_wall(moved(cell), grid.is_wall(cell)));
    large.pieces = grid.info.pieces.map(moved);
    Board::from_unpacked(&large)
}
