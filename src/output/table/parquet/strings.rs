//! Pages of strings, each its length and then its bytes, compressed with Snappy.
//!
//! The library's column writer wants a counted reference to each value, and asks for megabytes
//! that it frees again. Small pages in one reused buffer take less than half the time.

use std::borrow::Cow;

use parquet::basic::Compression;
use parquet::errors::Result;
use parquet::file::statistics::Statistics;
use parquet::schema::types::ColumnDescPtr;

use super::hybrid::write_presence;
use super::pages::{EncodedColumn, Pages};

/// Snappy looks back no further than this, so a larger page would compress no better.
const PAGE_BYTES: usize = 60 << 10;

pub(super) fn encode<'a>(
    column: &ColumnDescPtr,
    cells: impl Iterator<Item = Option<Cow<'a, [u8]>>>,
) -> Result<EncodedColumn> {
    let mut pages = Pages::new();
    let mut snappy = snap::raw::Encoder::new();
    let mut is_present = Vec::new();
    let mut values = Vec::new();
    let mut page = Vec::new();
    let mut missing = 0;
    let mut cells = cells.peekable();
    while cells.peek().is_some() {
        while values.len() < PAGE_BYTES
            && let Some(cell) = cells.next()
        {
            is_present.push(cell.is_some());
            if let Some(text) = cell {
                values.extend_from_slice(&(text.len() as u32).to_le_bytes());
                values.extend_from_slice(&text);
            }
        }
        page.clear();
        missing += write_presence(&is_present, |is_present| is_present, &mut page);
        page.append(&mut values);
        pages.add_data(snappy.compress_vec(&page)?, page.len(), is_present.len())?;
        is_present.clear();
    }
    let statistics = Statistics::byte_array(None, None, None, Some(missing as u64), false);
    pages.finish(column, Compression::SNAPPY, statistics)
}
