//! Frames in a grid, as SVG. Every word in it is our own, so none needs escaping.

use std::fmt::Write;

use super::{Frame, Picture};
use crate::board::{Cell, Move, Puzzle};

const CELL: i32 = 20;
const MARGIN: i32 = 20;
const LABEL: i32 = 24;
const TITLE: i32 = 30;
const PAGE: i32 = 1000;

impl Picture<'_> {
    pub fn svg(&self) -> String {
        let board = (CELL * self.grid.cols() as i32, CELL * self.grid.rows() as i32);
        let pitch = (board.0.max(4 * CELL) + MARGIN + CELL / 2, LABEL + board.1 + MARGIN);
        let count = self.frames.len() as i32;
        let lines = (count - 1) / (PAGE / pitch.0).max(1) + 1;
        let across = (count - 1) / lines + 1;
        let title: String = match self.title.get(..60) {
            Some(start) => format!("{start}…"),
            None => self.title.clone(),
        };
        let width = (MARGIN + across * pitch.0).max(2 * MARGIN + 11 * title.len() as i32);
        let height = MARGIN + TITLE + lines * pitch.1;

        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\">\n\
             <title>{}</title>\n<defs>{}</defs>\n\
             <rect width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"#ffffff\"/>\n\
             <text x=\"{MARGIN}\" y=\"{}\" font-size=\"16\" font-weight=\"bold\" \
             fill=\"#1f2937\">{title}</text>\n",
            self.title,
            self.layout(board),
            MARGIN + 12,
        );
        for (frame, number) in self.frames.iter().zip(0..) {
            let x = MARGIN + number % across * pitch.0;
            let y = MARGIN + TITLE + LABEL + number / across * pitch.1;
            _ = writeln!(
                svg,
                "<g transform=\"translate({x} {y})\">\
                 <text y=\"-9\" font-size=\"14\" fill=\"#4b5563\">{}</text>\
                 <use href=\"#layout\"/>{}</g>",
                frame.label,
                self.pieces(frame),
            );
        }
        svg + "</svg>\n"
    }

    /// The floor, the walls and the hole, which every frame shares.
    fn layout(&self, (width, height): (i32, i32)) -> String {
        let (mut walls, mut dots) = (String::new(), String::new());
        for cell in self.grid.cells() {
            let (x, y) = centre(cell);
            _ = match self.grid.is_wall(cell) {
                true => write!(walls, "M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2, y - CELL / 2),
                false => write!(dots, "M{} {}h2v2h-2z", x - 1, y - 1),
            };
        }
        let hole = self.grid.hole().map(centre).map_or(String::new(), |(x, y)| {
            format!(
                "<circle cx=\"{x}\" cy=\"{y}\" r=\"8\" fill=\"#111827\" \
                 stroke=\"#16a34a\" stroke-width=\"2\"/>"
            )
        });
        format!(
            "<g id=\"layout\"><rect width=\"{width}\" height=\"{height}\" fill=\"#f5efe2\"/>\
             <path d=\"{dots}\" fill=\"#d6ccb4\"/><path d=\"{walls}\" fill=\"#475569\"/>{hole}</g>"
        )
    }

    /// Each piece, on a trail from where it was. One that has dropped is drawn small.
    fn pieces(&self, frame: &Frame) -> String {
        let colours = match self.grid.puzzle() {
            Puzzle::Marbles => ["#dc2626", "#2563eb"],
            Puzzle::Coins => ["#d97706", "#d97706"],
        };
        let (mut trails, mut discs) = (String::new(), String::new());
        for (piece, colour) in colours.into_iter().enumerate() {
            let came = frame.arrival.and_then(|(step, before)| Some((step, before[piece]?)));
            let ((x, y), radius) = match (frame.pieces[piece], came) {
                (Some(cell), _) => (centre(cell), 7),
                (None, Some((step, from))) => (self.dropped_at(from, step), 4),
                (None, None) => continue,
            };
            if let Some((from_x, from_y)) = came.map(|(_, from)| centre(from)) {
                _ = write!(
                    trails,
                    "<path d=\"M{from_x} {from_y}L{x} {y}\" stroke=\"{colour}\" \
                     stroke-opacity=\"0.3\" stroke-width=\"8\" stroke-linecap=\"round\"/>"
                );
            }
            _ = write!(discs, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{colour}\"/>");
        }
        trails + &discs
    }

    /// In the hole, or just off the edge.
    fn dropped_at(&self, from: Cell, step: Move) -> (i32, i32) {
        let ((x, y), (down, right)) = (centre(from), step.delta());
        let reach = CELL * 3 / 4;
        self.grid.hole().map_or((x + reach * i32::from(right), y + reach * i32::from(down)), centre)
    }
}

fn centre(cell: Cell) -> (i32, i32) {
    (CELL * i32::from(cell.col) + CELL / 2, CELL * i32::from(cell.row) + CELL / 2)
}
