//! From bytes to packed boards.
//!
//! A `source` is cut into chunks, and a [`Reader`] takes each. It has two readers with one
//! meaning: `strict` checks and packs the clean form with vectors, and whatever that declines
//! goes line by line to `forgiving`, which alone finds faults.

mod cell;
mod chunk;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod compare;
mod draft;
mod fault;
mod forgiving;
mod glyphs;
mod line;
mod mapped;
mod options;
mod parse;
mod prose;
mod reader;
mod source;
mod stream;
mod strict;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use cell::{CellFault, CellReader};
pub(crate) use chunk::{Chunk, ChunkEnd};
pub(crate) use options::ReadOptions;
pub(crate) use reader::{ReadReport, ReadRules, Reader, Sink};
pub(crate) use source::{Input, Source, as_text};

/// The most bytes in a line.
pub(crate) const MAX_LINE: usize = 1 << 20;
