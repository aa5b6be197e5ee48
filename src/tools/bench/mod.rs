//! The lab: race the engines, or an encoding, a table, a queue or a solver of your own.
//!
//! Each choice of an [`Encoding`], a [`Visited`] table and a [`Queue`] is one instance of the same
//! breadth-first search, and a type with [`Solve`] is an engine by itself. A [`Race`] checks its
//! engines against the plain rules and times them. A [`Bench`] runs one on several inputs or sizes, as
//! `tiltmill bench` does. `examples/smallest_encoding.rs` enters an encoding, and
//! `examples/own_encoding.rs` one of each kind.
//!
//! ```
//! use std::time::Duration;
//! use tiltmill::lab::Race;
//! use tiltmill::{Board, Limit};
//!
//! let boards = Board::parse_all("2 3\no.#\n.o.\n")?;
//! let race = Race::new(Limit::JUDGE).engines(["bitset", "packed/probe"]);
//! for standing in race.budget(Duration::from_millis(20)).run(&boards)? {
//!     let (low, high) = (standing.ratio_low, standing.ratio_high);
//!     println!("{}: {low:.2} to {high:.2} times the baseline's time", standing.engine);
//!     // One board is too few to tell anything of others.
//!     assert!(standing.caution.is_some());
//! }
//! # Ok::<(), tiltmill::Error>(())
//! ```

// A race goes through these in turn:
//
//   race, run    which engines run, and on which inputs
//   board_set    the boards that an input offers
//   awkward      more boards, on which every engine is checked first
//   measure      the steps of one race
//   rounds       which engine solves which boards when
//   timed        one engine on the clock, with every answer checked against the `answer_key`
//   standing     the result, with its `interval` and what its `workload` was
//   table        the results for programs, and `report` for people

mod answer_key;
mod awkward;
mod board_set;
mod interval;
mod measure;
mod race;
mod report;
mod rounds;
mod run;
mod standing;
mod table;
#[cfg(test)]
mod tests;
mod timed;
mod workload;

pub use race::Race;
pub use report::report;
pub use run::Bench;
pub use standing::Standing;
pub(crate) use table::write_as;
pub use table::{columns, write_standings};

pub use crate::board::{Cell, Grid, Position};
pub use crate::engine::Solve;
pub use crate::engine::search::encoding::Encoding;
pub use crate::engine::search::queue::Queue;
pub use crate::engine::search::visited::Visited;
