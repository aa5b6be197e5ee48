//! CSV, as RFC 4180 has it but for the line ends.

use super::text_table::Dialect;

pub(super) struct Csv;

impl Dialect for Csv {
    const MISSING: &'static str = "";
    const QUOTE: &'static str = "";
    const ROW_START: &'static str = "";
    const ROW_END: &'static str = "\n";

    fn header<'a>(&self, names: impl Iterator<Item = &'a str>) -> String {
        names.map(field).collect::<Vec<_>>().join(",") + Self::ROW_END
    }

    fn lead(&self, _name: &str) -> String {
        ",".into()
    }

    fn text(&self, text: &str) -> String {
        field(text)
    }
}

/// Whether a spreadsheet would run this text, or would once its leading apostrophes were gone.
/// Such text gets one more, so a reader can always take one off. A signed number is harmless.
pub(crate) fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    text.len() > 1 && text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number
}

/// Text as a field. Empty text is quoted, which tells it from a missing value, and a formula gets
/// the apostrophe that keeps it text.
pub(crate) fn field(text: &str) -> String {
    let guard = if is_formula(text) { "'" } else { "" };
    if text.is_empty() || text.contains([',', '"', '\n', '\r']) {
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
    }
}
