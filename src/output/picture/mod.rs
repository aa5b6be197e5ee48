//! A board and its solution, drawn move by move.

mod svg;
mod terminal;

use crate::board::rules::{Landing, land};
use crate::board::{Grid, Limit, Move};
use crate::text::counted;

pub(crate) struct Picture<'a> {
    grid: Grid<'a>,
    title: String,
    frames: Vec<Frame>,
}

struct Frame {
    label: String,
    /// The move that led here, and where the pieces were before it.
    arrival: Option<(Move, Landing)>,
    pieces: Landing,
}

impl<'a> Picture<'a> {
    /// `path` is a win within the limit, if there is one.
    pub fn new(grid: Grid<'a>, path: Option<&[Move]>, limit: Limit) -> Picture<'a> {
        let verdict = match (path, limit.get()) {
            (Some(path), _) => {
                let letters: String = path.iter().map(Move::to_string).collect();
                format!("{}, {letters}", counted(path.len() as u64, "move"))
            }
            (None, Some(limit)) => format!("no win within {}", counted(limit, "move")),
            (None, None) => "unsolvable".into(),
        };
        let title = format!("{} {}x{}: {verdict}", grid.puzzle(), grid.rows(), grid.cols());

        let mut pieces = grid.start().map(Some);
        let mut frames = vec![Frame { label: "start".into(), arrival: None, pieces }];
        for (&step, number) in path.unwrap_or_default().iter().zip(1..) {
            let [Some(first), Some(second)] = pieces else { break };
            let before = std::mem::replace(&mut pieces, land(grid, [first, second], step));
            let way = ["down", "left", "right", "up"][step as usize];
            frames.push(Frame {
                label: format!("{number} {way}"),
                arrival: Some((step, before)),
                pieces,
            });
        }
        Picture { grid, title, frames }
    }
}
