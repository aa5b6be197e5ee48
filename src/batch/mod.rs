//! Runs work on all cores and hands back the results in order, in flat memory.

mod crew;
#[cfg(feature = "cli")]
mod emit;
mod jobs;
mod library;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod piecemeal;
mod pipeline;
mod select;
#[cfg(test)]
mod tests;

pub(crate) use crew::{Crew, Stash};
#[cfg(feature = "cli")]
pub(crate) use emit::solve_into;
pub(crate) use jobs::{Shelve, Solve};
pub use library::Batch;
pub(crate) use pipeline::{Consumer, Flow, Observer, Pipeline, Totals};
pub(crate) use select::{Selection, Span};
