//! A small table for people.

use std::io::Write;

use itertools::Itertools;
use tabwriter::TabWriter;

/// Lays out texts in columns, which must be safe to show already. A row that is too short is filled
/// with dashes.
pub(crate) fn aligned(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = TabWriter::new(Vec::new());
    _ = writeln!(table, "{}", header.join("\t"));
    for row in rows {
        _ = writeln!(
            table,
            "{}",
            row.into_iter().pad_using(header.len(), |_| "-".into()).join("\t")
        );
    }
    String::from_utf8_lossy(&table.into_inner().expect("a vector takes any bytes")).into()
}
