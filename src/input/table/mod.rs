//! Reads tables with a board a row: CSV, JSON and Parquet.
//!
//! `detect` finds a text's header. Each format only finds the cells of a row, as text. `reader`
//! takes a board from each row, so row k is board k.

mod columns;
mod csv;
mod detect;
mod guess;
mod json;
#[cfg(feature = "tables")]
mod parquet;
mod reader;
mod row;

pub(super) use detect::detect;
#[cfg(feature = "tables")]
pub(super) use parquet::ParquetFile;
pub(super) use reader::{ParquetRows, TableReader, TextTable};
