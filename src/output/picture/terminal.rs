//! Frames side by side, as text.

use std::fmt::Write;

use clap::builder::styling::{AnsiColor, Style};

use super::{Frame, Picture};
use crate::board::Cell;

const WIDTH: usize = 80;
const GAP: usize = 3;

impl Picture<'_> {
    pub fn text(&self, coloured: bool) -> String {
        let longest_label = self.frames.iter().map(|frame| frame.label.len()).max().unwrap_or(0);
        let pitch = self.grid.cols().max(longest_label) + GAP;
        let mut text = format!("{}\n", self.title);
        for frames in self.frames.chunks(((WIDTH + GAP) / pitch).max(1)) {
            let labels: String =
                frames.iter().map(|frame| format!("{:pitch$}", frame.label)).collect();
            _ = writeln!(text, "\n{}", labels.trim_end());
            for row in 0..self.grid.rows() {
                let rows: Vec<_> =
                    frames.iter().map(|frame| self.row(frame, row, coloured)).collect();
                _ = writeln!(text, "{}", rows.join(&" ".repeat(pitch - self.grid.cols())));
            }
        }
        text
    }

    fn row(&self, frame: &Frame, row: usize, coloured: bool) -> String {
        let letter = |cell: Cell| {
            let places = frame.pieces.into_iter().chain([self.grid.hole()]);
            let piece =
                places.zip(self.grid.puzzle().pieces()).find(|(place, _)| *place == Some(cell));
            piece.map_or(if self.grid.is_wall(cell) { '#' } else { '.' }, |(_, &letter)| {
                letter.into()
            })
        };
        let painted = |letter: char| {
            let style = match letter {
                _ if !coloured => Style::new(),
                'R' => AnsiColor::Red.on_default().bold(),
                'B' => AnsiColor::Blue.on_default().bold(),
                'O' => AnsiColor::Green.on_default().bold(),
                'o' => AnsiColor::Yellow.on_default().bold(),
                '.' => Style::new().dimmed(),
                _ => Style::new(),
            };
            format!("{style}{letter}{style:#}")
        };
        (0..self.grid.cols()).map(|col| painted(letter(Cell::at(row, col)))).collect()
    }
}
