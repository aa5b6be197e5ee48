//! Results as bytes, a file to a format.

mod answers;
pub(crate) mod csv;
mod fragment;
mod jsonl;
mod parquet;
pub(crate) mod report;
mod small_table;
mod table;
mod text_table;
mod writer;

use std::sync::Arc;

pub(crate) use answers::write_for_judge;
pub(crate) use small_table::write_small_table;
pub(crate) use table::{Rows, TableSpec, Tag, ValueType};
pub(crate) use writer::Writer;

use super::Destination;
use crate::board::Judge;
use crate::error::Result;
use crate::parallel::WorkerPool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Answers,
    Judge(Judge),
    Csv,
    Jsonl,
    Parquet,
}

/// A format in which each row stands alone, so that any stretch of rows can be written apart.
pub(crate) trait Lines: Send + Sync {
    fn header(&self) -> Vec<u8> {
        Vec::new()
    }

    /// About how long a row is, its path and board left out.
    fn bytes_per_row(&self) -> usize {
        4
    }

    fn write(&self, rows: &Rows, out: &mut Vec<u8>);
}

impl Format {
    pub const NAMED: [(&str, Format); 4] = [
        ("answers", Format::Answers),
        ("csv", Format::Csv),
        ("jsonl", Format::Jsonl),
        ("parquet", Format::Parquet),
    ];

    /// The table format that a file's extension, in lower case, stands for.
    pub fn of_extension(extension: &str) -> Option<Format> {
        match extension {
            "csv" => Some(Format::Csv),
            "jsonl" | "ndjson" => Some(Format::Jsonl),
            "parquet" => Some(Format::Parquet),
            _ => None,
        }
    }

    pub fn is_table(self) -> bool {
        matches!(self, Format::Csv | Format::Jsonl | Format::Parquet)
    }

    /// Writes the header, if the format has one.
    pub fn writer<'a>(
        self,
        table: TableSpec,
        out: &'a Destination,
        pool: &'a WorkerPool,
    ) -> Result<Box<dyn Writer + 'a>> {
        let lines: Arc<dyn Lines> = match self {
            Format::Answers => Arc::new(answers::Answers::new(table.columns.path)),
            Format::Judge(judge) => Arc::new(judge),
            Format::Csv => Arc::new(text_table::TextTable::new(csv::Csv, &table)),
            Format::Jsonl => Arc::new(text_table::TextTable::new(jsonl::Jsonl, &table)),
            Format::Parquet => {
                return Ok(Box::new(parquet::GroupWriter::create(table, out, pool)?));
            }
        };
        Ok(Box::new(writer::LineWriter::create(lines, out, pool)?))
    }
}
