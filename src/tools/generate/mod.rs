//! Makes boards, at random or by a climb. The other tools draw their boards here too.

mod climb;
mod climber;
mod draw;
mod generator;
pub(crate) mod hardest;
pub(crate) mod options;
mod random;
mod redraw;
mod seed;
pub(crate) mod spelling;
#[cfg(test)]
mod tests;
mod trials;

use std::ops::Range;

pub(crate) use climber::{Climber, Strategy};
pub use generator::Generator;
pub(crate) use options::{GeneratorOptions, require_room};
pub use options::{Sizes, Walls, Wanted};
pub(crate) use random::Random;
pub(crate) use trials::Trials;

/// Cuts a range of indices into chunks of this length. The last may be shorter.
pub(crate) fn chunks(indices: Range<u64>, length: u64) -> impl Iterator<Item = Range<u64>> {
    let end = indices.end;
    indices.step_by(length as usize).map(move |start| start..end.min(start + length))
}
