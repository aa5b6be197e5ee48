//! The options that shape random boards: their sizes, their walls and their answers.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::random::Chance;
use super::spelling::{self, MAX_INDEX, Parsed};
use crate::board::{MAX_SIDE, Puzzle};
use crate::system::{Error, Result};

/// Everything that a board depends on, except its index.
#[derive(Clone, Debug)]
pub(crate) struct GeneratorOptions {
    pub puzzle: Puzzle,
    /// The largest of these sizes must have room for the pieces.
    pub sizes: Sizes,
    pub walls: RangeInclusive<Chance>,
    pub named_seed: Option<u64>,
    pub wanted: Option<Wanted>,
    /// Whether a board gets its wanted answer by a climb, instead of being drawn again.
    pub climbs: bool,
}

impl GeneratorOptions {
    /// Returns the puzzle's defaults: the judge's largest size, and a wall chance of 0.25.
    pub fn standard(puzzle: Puzzle) -> GeneratorOptions {
        GeneratorOptions::of_size(puzzle, default_size(puzzle))
    }

    pub fn of_size(puzzle: Puzzle, (rows, cols): (usize, usize)) -> GeneratorOptions {
        let sizes = Sizes { rows: rows..=rows, cols: cols..=cols };
        let walls = Chance::QUARTER..=Chance::QUARTER;
        GeneratorOptions { puzzle, sizes, walls, named_seed: None, wanted: None, climbs: false }
    }
}

/// Returns the judge's largest size, as rows and columns.
pub(crate) fn default_size(puzzle: Puzzle) -> (usize, usize) {
    (*puzzle.judge_sides().end(), *puzzle.judge_sides().end())
}

/// The size of generated boards, border included. From ranges, each board draws its own.
///
/// ```
/// use tiltmill::Sizes;
///
/// assert_eq!("4..10x8".parse::<Sizes>()?, Sizes::new(4..=10, 8..=8)?);
/// assert_eq!("12".parse::<Sizes>()?.single()?, (12, 12));
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub(crate) rows: RangeInclusive<usize>,
    pub(crate) cols: RangeInclusive<usize>,
}

impl Sizes {
    /// Allows every size with rows and columns in these ranges.
    ///
    /// # Errors
    /// A range is reversed, or a side is not from 1 to 64.
    pub fn new(rows: RangeInclusive<usize>, cols: RangeInclusive<usize>) -> Result<Sizes, Error> {
        for sides in [&rows, &cols] {
            in_order(sides)?;
            if *sides.start() < 1 || *sides.end() > MAX_SIDE {
                return Err(Error::usage(SIDE_EXPECTED));
            }
        }
        Ok(Sizes { rows, cols })
    }

    /// Returns the rows and the columns, for a job that takes one size.
    ///
    /// # Errors
    /// There are several sizes.
    pub fn single(&self) -> Result<(usize, usize), Error> {
        let is_single = (*self.rows.start(), *self.cols.start()) == self.largest();
        if is_single {
            Ok(self.largest())
        } else {
            Err(Error::usage("expected one size, not a range"))
        }
    }

    /// Returns the most rows and the most columns.
    pub(crate) fn largest(&self) -> (usize, usize) {
        (*self.rows.end(), *self.cols.end())
    }

    pub(crate) fn most_cells(&self) -> usize {
        self.rows.end() * self.cols.end()
    }
}

/// Parses `ROWSxCOLS`, where either may be a range like `4..10`, or one number for a square.
impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Sizes, Error> {
        let (rows, cols) = match text.split_once(TIMES) {
            Some(sides) => sides,
            None if spelling::whole_number(text).is_ok() => (text, text),
            None => return Err(Error::usage("expected ROWSxCOLS, like 10x10 or 5..10x5..10")),
        };
        let sides = |text| spelling::range(text, 1..=MAX_SIDE, side).map_err(Error::usage);
        Ok(Sizes { rows: sides(rows)?, cols: sides(cols)? })
    }
}

/// The chance that a cell is a wall. From a range, each board draws its own.
///
/// ```
/// use tiltmill::Walls;
///
/// assert_eq!("0..0.6".parse::<Walls>()?, Walls::new(0.0..=0.6)?);
/// assert_eq!("0.25".parse::<Walls>()?, Walls::new(0.25..=0.25)?);
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walls(pub(crate) RangeInclusive<Chance>);

impl Walls {
    /// Allows every chance in the range.
    ///
    /// # Errors
    /// The range is reversed, or a chance is not from 0 to 1.
    pub fn new(chances: RangeInclusive<f64>) -> Result<Walls, Error> {
        let walls = Chance::new(*chances.start())?..=Chance::new(*chances.end())?;
        in_order(&walls).map(|()| Walls(walls))
    }
}

/// Parses a chance like `0.25`, or a range like `0..0.6`.
impl FromStr for Walls {
    type Err = Error;

    fn from_str(text: &str) -> Result<Walls, Error> {
        Walls::new(spelling::range(text, 0.0..=1.0, probability).map_err(Error::usage)?)
    }
}

/// The answers that generated boards must have, with no limit on the moves.
///
/// ```
/// use tiltmill::Wanted;
///
/// assert_eq!("9..11".parse::<Wanted>()?, Wanted::Moves(9..=11));
/// assert_eq!("unsolvable".parse::<Wanted>()?, Wanted::Unsolvable);
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// The shortest win has this many moves.
    Moves(RangeInclusive<u64>),
    /// There is no win.
    Unsolvable,
}

/// Parses a number of moves, a range like `9..11` or `20..`, or `unsolvable`.
impl FromStr for Wanted {
    type Err = Error;

    fn from_str(text: &str) -> Result<Wanted, Error> {
        if text == "unsolvable" {
            return Ok(Wanted::Unsolvable);
        }
        let moves = spelling::range(text, 0..=MAX_INDEX, spelling::count).map_err(Error::usage)?;
        Ok(Wanted::Moves(moves))
    }
}

/// The characters that may stand between the rows and the columns.
pub(crate) const TIMES: [char; 3] = ['x', 'X', '×'];
const SIDE_EXPECTED: &str = "expected a side from 1 to 64";

pub(super) fn in_order<T: PartialOrd>(range: &RangeInclusive<T>) -> Result<()> {
    if range.is_empty() { Err(Error::usage("the range is reversed")) } else { Ok(()) }
}

pub(crate) fn side(text: &str) -> Parsed<usize> {
    let side = spelling::within(text, 1..=MAX_SIDE as u64).map_err(|_| SIDE_EXPECTED)?;
    Ok(side as usize)
}

pub(crate) fn probability(text: &str) -> Parsed<f64> {
    let value = text.parse().unwrap_or(f64::NAN);
    Chance::new(value).map(|_| value).map_err(|error| error.to_string())
}

/// Refuses a size that no board of the puzzle has.
pub(crate) fn require_room(puzzle: Puzzle, rows: usize, cols: usize) -> Result<()> {
    Sizes::new(rows..=rows, cols..=cols)?;
    let needs = match puzzle {
        _ if puzzle.has_room(rows, cols) => return Ok(()),
        Puzzle::Marbles => "3 cells within its border",
        Puzzle::Coins => "2 cells",
    };
    Err(Error::usage(format!(
        "{rows}x{cols} has no room for the pieces: a {puzzle} board needs {needs}"
    )))
}

/// Refuses `count` boards from `start` on, if a table could not hold the last one's index.
pub(crate) fn check_indices(start: u64, count: u64) -> Result<()> {
    if start.saturating_add(count) > MAX_INDEX + 1 {
        return Err(Error::usage("with this start and count, an index is past 2^63 - 1"));
    }
    Ok(())
}
