//! The encodings of a table: CSV, JSONL and Parquet.

mod csv;
mod jsonl;
mod parquet;
mod rows;
#[cfg(test)]
mod tests;

pub(super) use csv::{CSV, csv_header};
pub(super) use jsonl::JSONL;
pub(super) use parquet::ParquetFile;
