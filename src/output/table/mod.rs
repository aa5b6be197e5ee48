//! The one writer of tables: CSV, JSONL and Parquet, or aligned columns for people.

mod aligned;
pub(crate) mod csv;
mod jsonl;
#[cfg(feature = "tables")]
mod parquet;
mod rows;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use super::{Format, OrderedOutput, Put};
use crate::system::error::{Error, Result};
use crate::system::parallel::WorkerPool;
use crate::table::Table;
use rows::Dialect;

/// Writes a table that comes a stretch at a time. The workers encode it.
pub(crate) enum TableWriter<'a> {
    Text(&'static Dialect, OrderedOutput<'a>),
    #[cfg(feature = "tables")]
    Parquet(Box<parquet::GroupWriter<'a>>),
}

/// Some consecutive rows of a table.
struct Rows {
    table: Arc<Table>,
    range: Range<usize>,
}

impl<'a> TableWriter<'a> {
    /// `columns` is the table with no rows yet. Writes the header, if the format has one.
    pub fn create(
        format: Format,
        columns: Table,
        out: &'a dyn Put,
        pool: &'a WorkerPool,
    ) -> Result<TableWriter<'a>> {
        match format {
            Format::Csv => {
                out.put(csv::header(&columns).as_bytes())?;
                Ok(TableWriter::Text(&csv::CSV, OrderedOutput::new(out, pool)))
            }
            Format::Jsonl => Ok(TableWriter::Text(&jsonl::JSONL, OrderedOutput::new(out, pool))),
            #[cfg(feature = "tables")]
            Format::Parquet => {
                Ok(TableWriter::Parquet(parquet::GroupWriter::new(columns, out, pool).into()))
            }
            _ => Err(Error::usage("this build writes no Parquet: turn on the feature `tables`")),
        }
    }

    pub fn write(&mut self, table: Table) -> Result<()> {
        let mut rows = Rows { range: 0..table.len(), table: Arc::new(table) };
        match self {
            TableWriter::Text(dialect, out) => {
                let dialect: &Dialect = dialect;
                let per_task =
                    OrderedOutput::TASK_BYTES.div_ceil(dialect.bytes_per_row(&rows.table));
                while !rows.range.is_empty() {
                    let part = rows.split_off_front(per_task);
                    out.push(move |text| dialect.write(&part, text))?;
                }
                Ok(())
            }
            #[cfg(feature = "tables")]
            TableWriter::Parquet(groups) => groups.write(rows),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        match self {
            TableWriter::Text(_, out) => out.flush(),
            #[cfg(feature = "tables")]
            TableWriter::Parquet(groups) => groups.flush(),
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            TableWriter::Text(_, mut out) => out.flush(),
            #[cfg(feature = "tables")]
            TableWriter::Parquet(groups) => groups.finish(),
        }
    }
}

impl Table {
    /// Writes a table that is whole in memory. As text, it has aligned columns.
    pub fn write(self, format: Format, out: &dyn Put) -> Result<()> {
        if format == Format::Text {
            return out.put(self.aligned().as_bytes());
        }
        let pool = WorkerPool::new(1)?;
        let mut writer = TableWriter::create(format, self.clone(), out, &pool)?;
        writer.write(self)?;
        writer.finish()
    }
}

impl Rows {
    fn split_off_front(&mut self, most: usize) -> Rows {
        let range = self.range.start..self.range.end.min(self.range.start + most);
        self.range.start = range.end;
        Rows { table: self.table.clone(), range }
    }
}
