//! A column chunk: the pages of one column in one row group, each with its checksum.

use super::thrift::Struct;

// Parquet's codes for encodings.
pub(super) const PLAIN: i32 = 0;
pub(super) const RLE: i32 = 3;
pub(super) const DELTA_BINARY_PACKED: i32 = 5;
pub(super) const RLE_DICTIONARY: i32 = 8;

pub(super) struct ColumnChunk<'a> {
    out: &'a mut Vec<u8>,
    pub summary: ChunkSummary,
    snappy: snap::raw::Encoder,
}

/// What the footer says of a column chunk.
#[derive(Default)]
pub(super) struct ChunkSummary {
    /// The encoding of the data pages.
    pub encoding: i32,
    /// The bytes of the dictionary page, which comes first, or 0 if there is none.
    pub dictionary_len: u64,
    pub len: u64,
    pub uncompressed_len: u64,
    pub missing: u64,
    /// The least and the greatest integer, by which a reader can skip the group.
    pub bounds: Option<[i64; 2]>,
}

impl ChunkSummary {
    /// Packed codes would not get smaller, so only the other encodings are compressed.
    pub fn is_compressed(&self) -> bool {
        self.encoding != RLE_DICTIONARY
    }
}

impl ColumnChunk<'_> {
    pub fn new(encoding: i32, out: &mut Vec<u8>) -> ColumnChunk<'_> {
        let summary = ChunkSummary { encoding, ..ChunkSummary::default() };
        ColumnChunk { out, summary, snappy: snap::raw::Encoder::new() }
    }

    pub fn add_dictionary(&mut self, values: &[u8], count: u32) {
        const DICTIONARY_PAGE: i32 = 2;
        let details = Struct::default().i32(1, count as i32).i32(2, PLAIN);
        self.add_page(DICTIONARY_PAGE, values, |header| header.nested(7, details));
        self.summary.dictionary_len = self.summary.len;
    }

    pub fn add_data(&mut self, data: &[u8], rows: usize) {
        const DATA_PAGE: i32 = 0;
        let details = Struct::default()
            .i32(1, rows as i32)
            .i32(2, self.summary.encoding)
            .i32(3, RLE) // definition levels
            .i32(4, RLE); // repetition levels
        self.add_page(DATA_PAGE, data, |header| header.nested(5, details));
    }

    fn add_page(&mut self, page_type: i32, data: &[u8], details: impl FnOnce(Struct) -> Struct) {
        let compress = || self.snappy.compress_vec(data).expect("a page of under 4 GiB");
        let compressed = self.summary.is_compressed().then(compress);
        let stored = compressed.as_deref().unwrap_or(data);
        let header = Struct::default()
            .i32(1, page_type)
            .i32(2, data.len() as i32)
            .i32(3, stored.len() as i32)
            .i32(4, crc32fast::hash(stored) as i32);
        let header = details(header).finish();
        self.out.extend_from_slice(&header);
        self.out.extend_from_slice(stored);
        self.summary.len += (header.len() + stored.len()) as u64;
        self.summary.uncompressed_len += (header.len() + data.len()) as u64;
    }
}
