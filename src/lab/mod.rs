//! The encodings lab: race the engines, or an encoding or a visited table of your own.
//!
//! Each pairing of an [`Encoding`] with a [`Visited`] table is one instance of the same
//! breadth-first search. `examples/own_encoding.rs` brings a new encoding to a [`Race`].
//!
//! ```
//! use std::time::Duration;
//! use tiltmill::lab::Race;
//! use tiltmill::{Board, Limit};
//!
//! let boards = Board::parse_all("2 3\no.#\n.o.\n")?;
//! let race = Race::new(Limit::JUDGE).only(|engine| engine.ends_with("/bitset"));
//! for standing in race.budget(Duration::from_millis(20)).run(&boards)? {
//!     let (low, high) = (standing.ratio_low, standing.ratio_high);
//!     println!("{}: {low:.2} to {high:.2} times the baseline's time", standing.engine);
//! }
//! # Ok::<(), tiltmill::Error>(())
//! ```

mod interval;
mod race;
#[cfg(feature = "cli")]
mod sample;
mod schedule;
#[cfg(test)]
mod tests;
mod timed;

pub use race::{Race, Standing};
#[cfg(feature = "cli")]
pub(crate) use sample::Sample;

pub use crate::board::{Cell, Grid, Position};
pub use crate::engine::Solve;
pub use crate::engine::search::encoding::Encoding;
pub use crate::engine::search::queue::Queue;
pub use crate::engine::search::visited::Visited;
