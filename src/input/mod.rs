//! From bytes to packed boards.
//!
//! `chunks` finds out an input's format and cuts its `source` into chunks, which workers read apart.
//! A board file has two readers with one meaning: `strict` checks and packs the tidy forms with
//! vectors, and whatever that declines goes line by line to `forgiving`, which alone finds faults.
//! A `table` hands each of its cells to the same two, and `extract` what it finds in other text.

// Imports run down this list:
//
//   chunks                 an input's format, and its chunks
//   chunk                  one chunk, and the reader for its format
//   extract, table, parse  boards in any text; cells from tables; text in memory
//   cell                   one board from one string
//   reader                 a board file, with both readers
//   source, strict         the bytes; the tidy forms
//   forgiving              all other forms
//   collector, origin      where boards and faults go; what messages say of an input
//   fault, line_end, options

mod cell;
mod chunk;
mod chunks;
mod collector;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod compare;
mod extract;
mod fault;
mod forgiving;
mod line_end;
mod options;
mod origin;
mod parse;
mod reader;
mod source;
mod strict;
#[cfg(feature = "tables")]
mod table;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use cell::CellReader;
pub(crate) use chunk::{Chunk, ChunkReader};
pub(crate) use chunks::{Chunks, open};
pub(crate) use collector::{ReadReport, Sink};
pub(crate) use fault::{Fault, Offset};
pub(crate) use line_end::MAX_LINE;
pub(crate) use options::{ReadOptions, ReadRules};
pub(crate) use origin::Origin;
pub(crate) use reader::Reader;
pub(crate) use source::{ChunkEnd, Input, as_text};
