//! The rules of both puzzles, stated plainly. Everything faster is tested against these.

use super::{Cell, Grid, Move, Position, Puzzle};

/// Where each piece is after a move: `None` once it has dropped in the hole or off the board.
pub(crate) type Landing = [Option<Cell>; 2];

/// What a move comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Won,
    Lost,
    Moved(Position),
}

pub(crate) fn play(grid: Grid<'_>, from: Position, step: Move) -> Turn {
    match (grid.puzzle(), land(grid, from, step)) {
        (_, [Some(first), Some(second)]) => Turn::Moved([first, second]),
        (_, [None, Some(_)]) | (Puzzle::Coins, [Some(_), None]) => Turn::Won,
        _ => Turn::Lost,
    }
}

pub(crate) fn land(grid: Grid<'_>, from: Position, step: Move) -> Landing {
    match grid.puzzle() {
        Puzzle::Marbles => tilt(grid, from, step),
        Puzzle::Coins => from.map(|coin| step_coin(grid, coin, step)),
    }
}

/// Whether the path wins with its last move, and not before.
pub(crate) fn wins(grid: Grid<'_>, path: &[Move]) -> bool {
    let last = path.iter().try_fold(Turn::Moved(grid.start()), |turn, &step| match turn {
        Turn::Moved(position) => Some(play(grid, position, step)),
        Turn::Won | Turn::Lost => None,
    });
    last == Some(Turn::Won)
}

fn tilt(grid: Grid<'_>, [red, blue]: Position, step: Move) -> Landing {
    let (down, right) = step.delta();
    let lead = |cell: Cell| cell.row as i8 * down + cell.col as i8 * right;
    if lead(red) > lead(blue) {
        let red = roll(grid, red, Some(blue), step);
        [red, roll(grid, blue, red, step)]
    } else {
        let blue = roll(grid, blue, Some(red), step);
        [roll(grid, red, blue, step), blue]
    }
}

fn roll(grid: Grid<'_>, mut marble: Cell, other: Option<Cell>, step: Move) -> Option<Cell> {
    loop {
        let next = marble.toward(step);
        if grid.is_wall(next) || Some(next) == other {
            return Some(marble);
        }
        if Some(next) == grid.hole() {
            return None;
        }
        marble = next;
    }
}

fn step_coin(grid: Grid<'_>, coin: Cell, step: Move) -> Option<Cell> {
    let next = coin.toward(step);
    grid.contains(next).then(|| if grid.is_wall(next) { coin } else { next })
}
