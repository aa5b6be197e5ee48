//! Tables with a board a row: CSV, JSON and Parquet.
//!
//! `detect` finds a text's header. Each format only finds the cells of a `row`, as text. `reader`
//! takes a board from each row, so row k is board k.

mod columns;
mod csv;
mod detect;
mod json;
mod json_scanner;
mod parquet;
mod reader;
mod row;

pub(super) use detect::{Detected, detect};
pub(super) use parquet::{ParquetFile, ParquetRows, begins_as_parquet, is_parquet_file, spool};
pub(super) use reader::{TableReader, TextTable};
