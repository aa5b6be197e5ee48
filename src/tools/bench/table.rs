//! Writes standings as the table of `tiltmill bench`.

use std::path::Path;

use serde_json::{Value, json};

use super::{Standing, report};
use crate::output::{Destination, Format, Put};
use crate::system::{Error, Result};
use crate::table::Kind::{self, Float, Integer, Text};
use crate::table::Table;

/// A column's name, its kind, and its value in a row.
type Definition = (&'static str, Kind, fn(&Standing) -> Value);

const COLUMNS: [Definition; 28] = [
    ("input", Text, |row| json!(row.input)),
    ("puzzle", Text, |row| json!(row.puzzle.map(|puzzle| puzzle.name()))),
    ("engine", Text, |row| json!(row.engine)),
    ("encoding", Text, |row| json!(row.encoding)),
    ("visited", Text, |row| json!(row.visited)),
    ("simd", Text, |row| json!(row.simd)),
    ("threads", Integer, |row| json!(row.threads)),
    ("max_moves", Integer, |row| json!(row.limit.get())),
    ("boards", Integer, |row| json!(row.boards)),
    ("ns_per_board", Float, |row| json!(rounded(row.ns_per_board, 1))),
    ("spread", Float, |row| json!(rounded(row.spread, 3))),
    ("expanded_per_board", Float, |row| json!(row.expanded_per_board.map(|n| rounded(n, 2)))),
    ("state_bits", Integer, |row| json!(row.state_bits)),
    ("visited_bytes", Integer, |row| json!(row.visited_bytes)),
    ("ratio", Float, |row| json!(rounded_ratios(row)[1])),
    ("ratio_low", Float, |row| json!(rounded_ratios(row)[0])),
    ("ratio_high", Float, |row| json!(rounded_ratios(row)[2])),
    ("rows", Integer, |row| json!(row.rows)),
    ("cols", Integer, |row| json!(row.cols)),
    ("wall_chance", Float, |row| json!(row.wall_chance)),
    ("queue", Text, |row| json!(row.queue)),
    ("available", Integer, |row| json!(row.available)),
    ("workload", Text, |row| json!(row.workload)),
    ("caution", Text, |row| json!(row.caution)),
    ("version", Text, |row| json!(row.version)),
    ("cpu", Text, |row| json!(row.cpu)),
    ("ns_per_state", Float, |row| json!(row.ns_per_state.map(|ns| rounded(ns, 2)))),
    ("touched_bytes", Float, |row| json!(row.touched_bytes.map(|bytes| rounded(bytes, 1)))),
];

/// Builds the table that `tiltmill bench` writes, for the Python package.
#[doc(hidden)]
pub fn columns(standings: &[Standing]) -> Table {
    let row = |standing| COLUMNS.iter().map(|(_, _, value)| value(standing)).collect();
    let rows: Vec<_> = standings.iter().map(row).collect();
    Table::from_rows(&COLUMNS.map(|(name, kind, _)| (name, kind)), &rows)
}

/// Writes the standings to a file as `tiltmill bench -o` does: as CSV, JSONL or Parquet by its
/// extension, or else as the [`report`]. The file is replaced only once it is complete.
///
/// # Errors
/// A failed write, or an extension such as `.xlsx` that promises another format.
pub fn write_standings(standings: &[Standing], path: impl AsRef<Path>) -> Result<(), Error> {
    let format = Format::by_name(Some(path.as_ref()), &Format::TEXT_OR_TABLES)?;
    let out = Destination::open(Some(path.as_ref()), &[])?;
    write_as(standings, format, &out)?;
    out.finish()
}

pub(crate) fn write_as(standings: &[Standing], format: Format, out: &Destination) -> Result<()> {
    match format {
        Format::Text => out.put(report(standings).as_bytes()),
        _ => columns(standings).write(format, out),
    }
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale
}

/// Rounds the interval's low end down, the ratio, and the high end up. Each has three decimals, or
/// more if it needs them for three digits.
fn rounded_ratios(&Standing { ratio, ratio_low, ratio_high, .. }: &Standing) -> [f64; 3] {
    let scale = 10f64.powi((2 - ratio_low.log10().floor() as i32).max(3));
    let scaled =
        [(ratio_low * scale).floor(), (ratio * scale).round(), (ratio_high * scale).ceil()];
    scaled.map(|value| value / scale)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::bench::tests::standing;

    #[test]
    fn intervals_are_rounded_outward() {
        let row = standing();
        let rounded = |ratio_low, ratio, ratio_high| {
            rounded_ratios(&Standing { ratio, ratio_low, ratio_high, ..row.clone() })
        };
        assert_eq!(rounded(1.0009, 1.0114, 1.0201), [1.0, 1.011, 1.021]);
        assert_eq!(rounded(0.001239, 0.001244, 0.001251), [0.00123, 0.00124, 0.00126]);
    }
}
