//! Options as the library's builders take them.

use pyo3::prelude::*;
use tiltmill::{Error, Limit, Puzzle};

use crate::errors::value_error;

pub trait Optional: Sized {
    /// Calls a builder's setter only if there is a value, so that the defaults stay the library's.
    fn optional<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> Optional for Builder {}

pub fn limit(max_moves: Option<u64>) -> Limit {
    max_moves.map_or(Limit::NONE, Limit::moves)
}

/// Parses an option in the command's spelling. An error names the option.
pub fn parse<T>(
    name: &str,
    text: &str,
    parser: impl FnOnce(&str) -> Result<T, Error>,
) -> PyResult<T> {
    parser(text).map_err(|error| value_error(format!("invalid {name} {text:?}: {error}")))
}

pub fn puzzle(name: &str) -> PyResult<Puzzle> {
    parse("puzzle", name, str::parse)
}
