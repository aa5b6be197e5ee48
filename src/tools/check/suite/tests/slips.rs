//! The slips that the built-in set must catch. The traps alone catch the `COMMON` ones.

use super::solver::Slip::{self, *};
use super::solver::{DOWN, LEFT, RIGHT, Try, UP, place};

pub type Slips = &'static [(&'static str, Slip)];

pub const COMMON: Slips = &[
    ("an eleventh move", Depth(11)),
    ("nine moves", Depth(9)),
    ("a table for each piece", TablePerPiece),
];

pub const COMMON_IN_MARBLES: Slips = &[
    ("blue may follow red in", Outcome(|it| it.gone[1] &= !it.gone[0])),
    ("red always first", BlueFirst(|_, _| false)),
    ("blue always first", BlueFirst(|_, _| true)),
    ("marbles share a cell", MarblesShareACell),
    ("blue dropping ends the search", GivesUp(|it| it.gone[1])),
    ("red must move", Skips(|it| it.distance(0) == 0)),
    ("red plugs the hole", RedPlugsTheHole),
];

pub const COMMON_IN_COINS: Slips = &[
    ("both may fall", Outcome(|it| it.gone[1] &= !it.gone[0])),
    (
        "coins block each other",
        Outcome(|it| undo_if(it, it.to[0] == it.from[1] || it.to[1] == it.from[0])),
    ),
    ("a wall stops both", Outcome(|it| undo_if(it, it.distance(0) == 0 || it.distance(1) == 0))),
    ("only the first coin counts", Outcome(|it| it.gone[0] |= it.gone[1])),
];

#[rustfmt::skip]
pub const RARE_IN_BOTH: Slips = &[
    ("key without the last column", Key(|[a, b, c, _], _| a << 16 | b << 8 | c)),
    ("key with a row for a column", Key(|[a, b, c, _], _| a << 24 | b << 16 | c << 8 | a)),
    ("key by rows, not columns", Key(|[a, b, c, d], (rows, _)| (a * rows + b) * 1000 + c * rows + d)),
    ("key of cells times 64", Key(|[a, b, c, d], (_, cols)| (a * cols + b) * 64 + c * cols + d)),
    ("key hashed by 31", Key(|[a, b, c, d], _| (a * 10 + b) * 31 + c * 10 + d)),
    ("key modulo 1009", Key(|[a, b, c, d], _| (((a * 20 + b) * 20 + c) * 20 + d) % 1009)),
    ("key modulo 4093", Key(|[a, b, c, d], _| (((a * 32 + b) * 32 + c) * 32 + d) % 4093)),
    ("key modulo 10007", Key(|[a, b, c, d], _| (((a * 32 + b) * 32 + c) * 32 + d) % 10007)),
    ("key of a product", Key(|[a, b, c, d], _| (a * 20 + b + 1) * (c * 20 + d + 1))),
    ("key in base 7", Key(|[a, b, c, d], _| ((a * 7 + b) * 7 + c) * 7 + d)),
    ("queue of 100", QueueDrops(100)),
    ("queue of 256", QueueDrops(256)),
    ("queue of 400", QueueDrops(400)),
    ("ring of 64", QueueWraps(64)),
    ("ring of 100", QueueWraps(100)),
    ("last corner unread", SeesWall(|at, board| at == last_cell(board))),
    ("first piece's start is a wall", SeesWall(|at, board| at == place(board.grid().start()[0]))),
    ("second piece's start is a wall", SeesWall(|at, board| at == place(board.grid().start()[1]))),
    ("both dropping ends the search", GivesUp(|it| it.gone == [true; 2])),
    ("both may drop upward", Outcome(|it| it.gone[1] &= !(it.gone[0] && it.direction == UP))),
    ("pieces may not touch", Skips(|it| (it.to[0].0 - it.to[1].0).abs() + (it.to[0].1 - it.to[1].1).abs() == 1)),
];

#[rustfmt::skip]
pub const RARE_IN_MARBLES: Slips = &[
    ("key of an unordered pair", Key(|[a, b, c, d], _| (a * 10 + b).min(c * 10 + d) * 100 + (a * 10 + b).max(c * 10 + d))),
    ("key with three bits a field", Key(|[a, b, c, d], _| a << 9 | b << 6 | c << 3 | d)),
    ("key cut to twelve bits", Key(|[a, b, c, d], _| (a * 1000 + b * 100 + c * 10 + d) & 0xfff)),
    ("key with the last column clamped", Key(|[a, b, c, d], _| a * 1000 + b * 100 + c * 10 + d.min(7))),
    ("eighth row and column unread", SeesWall(|at, _| at == (8, 8))),
    ("rolls of six", Roll(|_, _| 6)),
    ("blue rolls six, to the left", Roll(|marble, direction| if marble == 1 && direction == LEFT { 6 } else { 9 })),
    ("red rolls six, downward", Roll(|marble, direction| if marble == 0 && direction == DOWN { 6 } else { 9 })),
    ("a hole seven cells off is missed", Outcome(|it| it.gone[0] &= it.distance(0) < 7)),
    ("blue seven cells off does not follow", Outcome(|it| it.gone[1] &= !it.gone[0] || it.distance(1) < 7)),
    ("blue right behind does not follow", Outcome(|it| it.gone[1] &= !it.gone[0] || it.distance(1) != it.distance(0) + 1)),
    ("blue rests on a hole in the last row", Outcome(|it| it.gone[1] &= it.gone[0] || it.direction != DOWN || it.to[1].0 != it.size.0 - 2)),
    ("blue rests on a hole one cell off", Outcome(|it| it.gone[1] &= it.gone[0] || it.distance(1) > 1)),
    ("a drop in the first corner is missed", Outcome(|it| it.gone[0] &= it.to[0] != (1, 1))),
    ("wrong order upward", BlueFirst(|it, should| should && it.direction != UP)),
    ("wrong order when touching", BlueFirst(|it, should| should && (it.from[0].1 - it.from[1].1).abs() != 1)),
    ("wrong order in the eighth row", BlueFirst(|it, should| should != (it.from[0].0 == 8 && it.direction == RIGHT))),
    ("wrong order when far apart", BlueFirst(|it, should| should && (it.from[0].0 - it.from[1].0).abs() < 6)),
    ("blue must move", Skips(|it| it.distance(1) == 0)),
    ("red may not take blue's cell as blue stays near", Skips(|it| it.to[0] == it.from[1] && it.distance(1) == 1)),
];

#[rustfmt::skip]
pub const RARE_IN_COINS: Slips = &[
    ("key of digits", Key(|[a, b, c, d], _| a * 1000 + b * 100 + c * 10 + d)),
    ("key of cells times 100", Key(|[a, b, c, d], _| (a * 20 + b) * 100 + c * 20 + d)),
    ("key of the coins' offset", Key(|[a, b, c, d], _| (a - c) * 100 + b - d)),
    ("key of a sum", Key(|[a, b, c, d], _| (a + c) * 100 + b + d)),
    ("queue of 1000", QueueDrops(1000)),
    ("queue of 4096", QueueDrops(4096)),
    ("ring of 1024", QueueWraps(1024)),
    ("rows and columns swapped", Edge(|(rows, cols)| (cols, rows))),
    ("nineteen columns", Edge(|(rows, cols)| (rows, cols.min(19)))),
    ("twentieth row unread", SeesWall(|at, _| at.0 == 19)),
    ("never straight back", Skips(|it| it.direction == (-it.last_direction.0, -it.last_direction.1))),
    ("merging ends the search", GivesUp(|it| it.to[0] == it.to[1])),
    ("the second coin cannot leave leftward", Outcome(|it| it.gone[0] |= it.gone[1] && it.direction == LEFT)),
    ("a fall needs the other coin to move", Outcome(|it| undo_if(it, it.gone != [false; 2] && it.distance(0) != it.distance(1)))),
];

pub const RARE_IN_PATHS: Slips = &[
    ("a buffer of nine letters", Path(|path| path.truncate(9))),
    (
        "the tenth letter overwrites the first",
        Path(|path| path[0] = *path.get(9).unwrap_or(&path[0])),
    ),
    (
        "long paths come backward",
        Path(|path| {
            if path.len() > 8 {
                path.reverse()
            }
        }),
    ),
];

pub const RARE_WITH_NO_LIMIT: Slips = &[
    ("a depth of 10", Depth(10)),
    ("a depth of 22", Depth(22)),
    ("a depth of 64", Depth(64)),
    ("a depth of 100", Depth(100)),
    ("queue of 800", QueueDrops(800)),
];

fn undo_if(tried: &mut Try, undo: bool) {
    if undo {
        tried.to = tried.from;
        tried.gone = [false; 2];
    }
}

/// Returns the bottom right cell within any border.
fn last_cell(board: &crate::Board) -> (i32, i32) {
    let border = board.puzzle().border();
    ((board.rows() - 1 - border) as i32, (board.cols() - 1 - border) as i32)
}
