//! Makes a column chunk of pages that are encoded already. The library writes their headers.

use bytes::Bytes;
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

pub(super) type EncodedColumn = (Bytes, ColumnCloseResult);

pub(super) struct Pages {
    sink: TrackedWrite<Vec<u8>>,
    /// The dictionary page comes first, if there is one.
    dictionary_len: usize,
    uncompressed_len: usize,
    rows: usize,
}

impl Pages {
    pub fn new() -> Pages {
        let sink = TrackedWrite::new(Vec::new());
        Pages { sink, dictionary_len: 0, uncompressed_len: 0, rows: 0 }
    }

    pub fn add_dictionary(&mut self, values: Vec<u8>, count: u32) -> Result<()> {
        let len = values.len();
        let page = Page::DictionaryPage {
            buf: values.into(),
            num_values: count,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        self.add(page, len)?;
        self.dictionary_len = self.sink.bytes_written();
        Ok(())
    }

    pub fn add_data(&mut self, data: Vec<u8>, uncompressed_len: usize, rows: usize) -> Result<()> {
        self.rows += rows;
        let page = Page::DataPage {
            buf: data.into(),
            num_values: rows as u32,
            encoding: self.encoding(),
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        self.add(page, uncompressed_len)
    }

    pub fn finish(
        self,
        column: &ColumnDescPtr,
        compression: Compression,
        statistics: Statistics,
    ) -> Result<EncodedColumn> {
        let len = self.sink.bytes_written();
        let metadata = ColumnChunkMetaData::builder(column.clone())
            .set_compression(compression)
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, self.encoding()])
            .set_num_values(self.rows as i64)
            .set_total_compressed_size(len as i64)
            .set_total_uncompressed_size(self.uncompressed_len as i64)
            .set_dictionary_page_offset((self.dictionary_len > 0).then_some(0))
            .set_data_page_offset(self.dictionary_len as i64)
            .set_statistics(statistics)
            .build()?;
        let summary = ColumnCloseResult {
            bytes_written: len as u64,
            rows_written: self.rows as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok((self.sink.into_inner()?.into(), summary))
    }

    fn encoding(&self) -> Encoding {
        if self.dictionary_len > 0 { Encoding::RLE_DICTIONARY } else { Encoding::PLAIN }
    }

    fn add(&mut self, page: Page, uncompressed_len: usize) -> Result<()> {
        let page = CompressedPage::new(page, uncompressed_len);
        let written = SerializedPageWriter::new(&mut self.sink).write_page(page)?;
        self.uncompressed_len += written.uncompressed_size;
        Ok(())
    }
}
