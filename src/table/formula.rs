//! The rule that keeps text from running as a formula when a spreadsheet opens a CSV file.

/// Tells whether a spreadsheet would run this text, or would once its leading apostrophes were gone.
/// Such text gets one more, so a reader can always take one off. A signed number is harmless.
pub(crate) fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    text.len() > 1 && text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number
}
