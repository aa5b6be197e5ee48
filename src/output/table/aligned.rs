//! A small table for people.

use crate::table::{Cells, Field, Kind, Table};

impl Table {
    /// Lays the table out in columns. Numbers stand to the right, and a missing value is `-`. Text must be safe to show already.
    pub(crate) fn aligned(&self) -> String {
        let columns: Vec<Vec<String>> = self.fields.iter().map(padded).collect();
        let line = |row: usize| {
            let cells: Vec<&str> = columns.iter().map(|column| column[row].as_str()).collect();
            format!("{}\n", cells.join("  ").trim_end())
        };
        (0..=self.len()).map(line).collect()
    }
}

/// Gives the name and then the values, all padded to one width.
fn padded(Field { name, cells }: &Field) -> Vec<String> {
    let values: Vec<Option<String>> = (0..cells.len()).map(|row| shown(cells, row)).collect();
    let has_numbers =
        matches!(cells.kind(), Kind::Integer | Kind::Float) && values.iter().any(Option::is_some);
    let mut lines = vec![name.to_string()];
    lines.extend(values.into_iter().map(|value| value.unwrap_or("-".into())));
    let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let pad = |line| if has_numbers { format!("{line:>width$}") } else { format!("{line:width$}") };
    lines.into_iter().map(pad).collect()
}

fn shown(cells: &Cells, row: usize) -> Option<String> {
    match cells.text(row) {
        Some(text) => Some(String::from_utf8_lossy(&text).into()),
        None => Some(cells.integer(row)?.to_string()),
    }
}
