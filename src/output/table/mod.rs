//! The one writer of tables: CSV, JSONL and Parquet, or aligned columns for people.

mod aligned;
mod csv;
mod jsonl;
#[cfg(feature = "tables")]
mod parquet;
mod rows;
#[cfg(test)]
mod tests;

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
    Parquet(parquet::ParquetWriter<'a>),
}

impl<'a> TableWriter<'a> {
    /// Begins a file with the columns of this table, and writes its header if the format has one.
    pub fn create(
        format: Format,
        columns: &Table,
        out: &'a dyn Put,
        pool: &'a WorkerPool,
    ) -> Result<TableWriter<'a>> {
        match format {
            Format::Csv => {
                out.put(csv::header(columns).as_bytes())?;
                Ok(TableWriter::Text(&csv::CSV, OrderedOutput::new(out, pool)))
            }
            Format::Jsonl => Ok(TableWriter::Text(&jsonl::JSONL, OrderedOutput::new(out, pool))),
            #[cfg(feature = "tables")]
            Format::Parquet => {
                parquet::ParquetWriter::create(columns, out, pool).map(TableWriter::Parquet)
            }
            _ => Err(Error::usage("this build writes no Parquet: turn on the feature `tables`")),
        }
    }

    pub fn write(&mut self, table: Table) -> Result<()> {
        match self {
            &mut TableWriter::Text(dialect, ref mut out) => {
                let per_task = OrderedOutput::TASK_BYTES.div_ceil(dialect.bytes_per_row(&table));
                let table = Arc::new(table);
                (0..table.len()).step_by(per_task).try_for_each(|first| {
                    let table = table.clone();
                    let rows = first..table.len().min(first + per_task);
                    out.push(move |text| dialect.write(&table, rows, text))
                })
            }
            #[cfg(feature = "tables")]
            TableWriter::Parquet(parquet) => parquet.write(&table),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        match self {
            TableWriter::Text(_, out) => out.flush(),
            #[cfg(feature = "tables")]
            TableWriter::Parquet(parquet) => parquet.flush(),
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            TableWriter::Text(_, mut out) => out.flush(),
            #[cfg(feature = "tables")]
            TableWriter::Parquet(parquet) => parquet.finish(),
        }
    }
}

impl Table {
    /// Writes a table that is whole in memory. As text, it has aligned columns.
    pub(crate) fn write(self, format: Format, out: &dyn Put) -> Result<()> {
        if format == Format::Text {
            return out.put(self.aligned().as_bytes());
        }
        let pool = WorkerPool::new(1)?;
        let mut writer = TableWriter::create(format, &self, out, &pool)?;
        writer.write(self)?;
        writer.finish()
    }
}
