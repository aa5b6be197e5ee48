//! Reads boards in chunks on all cores, and hands back what a job makes of them, in order.

#[cfg(any(test, feature = "internals"))]
pub(crate) mod compare;
#[cfg(feature = "cli")]
mod emit;
mod jobs;
mod pipeline;
#[cfg(test)]
mod tests;
mod totals;

#[cfg(feature = "cli")]
pub(crate) use emit::solve_into;
pub(crate) use jobs::{KeepBoards, Solve};
pub(crate) use pipeline::{Consumer, Pipeline};
pub(crate) use totals::Totals;
