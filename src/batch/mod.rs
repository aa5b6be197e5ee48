//! Reads boards in chunks on all cores, and hands back what a job makes of them, in order.

#[cfg(any(test, feature = "internals"))]
pub(crate) mod compare;
mod jobs;
#[cfg(test)]
mod library_tests;
mod memory;
mod pipeline;
mod run;
mod source;
#[cfg(test)]
mod tests;
mod totals;
#[cfg(feature = "cli")]
mod write;

pub(crate) use jobs::{KeepBoards, Solve};
pub(crate) use pipeline::{Consumer, Job, Pipeline};
pub use run::Batch;
pub use source::Source;
pub(crate) use totals::Totals;
#[cfg(feature = "cli")]
pub(crate) use write::Output;
