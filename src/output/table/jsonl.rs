//! JSON Lines: an object a row, with every key.

use super::rows::Dialect;
use crate::table::{Kind, TextCells};

pub(crate) static JSONL: Dialect = Dialect {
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
        _ => write_strict_json(value.as_bytes(), out),
    }
    Some(())
}

/// Copies a JSON value onto one line, with null for each of Python's words for special floats.
fn write_strict_json(mut value: &[u8], out: &mut Vec<u8>) {
    const NOT_FINITE: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];
    let mut is_in_string = false;
    while let Some(&byte) = value.first() {
        let word = NOT_FINITE.into_iter().find(|word| !is_in_string && value.starts_with(word));
        let (text, len): (&[u8], _) = match (word, byte) {
            (Some(word), _) => (b"null", word.len()),
            (_, b'\n' | b'\r') => (b"", 1),
            (_, b'\\') => (&value[..2], 2),
            _ => (&value[..1], 1),
        };
        is_in_string ^= byte == b'"';
        out.extend_from_slice(text);
        value = &value[len..];
    }
}
