//! JSON Lines: an object a row, with every key.

use super::rows::Dialect;
use crate::table::{Kind, TextCells};

pub(super) static JSONL: Dialect = Dialect {
    missing: "null",
    plain_quote: "\"",
    row_end: "}\n",
    before: |column, name| format!("{}{}:", if column == 0 { '{' } else { ',' }, string(name)),
    string,
    write_value,
};

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn write_value(cells: &TextCells, row: usize, out: &mut Vec<u8>) -> Option<()> {
    let value = String::from_utf8_lossy(cells.get(row)?);
    match cells.kind {
        Kind::Text => serde_json::to_writer(out, &value).ok()?,
        // JSON has no infinity and no NaN.
        Kind::Float if !value.ends_with(|last: char| last.is_ascii_digit()) => return None,
        // A value from an indented array may span lines, though never within a string.
        _ => value.split(['\n', '\r']).for_each(|line| out.extend_from_slice(line.as_bytes())),
    }
    Some(())
}
