//! Writes the failing boards, which come one at a time.

use std::mem::take;

use crate::board::{Board, Boards};
use crate::output::{BoardWriter, Format, Put};
use crate::system::error::Result;
use crate::system::parallel::WorkerPool;

pub(crate) struct FailureWriter<'a> {
    writer: BoardWriter<'a>,
    /// How many boards go to the writer at once.
    batch: usize,
    boards: Boards,
    indices: Vec<u64>,
}

impl<'a> FailureWriter<'a> {
    pub fn create(format: Format, out: &'a dyn Put, pool: &'a WorkerPool) -> Result<Self> {
        Ok(FailureWriter {
            writer: BoardWriter::create(format, out, pool)?,
            // A person may be watching text. Parquet holds each batch until its row group is full.
            batch: if format == Format::Text { 1 } else { 4096 },
            boards: Boards::default(),
            indices: Vec::new(),
        })
    }

    pub fn add(&mut self, index: u64, board: &Board) -> Result<()> {
        self.boards.push_grid(board.grid());
        self.indices.push(index);
        if self.boards.len() == self.batch { self.write_batch() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<()> {
        self.write_batch()?;
        self.writer.finish()
    }

    fn write_batch(&mut self) -> Result<()> {
        self.writer.write(&take(&mut self.boards), self.indices.drain(..))?;
        self.writer.flush()
    }
}
