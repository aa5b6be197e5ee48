//! The footer, which gives the columns' types and the place of every column chunk.
//!
//! The numbers of the fields are those of the format's `parquet.thrift`.

use std::sync::{Arc, OnceLock};

use super::pages::{ChunkSummary, PLAIN, RLE};
use super::thrift::Struct;
use crate::system::{Error, Result, shown};
use crate::table::{Kind, Table};

/// The first and the last bytes of a file.
pub(super) const MAGIC: &[u8] = b"PAR1";

pub(super) struct Footer {
    /// Each column's name and kind. A kept column gets its kind from the first input that has one.
    columns: Vec<(String, Kind)>,
    pub groups: Vec<Arc<RowGroup>>,
}

pub(super) struct RowGroup {
    pub rows: u64,
    /// The worker that encodes the group sets these.
    pub chunks: OnceLock<Vec<ChunkSummary>>,
}

/// Gives the codes of a kind's physical type, and of the converted type that refines it.
fn type_codes(kind: Kind) -> (i32, Option<i32>) {
    const UTF8: i32 = 0;
    const UINT_64: i32 = 14;
    match kind {
        Kind::Boolean => (0, None),
        Kind::Integer => (2, None),
        Kind::Unsigned => (2, Some(UINT_64)),
        Kind::Float => (5, None),
        Kind::Null | Kind::Text | Kind::Plain | Kind::Json => (6, Some(UTF8)),
    }
}

impl Footer {
    pub fn new(table: &Table) -> Footer {
        let columns = table.fields.iter().map(|field| (field.name.to_string(), field.cells.kind()));
        Footer { columns: columns.collect(), groups: Vec::new() }
    }

    /// Takes note of a table's kinds, and fails if they differ from those of earlier rows.
    pub fn check_kinds(&mut self, table: &Table) -> Result<()> {
        for ((name, known), kind) in self.columns.iter_mut().zip(table.kinds()) {
            if *known == Kind::Null {
                *known = kind;
            } else if kind != Kind::Null && type_codes(kind) != type_codes(*known) {
                return Err(Error::bad_input(format!(
                    "the column `{}` is not of the same kind in all inputs, which Parquet needs",
                    shown(name.as_bytes())
                )));
            }
        }
        Ok(())
    }

    /// Appends the bytes that end the file, once every group is encoded.
    pub fn write(&self, out: &mut Vec<u8>) {
        let mut offset = MAGIC.len() as u64;
        let groups = self.groups.iter().map(|group| {
            let chunks = group.chunks.wait();
            let columns = self.columns.iter().zip(chunks).map(|(column, chunk)| {
                offset += chunk.len;
                column_chunk(column, chunk, group.rows, offset - chunk.len)
            });
            let bytes = chunks.iter().map(|chunk| chunk.uncompressed_len).sum();
            Struct::default().structs(1, columns).i64(2, bytes).i64(3, group.rows)
        });
        let root = Struct::default().binary(4, b"results").i32(5, self.columns.len() as i32);
        let mut schema = vec![root];
        schema.extend(self.columns.iter().map(schema_element));
        // Readers trust a chunk's bounds only if its column is said to sort by its type.
        let order = |_| Struct::default().nested(1, Struct::default());
        let footer = Struct::default()
            .i32(1, 1) // version
            .structs(2, schema.into_iter())
            .i64(3, self.groups.iter().map(|group| group.rows).sum())
            .structs(4, groups)
            .binary(6, concat!("tiltmill version ", env!("CARGO_PKG_VERSION")).as_bytes())
            .structs(7, self.columns.iter().map(order))
            .finish();
        out.extend([&footer, &(footer.len() as u32).to_le_bytes()[..], MAGIC].concat());
    }
}

fn schema_element((name, kind): &(String, Kind)) -> Struct {
    const OPTIONAL: i32 = 1;
    let (physical, converted) = type_codes(*kind);
    let element = Struct::default().i32(1, physical).i32(3, OPTIONAL).binary(4, name.as_bytes());
    match converted {
        Some(code) => element.i32(6, code),
        None => element,
    }
}

fn column_chunk(column: &(String, Kind), chunk: &ChunkSummary, rows: u64, offset: u64) -> Struct {
    let (name, kind) = column;
    let mut statistics = Struct::default().i64(3, chunk.missing);
    if let Some([least, most]) = chunk.bounds {
        statistics = statistics.binary(5, &most.to_le_bytes()).binary(6, &least.to_le_bytes());
    }
    let mut encodings = vec![RLE, PLAIN, chunk.encoding];
    encodings.dedup();
    let mut metadata = Struct::default()
        .i32(1, type_codes(*kind).0)
        .i32s(2, &encodings)
        .one_binary(3, name.as_bytes())
        .i32(4, chunk.is_compressed().into()) // The code of Snappy is 1.
        .i64(5, rows)
        .i64(6, chunk.uncompressed_len)
        .i64(7, chunk.len)
        .i64(9, offset + chunk.dictionary_len);
    if chunk.dictionary_len > 0 {
        metadata = metadata.i64(11, offset);
    }
    Struct::default().i64(2, offset).nested(3, metadata.nested(12, statistics))
}
