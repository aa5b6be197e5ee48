//! Answers, tables and boards as bytes, and the places where they go.

mod answers;
mod boards;
mod destination;
mod format;
mod fragment;
mod ordered;
mod side_output;
mod staging;
mod table;
#[cfg(feature = "cli")]
mod test_folder;
mod writer;

pub(crate) use answers::{write_answers, write_for_judge};
pub(crate) use destination::Destination;
pub(crate) use format::Format;
pub(crate) use ordered::Put;
pub(crate) use side_output::SideOutput;
#[cfg(feature = "cli")]
pub(crate) use test_folder::TestFolder;
pub(crate) use writer::Writer;
