//! The strict reader: the clean form and rows joined by `/`, every byte checked, 64 at a time.
//!
//! It never reports anything. Where it has a doubt it stops, and the forgiving reader decides.

mod cell_array;
mod layout;
mod pattern;
mod scan;
mod single;
mod stretch;
mod text_kernel;

pub(crate) use cell_array::CellBoards;
pub use layout::RowLayouts;
pub(crate) use single::{SingleBoard, SingleScratch};
pub use stretch::Stretch;
