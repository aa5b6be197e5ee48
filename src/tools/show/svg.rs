//! Frames on a page, as SVG. Every word in it is our own, so none needs escaping.

use std::fmt::Write;

use itertools::Itertools;

use super::{Content, Frame, Picture, PlayedMove, band_rows, bands, longest_label};
use crate::board::{Board, Cell, Grid, Puzzle};

/// Boards are drawn with cells of this many units, and then scaled down to fit.
const CELL: usize = 20;
/// The page is as large as a laptop's browser shows without scrolling.
const SCREEN_WIDTH: usize = 1280;
const SCREEN_HEIGHT: usize = 660;
const MARGIN: usize = 16;
const HEADING_LINE: usize = 20;
const MAX_HEADING_LINES: usize = 4;
/// This width is enough for a bold capital of the heading.
const HEADING_LETTER: usize = 12;

impl Board {
    /// Draws the board as one `<svg>` element. It has no ids, so any number can share a web page.
    pub fn to_svg(&self) -> String {
        let grid = self.grid();
        let frame = Frame { grid, label: String::new(), steps: &[], has_mistake: false };
        let cell = (32 * CELL / grid.rows().max(grid.cols())).min(CELL);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
         viewBox=\"0 0 {} {}\">{}{}</svg>\n",
            cell * grid.cols(),
            cell * grid.rows(),
            CELL * grid.cols(),
            CELL * grid.rows(),
            floor(grid),
            pieces(&frame, cell)
        )
    }
}

/// The sizes of a page's parts, in pixels.
#[derive(Clone, Copy)]
struct Layout {
    cell: usize,
    font: usize,
    gap: usize,
    label_width: usize,
}

impl Layout {
    fn new(frames: &[Frame<'_>], cell: usize) -> Layout {
        let font = (8 + cell / 2).clamp(11, 14);
        let label_width = longest_label(frames) * font * 3 / 5;
        Layout { cell, font, gap: cell.max(8), label_width }
    }

    /// Finds the layout with the largest cells that is no taller than `height`. If none fits, the
    /// error has the smallest layout that is legible.
    fn within(frames: &[Frame<'_>], height: usize) -> Result<Layout, Layout> {
        let sides = frames.iter().map(|frame| frame.grid.rows().max(frame.grid.cols()));
        let smallest = (200 / sides.max().unwrap_or(1)).clamp(3, 5);
        let mut layouts = (smallest..=CELL).rev().map(|cell| Layout::new(frames, cell));
        layouts.find(|layout| layout.size(frames).1 <= height).ok_or(Layout::new(frames, smallest))
    }

    fn pitch(self, frame: &Frame<'_>) -> usize {
        (self.cell * frame.grid.cols()).max(self.label_width) + self.gap
    }

    fn label_height(self) -> usize {
        self.gap / 2 + self.font + 4
    }

    fn band_height(self, band: &[Frame<'_>]) -> usize {
        self.label_height() + self.cell * band_rows(band)
    }

    fn bands<'f, 'a>(self, frames: &'f [Frame<'a>]) -> Vec<&'f [Frame<'a>]> {
        bands(frames, SCREEN_WIDTH - 2 * MARGIN + self.gap, |frame| self.pitch(frame))
    }

    fn size(self, frames: &[Frame<'_>]) -> (usize, usize) {
        self.bands(frames).iter().fold((0, 0), |(width, height), band| {
            let own: usize = band.iter().map(|frame| self.pitch(frame)).sum();
            (width.max(own.saturating_sub(self.gap)), height + self.band_height(band))
        })
    }
}

impl Picture<'_> {
    /// A replay fits one screen. A sheet does too, until its boards would be too small to read.
    pub fn svg(&self) -> String {
        let mut heading = self.heading_lines((SCREEN_WIDTH - 2 * MARGIN) / HEADING_LETTER);
        if heading.len() > MAX_HEADING_LINES {
            heading.splice(MAX_HEADING_LINES - 2..heading.len() - 1, ["...".into()]);
        }
        let top = MARGIN + HEADING_LINE * heading.len();
        let room = SCREEN_HEIGHT - top - MARGIN;
        let frames = self.frames(|frames| Layout::within(frames, room).is_ok());
        let (Ok(layout) | Err(layout)) = Layout::within(&frames, room);
        let (width, height) = layout.size(&frames);
        let width = heading.iter().map(|line| HEADING_LETTER * line.len()).fold(width, usize::max);
        let width = width + 2 * MARGIN;
        let height = top + height + MARGIN;

        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             font-size=\"{}\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"#ffffff\"/>\n",
            layout.font,
            self.heading.join("; "),
        );
        for (line, number) in heading.iter().zip(1..) {
            _ = writeln!(
                svg,
                "<text x=\"{MARGIN}\" y=\"{}\" font-size=\"14\" font-weight=\"bold\" \
                 fill=\"#1f2937\">{line}</text>",
                MARGIN + HEADING_LINE * number - 7,
            );
        }
        if let Content::Replay { grid, .. } = self.content {
            _ = writeln!(svg, "<defs><g id=\"floor\">{}</g></defs>", floor(grid));
        }
        let mut y = top;
        for band in layout.bands(&frames) {
            let mut x = MARGIN;
            for frame in band {
                svg += &self.frame(frame, layout, (x, y + layout.label_height()));
                x += layout.pitch(frame);
            }
            y += layout.band_height(band);
        }
        svg + "</svg>\n"
    }

    fn frame(&self, frame: &Frame<'_>, layout: Layout, (x, y): (usize, usize)) -> String {
        let ink = match frame.has_mistake {
            true => "fill=\"#dc2626\" font-weight=\"bold\"",
            false => "fill=\"#4b5563\"",
        };
        let floor = match self.content {
            Content::Replay { .. } => "<use href=\"#floor\"/>".into(),
            Content::Sheet(_) => floor(frame.grid),
        };
        format!(
            "<g transform=\"translate({x} {y})\"><text y=\"-4\" {ink}>{}</text>\
             <g transform=\"scale({})\">{floor}{}</g></g>\n",
            frame.label,
            layout.cell as f64 / CELL as f64,
            pieces(frame, layout.cell),
        )
    }
}

/// Draws the floor, the walls and the hole, which never move.
fn floor(grid: Grid<'_>) -> String {
    let mut walls = String::new();
    let mut dots = String::new();
    let half = CELL as i32 / 2;
    for cell in grid.cells() {
        let (x, y) = centre(cell);
        _ = match grid.is_wall(cell) {
            true => write!(walls, "M{} {}h{CELL}v{CELL}h-{CELL}z", x - half, y - half),
            false => write!(dots, "M{} {}h2v2h-2z", x - 1, y - 1),
        };
    }
    let hole = grid.hole().map(centre).map_or(String::new(), |(x, y)| {
        format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"8\" fill=\"#111827\" \
             stroke=\"#16a34a\" stroke-width=\"2\"/>"
        )
    });
    format!(
        "<rect width=\"{}\" height=\"{}\" fill=\"#f5efe2\"/>\
         <path d=\"{dots}\" fill=\"#d6ccb4\"/><path d=\"{walls}\" fill=\"#475569\"/>{hole}",
        CELL * grid.cols(),
        CELL * grid.rows(),
    )
}

/// Draws each piece with the trail of the frame's moves. One that has dropped is drawn small.
fn pieces(frame: &Frame<'_>, cell_pixels: usize) -> String {
    let colours = match frame.grid.puzzle() {
        Puzzle::Marbles => ["#dc2626", "#2563eb"],
        Puzzle::Coins => ["#ea580c", "#ea580c"],
    };
    // The radius is at least three pixels, however small the cells are.
    let radius = (3 * CELL / cell_pixels).max(7);
    let mut trails = String::new();
    let mut discs = String::new();
    for (piece, colour) in colours.into_iter().enumerate() {
        let first = frame.steps.first().and_then(|step| step.from[piece]);
        let mut trail = vec![centre(first.unwrap_or(frame.grid.start()[piece]))];
        trail.extend(frame.steps.iter().filter_map(|step| arrival(frame.grid, step, piece)));
        trail.dedup();
        if trail.len() > 1 {
            _ = write!(
                trails,
                "<path d=\"M{}\" fill=\"none\" stroke=\"{colour}\" stroke-opacity=\"0.4\" \
                 stroke-width=\"{}\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>",
                trail.iter().map(|(x, y)| format!("{x} {y}")).join("L"),
                radius + 1,
            );
        }
        let (x, y) = trail[trail.len() - 1];
        let radius = if frame.pieces()[piece].is_some() { radius } else { radius * 3 / 5 };
        _ = write!(discs, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{colour}\"/>");
    }
    trails + &discs
}

/// Finds where a move leaves a piece: on a cell, in the hole, or just off the edge.
fn arrival(grid: Grid<'_>, step: &PlayedMove, piece: usize) -> Option<(i32, i32)> {
    if let Some(cell) = step.to[piece].or(grid.hole()) {
        return Some(centre(cell));
    }
    let (x, y) = centre(step.from[piece]?);
    let (down, right) = step.direction.delta();
    let reach = CELL as i32 * 3 / 4;
    Some((x + reach * i32::from(right), y + reach * i32::from(down)))
}

fn centre(cell: Cell) -> (i32, i32) {
    let middle = |line: u8| (CELL * usize::from(line) + CELL / 2) as i32;
    (middle(cell.col), middle(cell.row))
}
