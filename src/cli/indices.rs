//! The indices of boards, from a flag or from a file.

use std::path::Path;

use super::files::Inputs;
use super::values::{self, MAX_INDEX, Parsed};
use crate::input::LineReader;
use crate::system::{Error, Place, Result, shown, shown_path};
use crate::tools::pick::IndexRange;

/// Parses an index, or a range that may lack an end.
pub(super) fn index_range(text: &str) -> Parsed<IndexRange> {
    let text = text.trim();
    let (first, last) = values::range(text, 0..=MAX_INDEX, values::count)?.into_inner();
    Ok(IndexRange {
        first: (!text.starts_with("..")).then_some(first),
        last: (!text.ends_with("..")).then_some(last),
    })
}

/// Reads a number a line. Only the first line may be a header.
pub(super) fn read_indices(path: &Path, inputs: &mut Inputs) -> Result<Vec<IndexRange>> {
    let mut lines = LineReader::new(shown_path(path), inputs.open_aside(path)?)?;
    let mut ranges = Vec::new();
    let mut may_be_header = true;
    while let Some((number, line)) = lines.next_filled()? {
        let entry = line.trim_matches(|mark: char| mark.is_whitespace() || "\",;".contains(mark));
        match values::count(entry) {
            Ok(index) => ranges.push(IndexRange { first: Some(index), last: Some(index) }),
            Err(_) if entry.is_empty() => continue,
            Err(_) if may_be_header && entry.starts_with(char::is_alphabetic) => {}
            Err(why) => {
                let start: String = entry.chars().take(40).collect();
                let cause = format!("`{}` is no index: {why}", shown(start.as_bytes()));
                let place =
                    Place { line: Some(number), column: Some(1), ..Place::input(lines.name()) };
                return Err(Error::at(place, cause));
            }
        }
        may_be_header = false;
    }
    Ok(ranges)
}
