//! Frames side by side, as text.

use std::fmt::Write;

use super::{Frame, Picture, band_rows, bands, longest_label};
use crate::board::Cell;

const GAP: usize = 3;
/// Past this, moves share frames. A hundred moves on 10x10 stay under it in 80 columns.
const MAX_LINES: usize = 240;

impl Picture<'_> {
    /// Draws as many frames side by side as fit in `width` columns.
    pub fn text(&self, width: usize, coloured: bool) -> String {
        let pitch_among = |frames: &[Frame<'_>]| {
            let label = longest_label(frames);
            move |frame: &Frame<'_>| frame.grid.cols().max(label) + GAP
        };
        let frames = self.frames(|frames| {
            let bands = bands(frames, width + GAP, pitch_among(frames));
            bands.iter().map(|band| 2 + band_rows(band)).sum::<usize>() <= MAX_LINES
        });
        let pitch = pitch_among(&frames);

        let mut text = self.heading_lines(width).join("\n") + "\n";
        for band in bands(&frames, width + GAP, pitch) {
            let labels: String =
                band.iter().map(|frame| format!("{:1$}", frame.label, pitch(frame))).collect();
            _ = writeln!(text, "\n{}", labels.trim_end());
            for row in 0..band_rows(band) {
                let mut line = String::new();
                for frame in band {
                    let cols = if row < frame.grid.rows() { frame.grid.cols() } else { 0 };
                    for col in 0..cols {
                        push_letter(&mut line, frame.letter(Cell::at(row, col)), coloured);
                    }
                    line += &" ".repeat(pitch(frame) - cols);
                }
                _ = writeln!(text, "{}", line.trim_end());
            }
        }
        text
    }
}

impl Frame<'_> {
    fn letter(&self, cell: Cell) -> char {
        let places = self.pieces().into_iter().chain([self.grid.hole()]);
        let piece = places.zip(self.grid.puzzle().pieces()).find(|(place, _)| *place == Some(cell));
        piece.map_or(if self.grid.is_wall(cell) { '#' } else { '.' }, |(_, &letter)| letter.into())
    }
}

/// Pieces are bold red, blue, green and yellow, and the floor is dim.
fn push_letter(line: &mut String, letter: char, coloured: bool) {
    let style = match letter {
        'R' if coloured => "1;31",
        'B' if coloured => "1;34",
        'O' if coloured => "1;32",
        'o' if coloured => "1;33",
        '.' if coloured => "2",
        _ => return line.push(letter),
    };
    _ = write!(line, "\x1b[{style}m{letter}\x1b[0m");
}
