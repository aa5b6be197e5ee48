//! The strict reader: the clean form and rows joined by `/`, every byte checked, 64 at a time.
//!
//! It never reports anything. Where it has a doubt it stops, and the forgiving reader decides.

mod cell_array;
mod find;
mod layout;
mod pattern;
mod scan;
mod single;
mod stretch;

pub use layout::RowLayouts;
pub(crate) use single::SingleBoard;
pub use stretch::Stretch;
