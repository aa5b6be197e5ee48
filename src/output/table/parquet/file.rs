//! The file that encoded row groups go into, and its footer.

use parquet::file::writer::SerializedFileWriter;

use super::columns::GroupEncoder;
use super::pages::EncodedColumn;
use crate::output::Put;
use crate::system::error::{Error, Result};

pub(super) struct ParquetFile<'a> {
    /// Writes into a buffer, which is emptied into `out` after each group.
    writer: SerializedFileWriter<Vec<u8>>,
    out: &'a dyn Put,
}

impl<'a> ParquetFile<'a> {
    pub fn create(encoder: &GroupEncoder, out: &'a dyn Put) -> Result<Self> {
        let schema = encoder.schema.root_schema_ptr();
        let writer = SerializedFileWriter::new(Vec::new(), schema, encoder.properties.clone());
        Ok(ParquetFile { writer: writer.map_err(Error::failed)?, out })
    }

    pub fn append(&mut self, columns: Vec<EncodedColumn>) -> Result<()> {
        let mut group = self.writer.next_row_group().map_err(Error::failed)?;
        for (bytes, summary) in columns {
            group.append_column(&bytes, summary).map_err(Error::failed)?;
        }
        group.close().map_err(Error::failed)?;
        self.put_buffer()
    }

    pub fn finish(&mut self) -> Result<()> {
        let columns = self.writer.schema_descr().num_columns();
        self.writer.finish().map_err(Error::failed)?;
        order_by_type(self.writer.inner_mut(), columns);
        self.put_buffer()
    }

    fn put_buffer(&mut self) -> Result<()> {
        let bytes = self.writer.inner_mut();
        self.out.put(bytes).map(|()| bytes.clear())
    }
}

/// Makes the footer say that every column sorts by its type.
///
/// The library gives floats the newer `IEEE_754_TOTAL_ORDER`, and has no setting for it. With
/// that, polars up to 1.42.1 cannot open the file. The orders are the last thing in a footer:
///
/// ```text
///   1C 00 00   1C 00 00   2C 00 00    00     length    PAR1
///   by type    by type    IEEE 754    end    4 bytes
/// ```
fn order_by_type(end_of_file: &mut [u8], columns: usize) {
    let orders = end_of_file.len() - 9;
    for order in end_of_file[..orders].rchunks_exact_mut(3).take(columns) {
        if order == [0x2C, 0, 0] {
            order[0] = 0x1C;
        }
    }
}
