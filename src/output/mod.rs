//! Results as bytes and as pictures, and the place where they go.

mod boards;
mod destination;
mod extension;
#[cfg(feature = "cli")]
mod format;
pub(crate) mod picture;
mod side_output;
mod staging;
#[cfg(feature = "cli")]
mod test_folder;

pub(crate) use destination::Destination;
pub(crate) use extension::{extension, format_extension};
#[cfg(feature = "cli")]
pub(crate) use format::*;
pub(crate) use side_output::SideOutput;
#[cfg(feature = "cli")]
pub(crate) use test_folder::TestFolder;
