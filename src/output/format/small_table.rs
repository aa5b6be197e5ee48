//! A table that is whole in memory, such as a sweep's counts, in any format for tables.

use serde_json::Value;

use super::report::{Layout, report};
use super::{Destination, Format, ValueType, parquet};
use crate::error::Result;

/// `Null` is a missing value. A format that is not for tables gets columns aligned for reading.
pub(crate) fn write_small_table(
    format: Format,
    columns: &[(&str, ValueType)],
    rows: &[Vec<Value>],
    out: &Destination,
) -> Result<()> {
    let layout = match format {
        Format::Parquet => return parquet::write_whole(columns, rows, out),
        Format::Csv => Layout::Csv,
        Format::Jsonl => Layout::Jsonl,
        Format::Answers | Format::Judge(_) => Layout::Table,
    };
    let names: Vec<&str> = columns.iter().map(|&(name, _)| name).collect();
    out.put(report(layout, &names, rows).as_bytes())
}
