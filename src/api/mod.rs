//! The library's entry points for boards and files.

mod batch;

pub use batch::Batch;
