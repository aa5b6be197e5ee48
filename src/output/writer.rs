//! The one writer. Answers, boards and tables come to it a stretch at a time, in any format.
//!
//! The calling thread cuts them into tasks, the workers encode those, and the bytes are written
//! in order.

use std::ops::Range;
use std::sync::Arc;

use super::ordered::OrderedOutput;
use super::table::{CSV, JSONL, ParquetFile, csv_header};
use super::{Format, Put};
use crate::board::Boards;
use crate::board::packed::Frame;
use crate::system::{Result, Simd, WorkerPool};
use crate::table::Table;

/// A task makes about this much output, so that it is still in the cache when it is written.
const TASK_BYTES: usize = 256 << 10;

pub(crate) struct Writer<'a> {
    format: Format,
    out: OrderedOutput<'a>,
    open_frame: Frame,
    parquet: ParquetFile,
}

impl<'a> Writer<'a> {
    /// Begins a file. If the format is a table, it has the columns of `header`.
    pub fn create(
        format: Format,
        header: &Table,
        out: &'a dyn Put,
        pool: &'a WorkerPool,
    ) -> Result<Self> {
        match format {
            Format::Csv => out.put(csv_header(header).as_bytes())?,
            Format::Parquet => out.put(ParquetFile::MAGIC)?,
            _ => {}
        }
        let window = if format == Format::Parquet { pool.short_window() } else { pool.window() };
        Ok(Writer {
            format,
            out: OrderedOutput::new(out, window),
            open_frame: Frame::default(),
            parquet: ParquetFile::new(header),
        })
    }

    /// Writes the bytes that a worker is to make, such as lines of answers.
    pub fn write_with(&mut self, fill: impl FnOnce(&mut Vec<u8>) + Send + 'static) -> Result<()> {
        self.out.push(fill)
    }

    /// Writes some boards. A table also gets their `indices`, and then the columns of `more`.
    pub fn write_boards(
        &mut self,
        boards: &Boards,
        indices: impl IntoIterator<Item = u64>,
        more: Table,
    ) -> Result<()> {
        match self.format {
            Format::Text => {
                let (rows, cols) = boards.largest();
                let boards = boards.clone();
                self.in_tasks(boards.len(), (rows + 1) * (cols + 1), move |indices, text| {
                    indices.for_each(|index| boards.grid(index).write_clean(text))
                })
            }
            Format::Packed => write_frames(self.open_frame.add(boards), &mut self.out),
            _ => self.write_table(Table::of_boards(boards, indices, more)),
        }
    }

    pub fn write_table(&mut self, table: Table) -> Result<()> {
        let dialect = match self.format {
            Format::Parquet => return self.parquet.write(&table, &mut self.out),
            Format::Jsonl => &JSONL,
            _ => &CSV,
        };
        let row_bytes = dialect.bytes_per_row(&table);
        self.in_tasks(table.len(), row_bytes, move |rows, text| dialect.write(&table, rows, text))
    }

    /// Waits for the workers, and writes all that they have encoded.
    pub fn flush(&mut self) -> Result<()> {
        self.out.flush()
    }

    /// Writes what ends the file. Without that, the reader of a packed file or of Parquet sees
    /// that it is not whole.
    pub fn finish(mut self) -> Result<()> {
        match self.format {
            Format::Packed => write_frames(self.open_frame.finish(), &mut self.out)?,
            Format::Parquet => self.parquet.finish(&mut self.out)?,
            _ => {}
        }
        self.out.flush()
    }

    /// Has the workers encode `len` items of about `item_bytes` each, a range at a time.
    fn in_tasks(
        &mut self,
        len: usize,
        item_bytes: usize,
        encode: impl Fn(Range<usize>, &mut Vec<u8>) + Send + Sync + 'static,
    ) -> Result<()> {
        let per_task = TASK_BYTES.div_ceil(item_bytes);
        let encode = Arc::new(encode);
        (0..len).step_by(per_task).try_for_each(|first| {
            let encode = encode.clone();
            self.out.push(move |bytes| encode(first..len.min(first + per_task), bytes))
        })
    }
}

fn write_frames(frames: Vec<Frame>, out: &mut OrderedOutput<'_>) -> Result<()> {
    frames.into_iter().try_for_each(|frame| out.push(move |bytes| frame.write(Simd::best(), bytes)))
}

impl Table {
    /// Writes a table that is whole in memory.
    pub(crate) fn write(self, format: Format, out: &dyn Put) -> Result<()> {
        let pool = WorkerPool::new(1)?;
        let mut writer = Writer::create(format, &self, out, &pool)?;
        writer.write_table(self)?;
        writer.finish()
    }
}
