//! Writes Parquet. Workers encode whole row groups in memory, and the file joins them in order.
//!
//! The `parquet` crate's writer is not used. It writes no page checksums, and it hashes every
//! value to find its code, with which a run took 2.4 times as long as for plain answers.

mod encodings;
mod footer;
mod hybrid;
mod pages;
mod thrift;

use std::sync::Arc;

use crate::output::ordered::OrderedOutput;
use crate::system::Result;
use crate::table::Table;
use footer::{Footer, RowGroup};

const GROUP_ROWS: usize = 1 << 18;
/// A group also ends with the row that brings its text to this many bytes. Larger groups hold more
/// memory in flight, and smaller ones make the footer longer.
const GROUP_TEXT: usize = 2 << 20;

/// Gathers rows into groups whose ends depend on the rows alone, never on how they were read.
pub(crate) struct ParquetFile {
    footer: Footer,
    group: Table,
}

impl ParquetFile {
    pub const MAGIC: &[u8] = footer::MAGIC;

    pub fn new(header: &Table) -> ParquetFile {
        ParquetFile { footer: Footer::new(header), group: Table::default() }
    }

    pub fn write(&mut self, table: &Table, out: &mut OrderedOutput<'_>) -> Result<()> {
        self.footer.check_kinds(table)?;
        let mut next = 0;
        while next < table.len() {
            // Only a kept column changes its kind, from one input to the next.
            if !self.group.kinds().eq(table.kinds()) {
                self.end_group(out)?;
                self.group = table.without_rows();
            }
            let end = self.end_of_room(table, next);
            self.group.append(table, next..end);
            next = end;
            if self.group.len() == GROUP_ROWS || self.group_text() >= GROUP_TEXT {
                self.end_group(out)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, out: &mut OrderedOutput<'_>) -> Result<()> {
        self.end_group(out)?;
        out.flush()?;
        out.push(move |bytes| self.footer.write(bytes))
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

    fn end_group(&mut self, out: &mut OrderedOutput<'_>) -> Result<()> {
        let table = std::mem::take(&mut self.group);
        if table.is_empty() {
            return Ok(());
        }
        let group = Arc::new(RowGroup { rows: table.len() as u64, chunks: Default::default() });
        self.footer.groups.push(group.clone());
        out.push(move |bytes| {
            let mut chunks = Vec::with_capacity(table.fields.len());
            chunks.extend(
                table.fields.into_iter().map(|field| encodings::encode(field.cells, bytes)),
            );
            _ = group.chunks.set(chunks);
        })
    }
}
