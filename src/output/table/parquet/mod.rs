//! Writes Parquet. Workers encode whole row groups in memory, and the file joins them in order.
//!
//! The `parquet` crate's writer is not used. It writes no page checksums, and it hashes every
//! value to find its code, with which a run took 2.4 times as long as for plain answers.

mod encodings;
mod footer;
mod hybrid;
mod pages;
mod thrift;

use crate::output::Put;
use crate::system::error::Result;
use crate::system::parallel::{Window, WorkerPool};
use crate::table::Table;
use footer::{Footer, MAGIC};
use pages::ColumnChunk;

const GROUP_ROWS: usize = 1 << 18;
/// A group also ends with the row that brings its text to this many bytes. Larger groups hold more
/// memory in flight, and smaller ones make the footer longer.
const GROUP_TEXT: usize = 2 << 20;

/// Gathers rows into groups whose ends depend on the rows alone, never on how they were read.
pub(crate) struct ParquetWriter<'a> {
    out: &'a dyn Put,
    footer: Footer,
    /// The groups that are being encoded, each with its number of rows.
    window: Window<'a, (u64, Vec<ColumnChunk>)>,
    group: Table,
}

impl<'a> ParquetWriter<'a> {
    pub(super) fn create(columns: &Table, out: &'a dyn Put, pool: &'a WorkerPool) -> Result<Self> {
        out.put(MAGIC)?;
        let footer = Footer::new(columns);
        Ok(ParquetWriter { out, footer, window: pool.short_window(), group: Table::default() })
    }

    pub(super) fn write(&mut self, table: &Table) -> Result<()> {
        self.footer.check_kinds(table)?;
        let mut next = 0;
        while next < table.len() {
            // Only a kept column changes its kind, from one input to the next.
            if !self.group.kinds().eq(table.kinds()) {
                self.end_group()?;
                self.group = table.without_rows();
            }
            let end = self.end_of_room(table, next);
            self.group.append(table, next..end);
            next = end;
            if self.group.len() == GROUP_ROWS || self.group_text() >= GROUP_TEXT {
                self.end_group()?;
            }
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        while !self.window.is_empty() {
            self.write_oldest()?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.end_group()?;
        self.flush()?;
        self.out.put(&self.footer.to_bytes())
    }

    fn group_text(&self) -> usize {
        self.group.text_bytes(0..self.group.len())
    }

    /// Gives the end of the table's rows, from `first` on, that the open group has room for.
    fn end_of_room(&self, table: &Table, first: usize) -> usize {
        let room = GROUP_TEXT - self.group_text();
        let fills = |end: usize| table.text_bytes(first..end) >= room;
        let most = table.len().min(first + GROUP_ROWS - self.group.len());
        if fills(most) { (first..most).find(|&end| fills(end)).unwrap_or(most) } else { most }
    }

    fn end_group(&mut self) -> Result<()> {
        let group = std::mem::take(&mut self.group);
        let rows = group.len() as u64;
        if rows > 0 {
            let columns = group.fields.into_iter().map(|field| field.cells);
            self.window.push(move || (rows, columns.map(encodings::encode).collect()));
        }
        if self.window.is_full() { self.write_oldest() } else { Ok(()) }
    }

    fn write_oldest(&mut self) -> Result<()> {
        let Some((rows, chunks)) = self.window.pop() else { return Ok(()) };
        chunks.iter().try_for_each(|chunk| self.out.put(&chunk.bytes))?;
        let mut summaries: Vec<_> = chunks.into_iter().map(|chunk| chunk.summary).collect();
        // Collecting reuses the chunks' buffer, which is many times as large as the summaries.
        summaries.shrink_to_fit();
        self.footer.groups.push((rows, summaries));
        Ok(())
    }
}
