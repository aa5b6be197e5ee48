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
    mut cells: impl Iterator<Item = Option<Cow<'a, [u8]>>>,
) -> Result<EncodedColumn> {
    let mut writer = PageWriter {
        pages: Pages::new(),
        snappy: snap::raw::Encoder::new(),
        is_present: Vec::new(),
        values: Vec::new(),
        page: Vec::new(),
        missing: 0,
    };
    cells.try_for_each(|cell| writer.add(cell.as_deref()))?;
    if !writer.is_present.is_empty() {
        writer.end_page()?;
    }
    let statistics = Statistics::byte_array(None, None, None, Some(writer.missing as u64), false);
    writer.pages.finish(column, Compression::SNAPPY, statistics)
}

struct PageWriter {
    pages: Pages,
    snappy: snap::raw::Encoder,
    /// Of the open page.
    is_present: Vec<bool>,
    values: Vec<u8>,
    /// Those two joined.
    page: Vec<u8>,
    missing: usize,
}

impl PageWriter {
    #[inline(always)]
    fn add(&mut self, cell: Option<&[u8]>) -> Result<()> {
        self.is_present.push(cell.is_some());
        if let Some(text) = cell {
            self.values.extend_from_slice(&(text.len() as u32).to_le_bytes());
            self.values.extend_from_slice(text);
        }
        if self.values.len() < PAGE_BYTES { Ok(()) } else { self.end_page() }
    }

    #[inline(never)]
    fn end_page(&mut self) -> Result<()> {
        let PageWriter { pages, snappy, is_present, values, page, missing } = self;
        page.clear();
        *missing += write_presence(is_present, |is_present| is_present, page);
        page.append(values);
        pages.add_data(snappy.compress_vec(page)?, page.len(), is_present.len())?;
        is_present.clear();
        Ok(())
    }
}
