//! The strict reader: the clean form and rows joined by `/`, every byte checked, 64 at a time.
//!
//! It never reports anything. Where it has a doubt it stops, and the forgiving reader decides.

mod clean;
mod joined;
mod layout;
mod pattern;
mod scan;
mod single;
mod stretch;
mod text_kernel;

pub(super) use clean::CleanBoards;
pub(super) use joined::JoinedLines;
pub(super) use layout::RowLayouts;
pub(super) use single::{SingleBoard, SingleScratch};
pub(super) use stretch::Stretch;
