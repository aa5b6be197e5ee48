//! A set of moves in four bits.

use std::ops::{BitAnd, Sub};

use super::Move;

/// Some of the four moves, a bit for each in the order of [`Move::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveSet(pub u8);

impl MoveSet {
    pub const ALL: MoveSet = MoveSet(0b1111);

    /// The letters of each set, in alphabetical order.
    pub const LETTERS: [&str; 16] = [
        "", "D", "L", "DL", "R", "DR", "LR", "DLR", "U", "DU", "LU", "DLU", "RU", "DRU", "LRU",
        "DLRU",
    ];

    #[cfg(test)]
    pub fn letters(self) -> &'static str {
        MoveSet::LETTERS[usize::from(self.0)]
    }

    #[inline(always)]
    pub fn contains(self, direction: Move) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// Lists the moves in alphabetical order.
    #[inline(always)]
    pub fn moves(mut self) -> impl Iterator<Item = Move> {
        std::iter::from_fn(move || {
            let first = *Move::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl BitAnd for MoveSet {
    type Output = MoveSet;

    #[inline(always)]
    fn bitand(self, other: MoveSet) -> MoveSet {
        MoveSet(self.0 & other.0)
    }
}

impl Sub for MoveSet {
    type Output = MoveSet;

    #[inline(always)]
    fn sub(self, other: MoveSet) -> MoveSet {
        MoveSet(self.0 & !other.0)
    }
}
