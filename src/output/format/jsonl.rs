//! JSON Lines: an object a row, with every key.

use super::text_table::Dialect;

pub(super) struct Jsonl;

impl Dialect for Jsonl {
    const MISSING: &'static str = "null";
    const QUOTE: &'static str = "\"";
    const ROW_START: &'static str = "{\"index\":";
    const ROW_END: &'static str = "}\n";

    fn header<'a>(&self, _names: impl Iterator<Item = &'a str>) -> String {
        String::new()
    }

    fn lead(&self, name: &str) -> String {
        format!(",{}:", self.text(name))
    }

    fn text(&self, text: &str) -> String {
        serde_json::Value::from(text).to_string()
    }
}
