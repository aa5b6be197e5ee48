//! Pictures of boards side by side, whose lines could each pass for a board of one line.
//!
//! ```text
//! ######  ######    The first line may be the top of a marbles board, so it is held back, with
//! #..RB#  #...B#    those that go on as that board would. If a bottom wall closes one that has
//! #.O..#  #.O..#    a marble, they are one bad board. If not, they are read after all.
//! ######  ######
//! ```

use std::collections::VecDeque;

use super::ascii::{is_cell, is_piece, is_separator};
use super::line::{Kind, Line};
use crate::board::MAX_SIDE;

/// A word of cells, and the lines above it in which a word in the same place is walled.
#[derive(Clone, Copy)]
struct WalledWord {
    index: usize,
    start: usize,
    width: usize,
    has_marble: bool,
}

#[derive(Default)]
pub(super) struct Pictures {
    /// The lines that are held back, with their numbers.
    pub held: VecDeque<(u64, Vec<u8>)>,
    columns: Vec<WalledWord>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// The lines so far are no pictures.
    No,
    Perhaps,
    /// The line is the bottom of a walled board with a marble.
    Closes,
}

impl Pictures {
    /// Whether the line may be the top of pictures. One that has the marbles itself is not.
    pub fn begin(&mut self, line: &Line) -> bool {
        self.columns.clear();
        let text = line.ascii.text();
        if !matches!(line.kind, Kind::Rows { .. } | Kind::Text(_))
            || text.contains(&b'/')
            || words(line).filter(|(_, word)| word.len() > 1).nth(1).is_none()
            || is_marbles_board(line)
        {
            return false;
        }
        for (index, (start, word)) in words(line).enumerate() {
            if word.len() > 2 && is_wall(word) {
                self.columns.push(WalledWord {
                    index,
                    start,
                    width: word.len(),
                    has_marble: false,
                });
            }
        }
        !self.columns.is_empty()
    }

    /// Follows each column down into the next line.
    pub fn extend(&mut self, line: &Line) -> Fit {
        let mut closes = false;
        let may_fit = self.held.len() < MAX_SIDE && may_be_pictures(line);
        self.columns.retain_mut(|column| {
            let Some(word) = column.word_in(line).filter(|_| may_fit) else { return false };
            closes |= column.has_marble && is_wall(word);
            column.has_marble |= word.iter().any(|&cell| is_marble(cell));
            word[0] == b'#' && word[word.len() - 1] == b'#'
        });
        match (closes, self.columns.is_empty()) {
            (true, _) => Fit::Closes,
            (false, false) => Fit::Perhaps,
            (false, true) => Fit::No,
        }
    }

    pub fn has_marble(&self) -> bool {
        self.columns.iter().any(|column| column.has_marble)
    }
}

impl WalledWord {
    /// The word below, or else the one that has as many words before it.
    fn word_in<'a>(&self, line: &'a Line) -> Option<&'a [u8]> {
        let fits = |(_, word): &(usize, &[u8])| word.len() == self.width;
        let below = words(line).filter(fits).find(|&(start, _)| start == self.start);
        below.or_else(|| words(line).nth(self.index).filter(fits)).map(|(_, word)| word)
    }
}

pub(super) fn may_be_pictures(line: &Line) -> bool {
    !matches!(line.kind, Kind::Blank | Kind::Header(_)) && !line.ascii.text().contains(&b'/')
}

/// The first words that are all cells, each with its column. Words such as `->` do not count.
pub(super) fn words(line: &Line) -> impl Iterator<Item = (usize, &[u8])> {
    let mut end = 0;
    let all =
        line.ascii.text().split(|&byte| is_separator(byte) || byte == b'|').map(move |word| {
            end += word.len() + 1;
            (line.ascii.column(end - word.len() - 1) as usize, word)
        });
    all.filter(|(_, word)| !word.is_empty() && word.iter().all(|&byte| is_cell(byte)))
        .take(MAX_SIDE)
}

fn is_wall(word: &[u8]) -> bool {
    word.iter().all(|&cell| cell == b'#')
}

fn is_marble(cell: u8) -> bool {
    matches!(cell, b'R' | b'r' | b'B' | b'b')
}

/// Whether the line's words have the pieces, the top and the bottom of one.
fn is_marbles_board(line: &Line) -> bool {
    let pieces = || words(line).flat_map(|(_, word)| word).filter(|&&cell| is_piece(cell));
    let mut ends = words(line).take(1).chain(words(line).last());
    pieces().any(|&cell| is_marble(cell)) && ends.all(|(_, word)| is_wall(word))
}
