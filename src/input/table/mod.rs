//! Tables with a board a row: CSV, JSONL and Parquet.
//!
//! Each format only finds a row's cells. `reader` takes a board from each, so row k is board k.

mod columns;
mod csv;
mod detect;
mod jsonl;
mod parquet;
mod reader;

pub(super) use detect::{Detected, detect};
pub(super) use parquet::{ParquetFile, ParquetRows, is_parquet_file, spool};
pub(super) use reader::{TableReader, TextTable};
