//! CSV, as RFC 4180 has it but for the line ends.

use super::rows::Dialect;
use crate::table::{Kind, Table, TextCells, is_formula};

pub(crate) static CSV: Dialect = Dialect {
    missing: "",
    plain_quote: "",
    row_end: "\n",
    before: |column, _| if column == 0 { String::new() } else { ",".into() },
    string: field,
    write_value,
};

pub(crate) fn csv_header(table: &Table) -> String {
    let names: Vec<String> = table.fields.iter().map(|column| field(&column.name)).collect();
    names.join(",") + CSV.row_end
}

fn write_value(cells: &TextCells, row: usize, out: &mut Vec<u8>) -> Option<()> {
    let text = cells.text(row)?;
    match cells.kind {
        Kind::Text | Kind::Json => out.extend(field(&String::from_utf8_lossy(&text)).bytes()),
        _ => out.extend_from_slice(&text),
    }
    Some(())
}

/// Spells text as a field. Empty text is quoted, which tells it from a missing value, and a formula gets
/// the apostrophe that keeps it text. Many spreadsheets split at `;` or a tab, so those are quoted.
fn field(text: &str) -> String {
    let guard = if is_formula(text) { "'" } else { "" };
    if text.is_empty() || text.contains([',', ';', '\t', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let fields = ["plain", "", "a,\"b\"", "-0.5", "=1+1", "@SUM(A1,A2)"].map(field);
        assert_eq!(
            fields,
            ["plain", "\"\"", "\"a,\"\"b\"\"\"", "-0.5", "'=1+1", "\"'@SUM(A1,A2)\""]
        );
        assert_eq!(["'=x", "'-5", "'a"].map(field), ["''=x", "'-5", "'a"]);
        assert_eq!(["a;=1+1", "a\t=1+1"].map(field), ["\"a;=1+1\"", "\"a\t=1+1\""]);
    }
}
