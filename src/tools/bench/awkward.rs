//! Boards on which a wrong entrant shows itself, whatever boards it is to be timed on.

use super::Race;
use super::timed::{Cases, TimedEngine};
use crate::board::{Block, Board, Cell, Limit, MAX_SIDE, Puzzle, UnpackedBoard};
use crate::system::error::Result;
use crate::system::progress::Monitor;
use crate::tools::generate::Generator;

/// A small board for each common mistake, and the deepest marbles board known of each size.
const CHOSEN: [&str; 2] = [
    include_str!("../../../datasets/traps.txt"),
    include_str!("../../../datasets/marbles-records.txt"),
];

/// How many random boards, of what sizes and with what walls: the small and crowded, the long
/// and thin both ways, and the largest, whose coordinates need every bit.
fn random_kinds(puzzle: Puzzle) -> [(u64, &'static str, &'static str); 6] {
    match puzzle {
        Puzzle::Marbles => [
            (120, "3..10x3..10", "0..0.5"),
            (60, "10x10", "0.1..0.3"),
            (20, "3..6x11..64", "0..0.2"),
            (20, "11..64x3..6", "0..0.2"),
            (12, "11..64x11..64", "0.1..0.3"),
            (12, "64x64", "0.05..0.25"),
        ],
        Puzzle::Coins => [
            (120, "1..9x1..9", "0..0.6"),
            (30, "10..20x10..20", "0.3..0.5"),
            (20, "1..4x21..64", "0..0.5"),
            (20, "21..64x1..4", "0..0.5"),
            (12, "21..64x21..64", "0..0.4"),
            (12, "64x64", "0..0.3"),
        ],
    }
}

/// A deeper search of one large board can take the plain rules seconds.
const DEEPEST_ON_LARGE_BOARDS: u32 = 16;

/// Holds every engine of the race to the plain rules on the awkward boards of a puzzle.
pub(super) fn check(race: &Race, puzzle: Puzzle, monitor: &Monitor) -> Result<()> {
    let mut boards = Vec::new();
    for text in CHOSEN {
        boards.extend(Board::parse_all(text)?.into_iter().filter(|board| board.puzzle() == puzzle));
    }
    for (count, sizes, walls) in random_kinds(puzzle) {
        let generator = Generator::new(puzzle, count).size(sizes.parse()?).walls(walls.parse()?);
        boards.extend(generator.seed(13460).run()?.iter());
    }
    let (mut small, large): (Vec<_>, Vec<_>) =
        boards.into_iter().partition(|board| board.rows() * board.cols() <= 400);
    small.extend(small.iter().map(in_far_corner).collect::<Vec<_>>());
    let shallow = Limit::moves(race.limit.depth().min(DEEPEST_ON_LARGE_BOARDS).into());

    let mut cases = Vec::new();
    for (boards, limit) in [(small, race.limit), (large, shallow)] {
        let blocks = boards.chunks(Block::CAPACITY).map(Block::of);
        cases.extend(blocks.map(|block| Cases::by_the_rules(block, limit)));
    }
    for spec in &race.engines {
        monitor.check()?;
        TimedEngine::new(spec, race.simd, 1)?.solve(&cases)?;
    }
    Ok(())
}

/// The board at the bottom right of the largest size, with walls all over the rest. On large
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
