//! The library's entry points for boards and files.

mod batch;
mod bytes;
mod cells;
#[cfg(feature = "cli")]
mod emit;
mod memory;
mod methods;
mod source;
#[cfg(test)]
mod tests;
mod values;

pub use batch::Batch;
#[cfg(feature = "cli")]
pub(crate) use emit::Output;
pub use source::Source;
pub use values::{Strings, Values};
