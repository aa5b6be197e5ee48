//! Cuts rows into row groups, which the workers encode.

use std::sync::Arc;

use super::columns::GroupEncoder;
use super::{EncodedGroup, ParquetFile};
use crate::error::Result;
use crate::output::{Destination, Rows, TableSpec, Writer};
use crate::parallel::{Window, WorkerPool};

/// Gathers rows into groups whose ends depend on the rows alone, never on the chunks.
pub(crate) struct GroupWriter<'a> {
    file: ParquetFile<'a>,
    encoder: Arc<GroupEncoder>,
    window: Window<'a, Result<EncodedGroup>>,
    group: Vec<Rows>,
    rows: usize,
    text: usize,
}

impl<'a> GroupWriter<'a> {
    const GROUP_ROWS: usize = 1 << 18;
    /// A group also ends with the row that brings its paths and boards to this many bytes.
    /// Larger groups hold more memory in flight, and smaller ones in the footer.
    const GROUP_TEXT: usize = 2 << 20;

    pub fn create(table: TableSpec, out: &'a Destination, pool: &'a WorkerPool) -> Result<Self> {
        let encoder = Arc::new(GroupEncoder::new(table)?);
        let file =
            ParquetFile::create(encoder.schema.root_schema_ptr(), encoder.properties.clone(), out)?;
        Ok(GroupWriter {
            file,
            encoder,
            window: pool.short_window(),
            group: Vec::new(),
            rows: 0,
            text: 0,
        })
    }

    fn end_group(&mut self) -> Result<()> {
        let (encoder, group) = (self.encoder.clone(), std::mem::take(&mut self.group));
        (self.rows, self.text) = (0, 0);
        self.window.push(move || encoder.encode(&group));
        if self.window.is_full() { self.write_oldest() } else { Ok(()) }
    }

    fn write_oldest(&mut self) -> Result<()> {
        self.window.pop().map_or(Ok(()), |group| self.file.append(group?))
    }
}

impl Writer for GroupWriter<'_> {
    fn write(&mut self, mut rows: Rows) -> Result<()> {
        while !rows.range.is_empty() {
            let most = rows.range.len().min(Self::GROUP_ROWS - self.rows);
            let fills = |count: usize| self.text + rows.text_bytes(count) >= Self::GROUP_TEXT;
            let count = if fills(most) {
                (1..most).find(|&count| fills(count)).unwrap_or(most)
            } else {
                most
            };
            (self.rows, self.text) = (self.rows + count, self.text + rows.text_bytes(count));
            self.group.push(rows.split_off_front(count));
            if self.rows == Self::GROUP_ROWS || self.text >= Self::GROUP_TEXT {
                self.end_group()?;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        while !self.window.is_empty() {
            self.write_oldest()?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        if self.rows > 0 {
            self.end_group()?;
        }
        self.flush()?;
        self.file.finish()
    }
}
