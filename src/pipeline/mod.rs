//! Runs a job on the boards of any source, on all cores, and hands back its products in order.

#[cfg(any(test, feature = "internals"))]
pub(crate) mod compare;
mod files;
mod indexed;
mod jobs;
#[cfg(test)]
mod library_tests;
mod memory;
mod run;
mod source;
mod stages;
#[cfg(test)]
mod tests;
mod totals;
mod write;

pub(crate) use indexed::{Extent, Indexed, Loader};
pub(crate) use jobs::{Collect, KEEP_BOARDS, Solve};
pub use run::Batch;
pub use source::Source;
pub(crate) use stages::Stretch;
use stages::{Consumer, Job};
pub(crate) use totals::Totals;
pub(crate) use write::{Output, Tag, Written};
