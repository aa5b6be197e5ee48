//! Reads boards in chunks on all cores, and hands back what a job makes of them, in order.

#[cfg(any(test, feature = "internals"))]
pub(crate) mod compare;
mod jobs;
mod pipeline;
#[cfg(test)]
mod tests;
mod totals;

pub(crate) use jobs::{KeepBoards, Solve};
pub(crate) use pipeline::{Consumer, Job, Pipeline};
pub(crate) use totals::Totals;
