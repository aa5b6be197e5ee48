//! A piece of an input in any format, and the reader that takes any such piece.

use std::sync::Arc;

use super::bytes::{ChunkEnd, InputSlice};
use super::collector::{ReadReport, Sink};
use super::extract::Extractor;
use super::options::ReadRules;
use super::origin::Origin;
use super::packed_file::{FrameReader, PackedFrame};
use super::reader::Reader;
#[cfg(feature = "tables")]
use super::table::{ParquetRows, TableReader, TextTable};
use crate::system::error::Result;

pub(crate) struct Chunk {
    pub origin: Arc<Origin>,
    pub ending: ChunkEnd,
    /// Its share of the input's bytes.
    pub size: u64,
    pub(super) content: Content,
}

pub(super) enum Content {
    Text(InputSlice, TextFormat),
    Packed(PackedFrame),
    #[cfg(feature = "tables")]
    Parquet(ParquetRows),
}

#[derive(Clone)]
pub(super) enum TextFormat {
    Boards,
    /// Any text, to extract boards from.
    Any,
    #[cfg(feature = "tables")]
    Table(Arc<TextTable>),
}

impl Chunk {
    /// How many boards it has, if that is known without reading it.
    pub fn known_boards(&self) -> Option<u64> {
        match &self.content {
            Content::Packed(frame) => Some(frame.boards),
            _ => None,
        }
    }

    /// Where the count is known, reading will then only report it.
    pub fn skip(&mut self) {
        if let Content::Packed(frame) = &mut self.content {
            frame.is_skipped = true;
        }
    }

    fn slice(&self) -> Option<&InputSlice> {
        match &self.content {
            Content::Text(bytes, _) | Content::Packed(PackedFrame { bytes, .. }) => Some(bytes),
            #[cfg(feature = "tables")]
            Content::Parquet(_) => None,
        }
    }

    /// Fails if the chunk's file was cut short.
    pub fn check_whole(&self) -> Result<()> {
        self.slice().map_or(Ok(()), |slice| slice.check_whole(&self.origin.name))
    }

    /// Frees a chunk that was read, like all before it.
    pub fn release(self) {
        self.slice().into_iter().for_each(InputSlice::release);
    }
}

/// Has a reader for each format that it has met.
pub(crate) struct ChunkReader {
    rules: ReadRules,
    boards: Option<Reader>,
    extractor: Option<Extractor>,
    frames: Option<FrameReader>,
    #[cfg(feature = "tables")]
    tables: Option<TableReader>,
}

impl ChunkReader {
    pub fn new(rules: ReadRules) -> ChunkReader {
        ChunkReader {
            rules,
            boards: None,
            extractor: None,
            frames: None,
            #[cfg(feature = "tables")]
            tables: None,
        }
    }

    pub fn read(&mut self, chunk: &Chunk, sink: &mut dyn Sink) -> ReadReport {
        let rules = self.rules;
        let ending = chunk.ending;
        match &chunk.content {
            Content::Packed(frame) => {
                self.frames.get_or_insert_with(|| FrameReader::new(rules)).read(frame, sink)
            }
            Content::Text(text, TextFormat::Boards) => {
                let reader = self.boards.get_or_insert_with(|| Reader::new(rules));
                text.populate();
                reader.read(text.bytes(), text.len, ending, sink)
            }
            Content::Text(text, TextFormat::Any) => {
                let extractor = self.extractor.get_or_insert_with(Extractor::new);
                extractor.read(&text.bytes()[..text.len], ending == ChunkEnd::Last, rules, sink)
            }
            #[cfg(feature = "tables")]
            Content::Text(text, TextFormat::Table(table)) => {
                let reader = self.tables.get_or_insert_with(|| TableReader::new(rules));
                reader.read_text(table, &text.bytes()[..text.len], ending == ChunkEnd::Last, sink)
            }
            #[cfg(feature = "tables")]
            Content::Parquet(rows) => {
                self.tables.get_or_insert_with(|| TableReader::new(rules)).read_parquet(rows, sink)
            }
        }
    }
}
