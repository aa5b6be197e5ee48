//! The rules of both puzzles, stated plainly. Everything faster is tested against these.

use super::{Cell, Grid, Move, Position, Puzzle};

/// The cell of each piece after a move, or `None` once it has dropped in the hole or off the board.
pub(crate) type Landing = [Option<Cell>; 2];

/// The result of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Won,
    Lost,
    Moved(Position),
}

pub(crate) fn play(grid: Grid<'_>, from: Position, direction: Move) -> Turn {
    match (grid.puzzle(), land(grid, from, direction)) {
        (_, [Some(first), Some(second)]) => Turn::Moved([first, second]),
        (_, [None, Some(_)]) | (Puzzle::Coins, [Some(_), None]) => Turn::Won,
        _ => Turn::Lost,
    }
}

pub(crate) fn land(grid: Grid<'_>, from: Position, direction: Move) -> Landing {
    match grid.puzzle() {
        Puzzle::Marbles => tilt(grid, from, direction),
        Puzzle::Coins => from.map(|coin| step_coin(grid, coin, direction)),
    }
}

/// Whether the path wins with its last move, and not before.
pub(crate) fn wins(grid: Grid<'_>, path: &[Move]) -> bool {
    let last = path.iter().try_fold(Turn::Moved(grid.start()), |turn, &direction| match turn {
        Turn::Moved(position) => Some(play(grid, position, direction)),
        Turn::Won | Turn::Lost => None,
    });
    last == Some(Turn::Won)
}

fn tilt(grid: Grid<'_>, [red, blue]: Position, direction: Move) -> Landing {
    let (down, right) = direction.delta();
    let lead = |cell: Cell| cell.row as i8 * down + cell.col as i8 * right;
    if lead(red) > lead(blue) {
        let red = roll(grid, red, Some(blue), direction);
        [red, roll(grid, blue, red, direction)]
    } else {
        let blue = roll(grid, blue, Some(red), direction);
        [roll(grid, red, blue, direction), blue]
    }
}

fn roll(grid: Grid<'_>, mut marble: Cell, other: Option<Cell>, direction: Move) -> Option<Cell> {
    loop {
        let next = marble.toward(direction);
        if grid.is_wall(next) || Some(next) == other {
            return Some(marble);
        }
        if Some(next) == grid.hole() {
            return None;
        }
        marble = next;
    }
}

fn step_coin(grid: Grid<'_>, coin: Cell, direction: Move) -> Option<Cell> {
    let next = coin.toward(direction);
    grid.contains(next).then(|| if grid.is_wall(next) { coin } else { next })
}
