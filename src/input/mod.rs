//! From bytes to packed boards.
//!
//! A `source` is cut into chunks, and a [`Reader`] takes each. It has two readers with one
//! meaning: `strict` checks and packs the clean form with vectors, and whatever that declines
//! goes line by line to `forgiving`, which alone finds faults.

mod cell;
mod collector;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod compare;
mod fault;
mod forgiving;
mod line_end;
mod options;
mod parse;
mod reader;
mod source;
mod strict;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use cell::{CellFault, CellReader};
pub(crate) use collector::{ReadReport, Sink};
pub(crate) use fault::Offset;
pub(crate) use line_end::MAX_LINE;
pub(crate) use options::{ReadOptions, ReadRules};
pub(crate) use reader::Reader;
pub(crate) use source::{Chunk, ChunkEnd, Input, Source, as_text};
