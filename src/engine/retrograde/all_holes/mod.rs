//! The census's backward search for marbles, which tries every hole of a floor at once.

mod floors;
mod kernel;
mod tilts;

pub(crate) use floors::{FloorShape, Floors};
pub(crate) use kernel::{CountWins, Rows};
pub(crate) use tilts::Tilts;

/// With more free cells than this, a count could pass 2^63.
pub(crate) const MAX_CELLS: usize = 48;

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
