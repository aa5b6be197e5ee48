//! Turns bytes into packed boards.
//!
//! `open` finds out an input's format and cuts its `bytes` into chunks, which workers read apart.
//! A board file has two readers with one meaning: `strict` checks and packs the tidy forms with
//! vectors, and whatever that declines goes line by line to `forgiving`, which alone finds faults.
//! A `table` hands each of its cells to the same two, and `extract` what it finds in other text.

// Imports run down this list:
//
//   open                   an input's format, and its chunks
//   chunk                  one chunk, and the reader for its format
//   packed_file            the frames of a packed file
//   extract, table, parse  boards in any text; cells from tables; text in memory
//   cell, list             one board from one string; printed lists
//   reader                 a board file, with both readers
//   named, line_reader     files, folders and streams; files that hold no boards
//   bytes, strict          decoding, mapping and cutting; the tidy forms
//   forgiving              all other forms
//   collector, origin      where boards and faults go; what messages say of an input
//   fault, line_end, options

mod bytes;
mod cell;
mod chunk;
mod collector;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod compare;
mod extract;
mod fault;
mod forgiving;
mod line_end;
mod line_reader;
mod list;
mod named;
mod open;
mod options;
mod origin;
mod packed_file;
mod parse;
mod reader;
mod strict;
mod table;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use bytes::{ChunkEnd, InputSlice};
pub(crate) use cell::CellReader;
pub(crate) use chunk::{Chunk, ChunkReader};
pub(crate) use collector::{ReadReport, Sink};
pub(crate) use fault::Fault;
pub(crate) use line_reader::LineReader;
pub(crate) use named::Input;
pub(crate) use open::{Chunks, open};
pub(crate) use options::{ReadOptions, ReadRules};
pub(crate) use origin::{Offset, Origin};
pub(crate) use reader::Reader;
pub(crate) use strict::RowLayouts;
