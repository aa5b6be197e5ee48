//! Reads tables with a board a row: CSV, JSON and Parquet.
//!
//! `detect` finds a text's header. Each format only finds the cells of a row, as text. `reader`
//! takes a board from each row, so row k is board k.

mod columns;
mod csv;
mod detect;
mod guess;
mod json;
mod parquet;
mod reader;
mod row;

pub(super) use detect::detect;
pub(super) use parquet::{ParquetFile, ParquetRows, parquet_file};
pub(super) use reader::{TableReader, TextTable};
