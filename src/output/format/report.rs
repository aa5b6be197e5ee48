//! A small table that is whole in memory, such as the standings of a race.

use serde_json::Value;

use super::csv;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Layout {
    /// Aligned, for reading.
    Table,
    Csv,
    Jsonl,
}

/// Text in the rows must be safe to show already.
pub(crate) fn report(layout: Layout, names: &[&str], rows: &[Vec<Value>]) -> String {
    let header: Vec<Value> = names.iter().map(|&name| name.into()).collect();
    let with_header = || [&header].into_iter().chain(rows);
    let cell = |value: &Value| match (layout, value) {
        (Layout::Csv, Value::Null) => String::new(),
        (Layout::Csv, Value::String(text)) => csv::field(text),
        (Layout::Table, Value::Null) => "-".into(),
        (Layout::Table, Value::String(text)) => text.clone(),
        _ => value.to_string(),
    };
    let width = |column: usize| {
        with_header().map(|row| cell(&row[column]).chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..names.len()).map(width).collect();
    let line = |row: &Vec<Value>| {
        let cells = row.iter().map(cell).enumerate().map(|(column, text)| match layout {
            Layout::Csv => text,
            Layout::Jsonl => format!("{}:{text}", header[column]),
            Layout::Table if rows.iter().any(|row| row[column].is_number()) => {
                format!("{text:>0$}", widths[column])
            }
            Layout::Table => format!("{text:0$}", widths[column]),
        });
        let cells: Vec<String> = cells.collect();
        match layout {
            Layout::Table => format!("{}\n", cells.join("  ").trim_end()),
            Layout::Csv => format!("{}\n", cells.join(",")),
            Layout::Jsonl => format!("{{{}}}\n", cells.join(",")),
        }
    };
    with_header().skip(matches!(layout, Layout::Jsonl).into()).map(line).collect()
}
