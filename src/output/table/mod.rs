//! The encodings of a table: CSV, JSONL and Parquet, or aligned columns for people.

mod aligned;
mod csv;
mod jsonl;
#[cfg(feature = "tables")]
mod parquet;
mod rows;
#[cfg(test)]
mod tests;

pub(super) use csv::{CSV, csv_header};
pub(super) use jsonl::JSONL;
#[cfg(feature = "tables")]
pub(super) use parquet::ParquetFile;
