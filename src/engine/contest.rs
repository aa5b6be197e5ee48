//! What a good judge solution does, for comparison: a fixed table cleared for each board, a plain
//! array for a queue, and pieces moved a cell at a time.
//!
//! The board is copied into an array with a frame, so that a move adds a number to a cell's index:
//! ```text
//! ~ ~ ~ ~ ~
//! ~ o . # ~    left is -1, right is +1, up is -5 and down is +5
//! ~ . o . ~    a coin that steps on the frame has fallen
//! ~ ~ ~ ~ ~
//! ```

use super::Solve;
use crate::board::{Cell, Grid, Limit, MAX_SIDE, Puzzle};

const MOST_CELLS: usize = (MAX_SIDE + 2) * (MAX_SIDE + 2);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Floor,
    Wall,
    /// The hole, or the frame.
    Exit,
}

/// The index of each piece's cell.
type Pieces = [usize; 2];

pub(super) struct Contest {
    tiles: Vec<Tile>,
    /// This is indexed by `first * cells + second`.
    visited: Vec<bool>,
    /// It is never popped, so it also lists what to clear in `visited`.
    queue: Vec<Pieces>,
}

impl Default for Contest {
    fn default() -> Contest {
        let visited = vec![false; MOST_CELLS * MOST_CELLS];
        Contest { tiles: Vec::new(), visited, queue: Vec::new() }
    }
}

impl Solve for Contest {
    const NAME: &'static str = "contest";

    fn solve(&mut self, grid: Grid<'_>, limit: Limit) -> Option<u32> {
        let width = grid.cols() + 2;
        let index = |cell: Cell| (usize::from(cell.row) + 1) * width + usize::from(cell.col) + 1;
        self.tiles.clear();
        self.tiles.resize((grid.rows() + 2) * width, Tile::Exit);
        for row in 0..grid.rows() {
            let walls = grid.wall_row(row);
            let tiles = &mut self.tiles[index(Cell::at(row, 0))..][..grid.cols()];
            for (col, tile) in tiles.iter_mut().enumerate() {
                *tile = if walls >> col & 1 == 1 { Tile::Wall } else { Tile::Floor };
            }
        }
        if let Some(hole) = grid.hole() {
            self.tiles[index(hole)] = Tile::Exit;
        }

        let start = grid.start().map(index);
        let offsets = [-1, 1, -(width as isize), width as isize];
        let answer = match grid.puzzle() {
            Puzzle::Marbles => self.search(start, offsets, limit, tilt),
            Puzzle::Coins => self.search(start, offsets, limit, push_coins),
        };
        for [first, second] in self.queue.drain(..) {
            self.visited[first * self.tiles.len() + second] = false;
        }
        answer
    }
}

impl Contest {
    fn search(
        &mut self,
        start: Pieces,
        offsets: [isize; 4],
        limit: Limit,
        play: impl Fn(&[Tile], Pieces, isize) -> Turn,
    ) -> Option<u32> {
        self.visit(start);
        let mut head = 0;
        for moves in 1..=limit.depth() {
            let level = head..self.queue.len();
            if level.is_empty() {
                break;
            }
            head = level.end;
            for at in level {
                for offset in offsets {
                    match play(&self.tiles, self.queue[at], offset) {
                        Turn::Won => return Some(moves),
                        Turn::Lost => {}
                        Turn::Moved(pieces) => self.visit(pieces),
                    }
                }
            }
        }
        None
    }

    fn visit(&mut self, [first, second]: Pieces) {
        let visited = &mut self.visited[first * self.tiles.len() + second];
        if !*visited {
            *visited = true;
            self.queue.push([first, second]);
        }
    }
}

enum Turn {
    Won,
    Lost,
    Moved(Pieces),
}

/// Each marble rolls as if alone. If they stop in one cell, the one that was behind steps back.
fn tilt(tiles: &[Tile], [red, blue]: Pieces, offset: isize) -> Turn {
    let roll = |mut marble: usize| loop {
        let next = marble.wrapping_add_signed(offset);
        match tiles[next] {
            Tile::Floor => marble = next,
            Tile::Wall => return Some(marble),
            Tile::Exit => return None,
        }
    };
    let Some(blue_stop) = roll(blue) else { return Turn::Lost };
    let Some(red_stop) = roll(red) else { return Turn::Won };
    if red_stop != blue_stop {
        return Turn::Moved([red_stop, blue_stop]);
    }
    let behind = red_stop.wrapping_add_signed(-offset);
    let red_leads = red.abs_diff(red_stop) < blue.abs_diff(blue_stop);
    Turn::Moved(if red_leads { [red_stop, behind] } else { [behind, blue_stop] })
}

fn push_coins(tiles: &[Tile], coins: Pieces, offset: isize) -> Turn {
    let push = |coin: usize| {
        let next = coin.wrapping_add_signed(offset);
        match tiles[next] {
            Tile::Floor => Some(next),
            Tile::Wall => Some(coin),
            Tile::Exit => None,
        }
    };
    match coins.map(push) {
        [Some(first), Some(second)] => Turn::Moved([first, second]),
        [None, None] => Turn::Lost,
        _ => Turn::Won,
    }
}
