//! A marble on a strip, as the number of its bit among the strip's lines:
//!
//! ```text
//! a llllll www oooooo    a: 0 on a row, 1 on a column; l: line; w: word; o: offset on the line
//! ```
//! Two marbles make a pair, red in the low half of a `u32`.

use std::hint::select_unpredictable as select;

use crate::board::Cell;

pub(super) const AXIS: u32 = 1 << 15;
const WORD: u32 = 7 << 6;
const OFFSET: u32 = 63;
const BOTH: u32 = 0x0001_0001;

/// On a row, on a board that begins at this bit of the strip's rows.
#[inline(always)]
pub(super) fn new(cell: Cell, first_column: usize) -> u32 {
    u32::from(cell.row) << 9 | (u32::from(cell.col) + first_column as u32)
}

/// The same cells on the other axis.
#[inline(always)]
pub(super) fn turn(pair: u32) -> u32 {
    let swapped = (pair & (OFFSET * BOTH)) << 9 | pair >> 9 & (OFFSET * BOTH);
    swapped | pair & (WORD * BOTH) | !pair & (AXIS * BOTH)
}

/// Red's row, and its bit in that row of the strip.
#[inline(always)]
pub(super) fn row_and_column(pair: u32) -> (u32, u32) {
    let on_row = select(pair & AXIS == 0, pair, turn(pair));
    (on_row >> 9 & 63, on_row & (WORD | OFFSET))
}

/// Red's bit in a level of the bound, which has each row once for each axis.
#[inline(always)]
pub(super) fn bound_bit(pair: u32) -> u32 {
    let (row, column) = row_and_column(pair);
    row << 10 | (pair & AXIS) >> 6 | column
}
