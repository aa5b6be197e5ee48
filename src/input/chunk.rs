//! A piece of an input in any format, and the reader that takes any such piece.

use std::sync::Arc;

use super::bytes::{ChunkEnd, InputSlice};
use super::collector::{Collector, ReadReport, Sink};
use super::extract::Extractor;
use super::options::ReadRules;
use super::origin::Origin;
use super::packed_file::read_frame;
use super::reader::Reader;
use super::table::{ParquetRows, TableReader, TextTable};
use crate::board::Block;
use crate::board::packed::Decoder;

pub(crate) struct Chunk {
    pub origin: Arc<Origin>,
    pub ending: ChunkEnd,
    /// How many boards it has, if that is known without reading them.
    pub known_boards: Option<u64>,
    /// Reading it is only to report that number.
    pub is_skipped: bool,
    pub bytes: InputSlice,
    pub format: ChunkFormat,
}

#[derive(Clone)]
pub enum ChunkFormat {
    Boards,
    /// Text to extract boards from.
    AnyText,
    /// One frame of a packed file, or no bytes at all where that pauses or ends.
    Frame,
    Table(Arc<TextTable>),
    /// Rows that are decoded already, so the chunk has no bytes.
    Parquet(Arc<ParquetRows>),
}

impl Chunk {
    /// Gives the chunk's share of the input's bytes.
    pub fn size(&self) -> u64 {
        match &self.format {
            ChunkFormat::Parquet(rows) => rows.size,
            _ => self.bytes.own().len() as u64,
        }
    }
}

/// Reads chunks of any format. It makes the reader for a format when it first meets one.
#[derive(Default)]
pub(crate) struct ChunkReader {
    block: Option<Block>,
    boards: Option<Reader>,
    extractor: Option<Extractor>,
    decoder: Option<Decoder>,
    tables: Option<TableReader>,
}

impl ChunkReader {
    /// The rules must be the same in every call.
    pub fn read(&mut self, chunk: &Chunk, rules: ReadRules, sink: &mut dyn Sink) -> ReadReport {
        let bytes = chunk.bytes.own();
        if chunk.known_boards.is_none() {
            chunk.bytes.populate();
        }
        let is_last = chunk.ending == ChunkEnd::Last;
        let mut collector = Collector::new(rules, self.block.get_or_insert_with(Block::new), sink);
        // A packed file's boards count as its lines.
        collector.report.lines = chunk.known_boards;
        match &chunk.format {
            ChunkFormat::Boards => {
                let reader = self.boards.get_or_insert_with(|| Reader::new(rules));
                return reader.read(chunk.bytes.all(), bytes.len(), chunk.ending, sink);
            }
            ChunkFormat::AnyText => {
                self.extractor.get_or_insert_default().read(bytes, is_last, &mut collector);
            }
            ChunkFormat::Frame if chunk.is_skipped || bytes.is_empty() => {
                collector.report.boards = chunk.known_boards.unwrap_or(0);
            }
            ChunkFormat::Frame => {
                let decoder = self.decoder.get_or_insert_with(|| Decoder::new(rules.simd));
                read_frame(bytes, decoder, &mut collector);
            }
            ChunkFormat::Table(table) => {
                let reader = self.tables.get_or_insert_with(|| TableReader::new(rules));
                reader.read_text(table, bytes, is_last, &mut collector);
            }
            ChunkFormat::Parquet(rows) => {
                let reader = self.tables.get_or_insert_with(|| TableReader::new(rules));
                reader.read_parquet(rows, &mut collector);
            }
        }
        collector.finish()
    }
}
