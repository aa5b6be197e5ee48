//! Boards drawn as frames, side by side: one board move by move, or a sheet of several.

mod subjects;
mod svg;
mod terminal;

use std::borrow::Cow;

use crate::board::rules::{Landing, land};
use crate::board::{Grid, Move};
pub(crate) use subjects::{replay, sheet, solution};

/// A heading and frames. The heading and the labels are ASCII, and never a user's text.
pub(crate) struct Picture<'a> {
    heading: Vec<String>,
    content: Content<'a>,
}

enum Content<'a> {
    Replay { grid: Grid<'a>, steps: Vec<PlayedMove>, mistake: Option<usize> },
    Sheet(Vec<(Grid<'a>, String)>),
}

/// A move, and where it takes the pieces.
struct PlayedMove {
    direction: Move,
    from: Landing,
    to: Landing,
}

struct Frame<'a> {
    grid: Grid<'a>,
    label: String,
    /// The moves since the frame before.
    steps: &'a [PlayedMove],
    has_mistake: bool,
}

impl<'a> Picture<'a> {
    /// Plays the moves until a piece is gone. The move numbered `mistake`, from 1, is marked.
    pub fn replay(
        heading: Vec<String>,
        grid: Grid<'a>,
        moves: &[Move],
        mistake: Option<usize>,
    ) -> Picture<'a> {
        let steps = moves.iter().scan(grid.start().map(Some), |pieces, &direction| {
            let from = *pieces;
            *pieces = land(grid, [from[0]?, from[1]?], direction);
            Some(PlayedMove { direction, from, to: *pieces })
        });
        Picture { heading, content: Content::Replay { grid, steps: steps.collect(), mistake } }
    }

    /// Makes a frame for each move if they all fit, or else puts several moves in each frame.
    fn frames(&self, fits: impl Fn(&[Frame<'_>]) -> bool) -> Vec<Frame<'_>> {
        let start = |grid, label| Frame { grid, label, steps: &[], has_mistake: false };
        let (grid, steps, mistake) = match &self.content {
            Content::Replay { grid, steps, mistake } => (*grid, steps, *mistake),
            Content::Sheet(boards) => {
                return boards.iter().map(|(grid, label)| start(*grid, label.clone())).collect();
            }
        };
        let mut stride = 1;
        loop {
            let mut frames = vec![start(grid, "start".into())];
            for (steps, first) in steps.chunks(stride).zip((1..).step_by(stride)) {
                let has_mistake =
                    mistake.is_some_and(|number| (first..first + steps.len()).contains(&number));
                let label = label(first, steps) + if has_mistake { " !" } else { "" };
                frames.push(Frame { grid, label, steps, has_mistake });
            }
            if stride >= steps.len() || fits(&frames) {
                return frames;
            }
            stride += 1;
        }
    }

    /// Wraps the heading to `width` characters, at blanks where it can.
    fn heading_lines(&self, width: usize) -> Vec<Cow<'_, str>> {
        self.heading.iter().flat_map(|line| textwrap::wrap(line, width)).collect()
    }
}

/// Gives `7 left`, or `7-9 LDR`, or just `7-19` where the letters would be wider than a board.
fn label(first: usize, steps: &[PlayedMove]) -> String {
    let last = first + steps.len() - 1;
    match steps {
        [step] => format!("{first} {}", ["down", "left", "right", "up"][step.direction as usize]),
        _ if steps.len() > 8 => format!("{first}-{last}"),
        _ => {
            let letters: String = steps.iter().map(|step| step.direction.to_string()).collect();
            format!("{first}-{last} {letters}")
        }
    }
}

impl Frame<'_> {
    fn pieces(&self) -> Landing {
        self.steps.last().map_or(self.grid.start().map(Some), |step| step.to)
    }
}

fn longest_label(frames: &[Frame<'_>]) -> usize {
    frames.iter().map(|frame| frame.label.len()).max().unwrap_or(0)
}

/// Wraps frames into bands, which are rows of frames. Each has at least one.
fn bands<'f, 'a>(
    frames: &'f [Frame<'a>],
    width: usize,
    pitch: impl Fn(&Frame<'_>) -> usize,
) -> Vec<&'f [Frame<'a>]> {
    let mut bands = Vec::new();
    let mut first = 0;
    let mut used = 0;
    for (at, frame) in frames.iter().enumerate() {
        if at > first && used + pitch(frame) > width {
            bands.push(&frames[first..at]);
            first = at;
            used = 0;
        }
        used += pitch(frame);
    }
    bands.push(&frames[first..]);
    bands
}

/// Counts the rows of the band's tallest board.
fn band_rows(band: &[Frame<'_>]) -> usize {
    band.iter().map(|frame| frame.grid.rows()).max().unwrap_or(0)
}
