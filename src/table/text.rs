//! A column whose values are kept as their text.

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use super::{Kind, unescaped};
use crate::board::Texts;

/// Numbers are kept in decimal, booleans as `true` and `false`, and JSON as it was written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextCells {
    pub kind: Kind,
    texts: Texts,
    is_missing: Vec<bool>,
}

impl TextCells {
    pub fn new(kind: Kind) -> TextCells {
        TextCells { kind, texts: Texts::default(), is_missing: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }

    /// Gives all the values. A missing one is empty here.
    pub fn texts(&self) -> &Texts {
        &self.texts
    }

    pub fn push(&mut self, value: Option<&[u8]>) {
        self.texts.push_with(|text| text.extend_from_slice(value.unwrap_or_default()));
        self.is_missing.push(value.is_none());
    }

    /// Adds the values that `write` pushes. An empty one is missing.
    pub fn extend_with(&mut self, write: impl FnOnce(&mut Texts)) {
        write(&mut self.texts);
        let added = self.is_missing.len()..self.texts.len();
        self.is_missing.extend(added.map(|row| self.texts.get(row).is_empty()));
    }

    pub fn append(&mut self, next: &TextCells, rows: Range<usize>) {
        self.is_missing.extend_from_slice(&next.is_missing[rows.clone()]);
        self.texts.append_range(&next.texts, rows);
    }

    pub fn select(&self, rows: &[usize]) -> TextCells {
        let mut selected = TextCells::new(self.kind);
        rows.iter().for_each(|&row| selected.push(self.get(row)));
        selected
    }

    /// Gives a value as it is kept.
    pub fn get(&self, row: usize) -> Option<&[u8]> {
        (!self.is_missing[row]).then(|| self.texts.get(row))
    }

    pub fn parse<T: FromStr>(&self, row: usize) -> Option<T> {
        str::from_utf8(self.get(row)?).ok()?.parse().ok()
    }

    /// Gives a value as UTF-8. A JSON string loses its quotes and escapes.
    #[inline(always)]
    pub fn text(&self, row: usize) -> Option<Cow<'_, [u8]>> {
        match (self.kind, self.get(row)?) {
            (Kind::Json, b"null") => None,
            (Kind::Json, string @ [b'"', ..]) => Some(unescaped(string)),
            (Kind::Json | Kind::Text, text) if str::from_utf8(text).is_err() => {
                Some(String::from_utf8_lossy(text).into_owned().into_bytes().into())
            }
            (_, text) => Some(text.into()),
        }
    }
}
