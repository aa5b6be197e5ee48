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

use crate::board::Block;
use crate::engine::Auto;
pub(crate) use climber::{Climber, Strategy};
pub use generator::Generator;
pub(crate) use options::{GeneratorOptions, require_room};
pub use options::{Sizes, Walls, Wanted};
pub(crate) use random::Random;

/// A worker's scratch: a block for the boards that it tries, and the engine that solves them.
type Trials = (Block, Auto);
