//! A folder for each command but `solve`, which is the pipeline itself.

pub mod bench;
pub(crate) mod census;
#[cfg(feature = "cli")]
pub(crate) mod check;
pub(crate) mod generate;
#[cfg(feature = "internals")]
pub mod internals;
pub(crate) mod mine;
pub(crate) mod pick;
pub(crate) mod show;
pub(crate) mod sweep;
