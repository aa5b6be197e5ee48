//! Parquet. Workers encode whole row groups in memory, and the file joins them in order.

mod columns;
mod dictionary;
mod file;
mod hybrid;
mod pages;
mod strings;

use std::sync::Arc;

use super::Rows;
use crate::output::Put;
use crate::system::error::{Error, Result};
use crate::system::parallel::{Window, WorkerPool};
use crate::system::text::shown;
use crate::table::Table;
use columns::{GroupEncoder, physical};
use file::ParquetFile;
use pages::EncodedColumn;

/// Gathers rows into groups whose ends depend on the rows alone, never on the chunks.
pub(crate) struct GroupWriter<'a> {
    out: &'a dyn Put,
    /// The kinds of columns that are kept from an input are known only once that is open, so the
    /// file is begun late. This is the first table with rows, or else the last without.
    columns: Arc<Table>,
    has_rows: bool,
    file: Option<(ParquetFile<'a>, Arc<GroupEncoder>)>,
    window: Window<'a, Result<Vec<EncodedColumn>>>,
    group: Vec<Rows>,
    group_rows: usize,
    group_text: usize,
}

impl<'a> GroupWriter<'a> {
    const GROUP_ROWS: usize = 1 << 18;
    /// A group also ends with the row that brings its text to this many bytes.
    /// Larger groups hold more memory in flight, and smaller ones in the footer.
    const GROUP_TEXT: usize = 2 << 20;

    pub(super) fn new(columns: Table, out: &'a dyn Put, pool: &'a WorkerPool) -> Self {
        GroupWriter {
            out,
            columns: Arc::new(columns),
            has_rows: false,
            file: None,
            window: pool.short_window(),
            group: Vec::new(),
            group_rows: 0,
            group_text: 0,
        }
    }

    pub(super) fn write(&mut self, mut rows: Rows) -> Result<()> {
        self.check_kinds(&rows)?;
        while !rows.range.is_empty() {
            let part = rows.split_off_front(self.room_for(&rows));
            self.group_rows += part.range.len();
            self.group_text += part.table.text_bytes(part.range.clone());
            self.group.push(part);
            if self.group_rows == Self::GROUP_ROWS || self.group_text >= Self::GROUP_TEXT {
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
        if self.group_rows > 0 {
            self.end_group()?;
        }
        self.flush()?;
        self.file()?.0.finish()
    }

    fn check_kinds(&mut self, rows: &Rows) -> Result<()> {
        if !self.has_rows {
            self.columns = rows.table.clone();
            self.has_rows = !rows.range.is_empty();
        }
        let mut pairs = self.columns.fields.iter().zip(&rows.table.fields);
        match pairs.find(|(first, later)| physical(first) != physical(later)) {
            Some((field, _)) if !rows.range.is_empty() => Err(Error::bad_input(format!(
                "the column `{}` is not of the same kind in all inputs, which Parquet needs",
                shown(field.name.as_bytes())
            ))),
            _ => Ok(()),
        }
    }

    /// How many of these rows the open group takes.
    fn room_for(&self, Rows { table, range }: &Rows) -> usize {
        let fills = |count: usize| {
            self.group_text + table.text_bytes(range.start..range.start + count) >= Self::GROUP_TEXT
        };
        let most = range.len().min(Self::GROUP_ROWS - self.group_rows);
        if fills(most) { (1..most).find(|&count| fills(count)).unwrap_or(most) } else { most }
    }

    fn file(&mut self) -> Result<&mut (ParquetFile<'a>, Arc<GroupEncoder>)> {
        if let Some(file) = self.file.take() {
            return Ok(self.file.insert(file));
        }
        let encoder = GroupEncoder::new(&self.columns).map_err(Error::failed)?;
        let file = ParquetFile::create(&encoder, self.out)?;
        Ok(self.file.insert((file, Arc::new(encoder))))
    }

    fn end_group(&mut self) -> Result<()> {
        let encoder = self.file()?.1.clone();
        let group = std::mem::take(&mut self.group);
        self.group_rows = 0;
        self.group_text = 0;
        self.window.push(move || encoder.encode(&group).map_err(Error::failed));
        if self.window.is_full() { self.write_oldest() } else { Ok(()) }
    }

    fn write_oldest(&mut self) -> Result<()> {
        self.window.pop().map_or(Ok(()), |group| self.file()?.0.append(group?))
    }
}
