//! Finds a row's cells in a line of JSON.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::columns::TableColumns;

/// The board and the guess of a line that is one object. A missing key is an empty cell.
///
/// The line must be no part of a mapped file, whose bytes could change after they were found UTF-8.
pub(super) fn cells(
    line: &[u8],
    keys: &TableColumns<String>,
) -> serde_json::Result<(String, String)> {
    let mut json = serde_json::Deserializer::from_slice(line);
    let (board, guess) = json.deserialize_map(Row(keys))?;
    json.end().map(|()| (cell_text(board, "\n"), cell_text(guess, ",")))
}

/// Python writes `NaN` and `Infinity`, which are no JSON. Puts `null` in their place, and says
/// whether there were any.
pub(super) fn replace_non_finite(line: &mut Vec<u8>) -> bool {
    let (mut fixed, mut rest, mut in_string) = (Vec::new(), &line[..], false);
    while let Some(&byte) = rest.first() {
        let words = [&b"NaN"[..], b"Infinity", b"-Infinity"];
        let word = words.into_iter().find(|word| !in_string && rest.starts_with(word));
        let len = word.map_or(if byte == b'\\' { rest.len().min(2) } else { 1 }, <[u8]>::len);
        fixed.extend_from_slice(if word.is_some() { b"null" } else { &rest[..len] });
        (rest, in_string) = (&rest[len..], in_string != (byte == b'"'));
    }
    std::mem::replace(line, fixed) != *line
}

/// A value as a cell of CSV would have it. A list is its items, joined.
pub(super) fn cell_text(value: Value, between: &str) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Number(number) if number.as_f64() == Some(-1.0) => "-1".into(),
        Value::Array(items) => {
            items.into_iter().map(|item| cell_text(item, ",")).collect::<Vec<_>>().join(between)
        }
        other => other.to_string(),
    }
}

/// Takes the wanted values from an object, and builds none of the others.
struct Row<'a>(&'a TableColumns<String>);

impl<'de> Visitor<'de> for Row<'_> {
    type Value = (Value, Value);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut object: M) -> Result<Self::Value, M::Error> {
        let (mut board, mut guess) = (Value::Null, Value::Null);
        while let Some(key) = object.next_key_seed(Key(self.0))? {
            match key {
                (false, false) => _ = object.next_value::<IgnoredAny>()?,
                (true, false) => board = object.next_value()?,
                (false, true) => guess = object.next_value()?,
                (true, true) => {
                    board = object.next_value()?;
                    guess = board.clone();
                }
            }
        }
        Ok((board, guess))
    }
}

/// Says whether a key is the board's, and whether it is the guess's.
struct Key<'a>(&'a TableColumns<String>);

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = (bool, bool);

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<(bool, bool), D::Error> {
        key.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_> {
    type Value = (bool, bool);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E>(self, key: &str) -> Result<(bool, bool), E> {
        Ok((key == self.0.board, Some(key) == self.0.guess.as_deref()))
    }
}
