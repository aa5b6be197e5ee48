//! Making boards: at random or by a climb (`generate`), by the million to count their answers (`sweep`), or as
//! hard as can be (`records`).

mod climb;
mod climber;
mod draw;
mod generate;
mod hardest;
mod options;
mod random;
pub(crate) mod records;
mod source;
pub(crate) mod spelling;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use climber::{Climber, Strategy, random_cell};
pub(crate) use draw::GeneratorOptions;
pub use generate::Generator;
pub(crate) use options::require_room;
pub use options::{Sizes, Walls, Wanted};
pub(crate) use random::Random;
use source::{BoardSource, Trials};
pub use sweep::{Sweep, SweepPoint, SweepResults};

/// Cuts the indices into stretches of this length, the last perhaps shorter.
fn stretches(indices: Range<u64>, length: u64) -> impl Iterator<Item = Range<u64>> {
    let end = indices.end;
    indices.step_by(length as usize).map(move |start| start..end.min(start + length))
}
