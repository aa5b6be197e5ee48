//! Makes boards, at random or by a climb. The other tools draw their boards here too.

mod climb;
mod climber;
mod draw;
mod generator;
pub(crate) mod hardest;
pub(crate) mod options;
mod random;
mod seed;
mod source;
pub(crate) mod spelling;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use climber::{Climber, Strategy};
pub(crate) use draw::GeneratorOptions;
pub use generator::Generator;
pub(crate) use options::require_room;
pub use options::{Sizes, Walls, Wanted};
pub(crate) use random::Random;
pub(crate) use source::{BoardSource, Trials};

/// Cuts the indices into stretches of this length, the last perhaps shorter.
pub(crate) fn stretches(indices: Range<u64>, length: u64) -> impl Iterator<Item = Range<u64>> {
    let end = indices.end;
    indices.step_by(length as usize).map(move |start| start..end.min(start + length))
}
