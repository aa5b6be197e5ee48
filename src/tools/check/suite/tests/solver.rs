//! A solution as a contestant would write it, with room for one slip.

use std::collections::HashSet;

use crate::board::{Board, Cell, Judge, Puzzle};

/// A row and a column, or a change of both.
pub type Place = (i32, i32);

pub const UP: Place = (-1, 0);
pub const DOWN: Place = (1, 0);
pub const LEFT: Place = (0, -1);
pub const RIGHT: Place = (0, 1);

#[derive(Clone, Copy)]
pub enum Slip {
    None,
    /// The visited key of both rows and columns, given the board's size.
    Key(fn([i32; 4], Place) -> i32),
    /// A visited table for each piece.
    TablePerPiece,
    /// A queue that ignores what it has no room for.
    QueueDrops(usize),
    /// A ring buffer that writes over what it has yet to read.
    QueueWraps(usize),
    /// The most moves that are tried.
    Depth(usize),
    /// The most cells that a marble rolls, given which it is and the direction.
    Roll(fn(usize, Place) -> i32),
    /// Whether to take an open cell for a wall.
    SeesWall(fn(Place, &Board) -> bool),
    /// The size that coins are taken to fall off.
    Edge(fn(Place) -> Place),
    /// Whether the blue marble rolls first, given whether it should.
    BlueFirst(fn(&Try, bool) -> bool),
    /// Changes a move's result.
    Outcome(fn(&mut Try)),
    /// Whether a move that goes on is left out of the search.
    Skips(fn(&Try) -> bool),
    /// Whether a move ends the search with no win.
    GivesUp(fn(&Try) -> bool),
    MarblesShareACell,
    RedPlugsTheHole,
    /// Changes the letters of the path.
    Path(fn(&mut Vec<u8>)),
}

/// One move of the search.
#[derive(Clone, Copy)]
pub struct Try {
    pub from: [Place; 2],
    pub to: [Place; 2],
    pub gone: [bool; 2],
    pub direction: Place,
    /// The move that led to `from`.
    pub last_direction: Place,
    pub size: Place,
}

impl Try {
    pub fn distance(&self, piece: usize) -> i32 {
        (self.to[piece].0 - self.from[piece].0).abs()
            + (self.to[piece].1 - self.from[piece].1).abs()
    }
}

pub fn place(cell: Cell) -> Place {
    (cell.row.into(), cell.col.into())
}

fn ahead((row, col): Place, direction: Place) -> Place {
    (row + direction.0, col + direction.1)
}

pub struct Solver<'a> {
    pub board: &'a Board,
    pub slip: Slip,
}

impl Solver<'_> {
    /// Returns what it prints for this judge.
    pub fn reply(&self, judge: Judge) -> String {
        let limit = match self.slip {
            Slip::Depth(moves) => moves,
            _ => judge.limit.depth() as usize,
        };
        let Some(mut path) = self.search(limit) else {
            return if judge.yes_or_no { "0" } else { "-1" }.into();
        };
        let moves = if judge.yes_or_no { 1 } else { path.len() };
        if let Slip::Path(change) = self.slip {
            change(&mut path);
        }
        format!("{moves}\n{}", String::from_utf8_lossy(if judge.wants_path { &path } else { &[] }))
    }

    fn search(&self, limit: usize) -> Option<Vec<u8>> {
        let size = (self.board.rows() as i32, self.board.cols() as i32);
        let start = self.board.grid().start().map(place);
        let mut seen = HashSet::new();
        let mut queue = vec![(start, (0, 0), Vec::new())];
        let mut head = 0;
        self.visit(&mut seen, start, size);
        while let Some((from, last_direction, path)) = queue.get(head).cloned() {
            head += 1;
            if path.len() >= limit {
                continue;
            }
            for (direction, letter) in [(UP, b'U'), (LEFT, b'L'), (DOWN, b'D'), (RIGHT, b'R')] {
                let tried = self.play(Try {
                    from,
                    to: from,
                    gone: [false; 2],
                    direction,
                    last_direction,
                    size,
                });
                let path = || [&path[..], &[letter]].concat();
                match (tried.gone, self.slip) {
                    (_, Slip::GivesUp(gives_up)) if gives_up(&tried) => return None,
                    ([true, false], _) => return Some(path()),
                    ([false, true], _) if self.board.puzzle() == Puzzle::Coins => {
                        return Some(path());
                    }
                    ([_, true], _) => {}
                    (_, Slip::Skips(skips)) if skips(&tried) => {}
                    (_, Slip::QueueDrops(room)) if queue.len() >= room => {}
                    _ if !self.visit(&mut seen, tried.to, size) => {}
                    (_, slip) => {
                        if matches!(slip, Slip::QueueWraps(room) if queue.len() - head >= room) {
                            head += 1;
                        }
                        queue.push((tried.to, direction, path()));
                    }
                }
            }
        }
        None
    }

    /// Marks the position as visited, and says whether it is new.
    fn visit(&self, seen: &mut HashSet<[i32; 4]>, [red, blue]: [Place; 2], size: Place) -> bool {
        let both = [red.0, red.1, blue.0, blue.1];
        match self.slip {
            Slip::Key(key) => seen.insert([key(both, size); 4]),
            Slip::TablePerPiece => {
                seen.insert([red.0, red.1, -1, -1]) | seen.insert([-1, -1, blue.0, blue.1])
            }
            _ => seen.insert(both),
        }
    }

    fn play(&self, mut tried: Try) -> Try {
        match self.board.puzzle() {
            Puzzle::Marbles => self.tilt(&mut tried),
            Puzzle::Coins => self.push(&mut tried),
        }
        if let Slip::Outcome(change) = self.slip {
            change(&mut tried);
        }
        tried
    }

    fn is_wall(&self, place: Place) -> bool {
        self.board.grid().is_wall(Cell { row: place.0 as u8, col: place.1 as u8 })
            || matches!(self.slip, Slip::SeesWall(sees) if sees(place, self.board))
    }

    fn tilt(&self, tried: &mut Try) {
        let hole = self.board.grid().hole().map(place);
        let direction = tried.direction;
        let lead = |(row, col): Place| row * direction.0 + col * direction.1;
        let blue_first = match (self.slip, lead(tried.from[1]) > lead(tried.from[0])) {
            (Slip::BlueFirst(choose), should) => choose(tried, should),
            (_, should) => should,
        };
        let Try { to, gone, .. } = tried;
        for own in if blue_first { [1, 0] } else { [0, 1] } {
            let (other_blocks, most) = match self.slip {
                Slip::MarblesShareACell => (false, i32::MAX),
                Slip::RedPlugsTheHole => (true, i32::MAX),
                Slip::Roll(most) => (!gone[1 - own], most(own, direction)),
                _ => (!gone[1 - own], i32::MAX),
            };
            for _ in 0..most {
                let next = ahead(to[own], direction);
                if gone[own] || self.is_wall(next) || other_blocks && next == to[1 - own] {
                    break;
                }
                to[own] = next;
                gone[own] = Some(next) == hole;
            }
        }
    }

    fn push(&self, tried: &mut Try) {
        let (rows, cols) =
            if let Slip::Edge(edge) = self.slip { edge(tried.size) } else { tried.size };
        for own in 0..2 {
            let next = ahead(tried.from[own], tried.direction);
            tried.gone[own] = !(0..rows).contains(&next.0) || !(0..cols).contains(&next.1);
            if !self.is_wall(next) {
                tried.to[own] = next;
            }
        }
    }
}
