//! A cell of a strip, seen along one axis.

use std::hint::select_unpredictable as select;

use crate::board::Cell;
use crate::engine::lines::Pair;

/// The number of a cell's bit among a strip's lines. Each cell has two, one for each axis.
/// ```text
/// a llllll www oooooo    a: 0 on a row, 1 on a column    w: the board's word of the strip
///                        l: that row or column           o: the offset along it
/// ```
/// So a step along the line adds 1, and going over to the other axis swaps `l` and `o`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine::marbles) struct Address(pub u32);

const AXIS: u32 = 1 << 15;
const WORD: u32 = 7 << 6;
const OFFSET: u32 = 63;
const LINE_SHIFT: u32 = 9;

impl Address {
    /// A corner of the strip, where no marble can be.
    pub const NONE: Address = Address(0);

    #[inline(always)]
    pub fn is_some(self) -> bool {
        self != Address::NONE
    }

    /// On its row, on a board that begins at this column of the strip.
    #[inline(always)]
    pub fn new(cell: Cell, first_column: usize) -> Address {
        Address(u32::from(cell.row) << LINE_SHIFT | (u32::from(cell.col) + first_column as u32))
    }

    #[inline(always)]
    pub fn is_vertical(self) -> bool {
        self.0 & AXIS != 0
    }

    /// The same cell on the other axis.
    #[inline(always)]
    pub fn turned(self) -> Address {
        Address(turned(Pair(self.0)).red())
    }

    #[inline(always)]
    pub fn offset(self) -> u32 {
        self.0 & OFFSET
    }

    /// Which of the strip's words holds its line.
    #[inline(always)]
    pub fn word(self) -> usize {
        usize::from(self.0 as u16) / 64
    }

    /// Its bit in a level of the bound, where both axes are laid out by rows.
    #[inline(always)]
    pub fn by_rows(self) -> Address {
        select(self.is_vertical(), self.turned().in_level(true), self)
    }

    /// The same for an address on a row, and a move along either axis.
    #[inline(always)]
    pub fn in_level(self, is_vertical: bool) -> Address {
        Address(self.0 | select(is_vertical, AXIS, 0))
    }
}

/// Both marbles on the other axis.
#[inline(always)]
pub(super) fn turned(Pair(marbles): Pair) -> Pair {
    let offsets = Pair::both(OFFSET).0;
    let swapped = (marbles & offsets) << LINE_SHIFT | marbles >> LINE_SHIFT & offsets;
    Pair(swapped | (marbles ^ Pair::both(AXIS).0) & Pair::both(AXIS | WORD).0)
}
