//! A set of moves in four bits.

use super::Move;

/// Some of the four moves, a bit for each in the order of [`Move::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveSet(pub u8);

impl MoveSet {
    /// The letters of each set, in alphabetical order.
    pub const LETTERS: [&str; 16] = [
        "", "D", "L", "DL", "R", "DR", "LR", "DLR", "U", "DU", "LU", "DLU", "RU", "DRU", "LRU",
        "DLRU",
    ];

    /// Gives the moves whose bits are clear.
    pub fn all_but(bits: u8) -> MoveSet {
        MoveSet(!bits & 0b1111)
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
