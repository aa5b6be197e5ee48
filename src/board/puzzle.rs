//! The basic types of the game: puzzles, moves and cells.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::system::{Error, shown};

/// Which game a board belongs to. Its pieces show which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// Tilt the red marble into the hole, and not the blue one.
    Marbles,
    /// Make exactly one of two coins fall off the board.
    Coins,
}

impl Puzzle {
    pub(crate) const ALL: [Puzzle; 2] = [Puzzle::Marbles, Puzzle::Coins];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Puzzle::Marbles => "marbles",
            Puzzle::Coins => "coins",
        }
    }

    /// The pieces' letters, in the order that a board keeps their cells.
    pub(crate) const fn pieces(self) -> &'static [u8] {
        match self {
            Puzzle::Marbles => b"RBO",
            Puzzle::Coins => b"oo",
        }
    }

    /// How many cells thick the wall around the board must be.
    pub(crate) const fn border(self) -> usize {
        match self {
            Puzzle::Marbles => 1,
            Puzzle::Coins => 0,
        }
    }

    /// How many cells of a side lie within the border.
    pub(crate) const fn inner(self, side: usize) -> usize {
        side.saturating_sub(2 * self.border())
    }

    /// Lists the cells within the border of a board of this size, in reading order.
    pub(crate) fn inner_cells(self, rows: usize, cols: usize) -> Vec<Cell> {
        let inner = |side| self.border()..side - self.border();
        inner(rows).flat_map(|row| inner(cols).map(move |col| Cell::at(row, col))).collect()
    }

    pub(crate) const fn has_room(self, rows: usize, cols: usize) -> bool {
        self.inner(rows) * self.inner(cols) >= self.pieces().len()
    }

    /// The sides that the judges' own tests may have.
    pub(crate) const fn judge_sides(self) -> RangeInclusive<usize> {
        match self {
            Puzzle::Marbles => 3..=10,
            Puzzle::Coins => 1..=20,
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Parses `marbles` or `coins`.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(name: &str) -> Result<Puzzle, Error> {
        Puzzle::ALL.into_iter().find(|puzzle| puzzle.name() == name).ok_or_else(|| {
            Error::usage(format!(
                "the puzzle is marbles or coins, not `{}`",
                shown(name.as_bytes())
            ))
        })
    }
}

/// A move, which acts on both pieces at once. Moves sort as their letters do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// `D`, toward the last row.
    Down,
    /// `L`, toward the first column.
    Left,
    /// `R`, toward the last column.
    Right,
    /// `U`, toward the first row.
    Up,
}

impl Move {
    /// The four moves in alphabetical order, `DLRU`.
    pub const ALL: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

    pub(crate) const fn letter(self) -> u8 {
        b"DLRU"[self as usize]
    }

    pub(crate) fn letters(moves: &[Move]) -> String {
        moves.iter().map(Move::to_string).collect()
    }

    pub(crate) fn from_letter(letter: u8) -> Option<Move> {
        Move::ALL.into_iter().find(|direction| direction.letter() == letter)
    }

    /// The change of row and of column.
    pub(crate) const fn delta(self) -> (i8, i8) {
        // A constant is read in place, where a plain array is written to the stack at each call.
        const DELTAS: [(i8, i8); 4] = [(1, 0), (0, -1), (0, 1), (-1, 0)];
        DELTAS[self as usize]
    }

    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Move::Down | Move::Up)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.letter()).fmt(f)
    }
}

/// Parses a move's letter, in either case.
///
/// ```
/// use tiltmill::Move;
///
/// assert_eq!(["U".parse::<Move>()?, "l".parse()?], [Move::Up, Move::Left]);
/// assert!("UL".parse::<Move>().is_err());
/// # Ok::<(), tiltmill::Error>(())
/// ```
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move, Error> {
        let is_its_letter =
            |direction: &Move| text.as_bytes().eq_ignore_ascii_case(&[direction.letter()]);
        Move::ALL.into_iter().find(is_its_letter).ok_or_else(|| {
            Error::usage(format!("a move is U, D, L or R, not `{}`", shown(text.as_bytes())))
        })
    }
}

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Cell {
    /// Below 64.
    pub row: u8,
    /// Below 64.
    pub col: u8,
}

impl Cell {
    pub(crate) const fn at(row: usize, col: usize) -> Cell {
        Cell { row: row as u8, col: col as u8 }
    }

    /// Gives the next cell in that direction. Off the top or the left it wraps to 255, outside any
    /// board.
    pub(crate) const fn toward(self, direction: Move) -> Cell {
        let (down, right) = direction.delta();
        Cell { row: self.row.wrapping_add_signed(down), col: self.col.wrapping_add_signed(right) }
    }
}

/// The cells of the two moving pieces: red then blue, or the two coins.
pub type Position = [Cell; 2];

/// A position as four bytes, for arithmetic on both pieces at once.
#[inline(always)]
pub(crate) fn to_word([first, second]: Position) -> u32 {
    u32::from_le_bytes([first.row, first.col, second.row, second.col])
}

#[inline(always)]
pub(crate) fn from_word(word: u32) -> Position {
    let bytes = word.to_le_bytes();
    [Cell { row: bytes[0], col: bytes[1] }, Cell { row: bytes[2], col: bytes[3] }]
}
