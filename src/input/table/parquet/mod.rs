//! Reads the wanted columns of a Parquet file side by side, some rows at a time.

mod column;
mod file;
mod limits;

use std::fs::File;

use parquet::basic::ConvertedType;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::SchemaDescriptor;

use super::columns::{self, Column, Role};
use super::reader::ParquetRows;
use crate::input::bytes::{ByteSource, ChunkEnd};
use crate::input::options::ReadOptions;
use crate::input::origin::Origin;
use crate::system::{Error, Place, Result, shown};
use crate::table::TextCells;
use column::{CellSource, cell_source, kind_of};
use file::{Decoded, guarded};

/// This many rows are decoded at a time. They are few, since each may be large.
const BATCH: i64 = 32;

pub struct ParquetFile {
    file: File,
    reader: SerializedFileReader<File>,
    /// Each has its place among the file's columns of values, which Parquet calls leaves.
    columns: Vec<Column>,
    next_group: usize,
    /// Each column's cells in the present row group, and how many rows that has left.
    sources: Vec<CellSource>,
    rows_left: i64,
    rows_read: u64,
}

impl ParquetFile {
    pub fn open(
        source: Box<dyn ByteSource>,
        origin: &Origin,
        options: &ReadOptions,
        waiting: &mut dyn FnMut() -> Result<()>,
    ) -> Result<ParquetFile> {
        let file = file::parquet_file(source, origin, waiting)?;
        let reader = guarded(|| file::open_checked(&file)).map_err(|cause| {
            origin.refuse(format!("this Parquet file is damaged or cut short: {cause}"))
        })?;
        let schema = reader.metadata().file_metadata().schema_descr();
        let (names, leaves): (Vec<_>, Vec<_>) = named_leaves(schema).into_iter().unzip();
        let mut columns = Vec::new();
        for column in columns::find(&columns::wanted(options), &names, origin)? {
            let leaf = leaves[column.at]
                .and_then(|at| Some((at, kind_of(&schema.column(at), column.role)?)));
            let problem = match (leaf, column.role) {
                (Some((at, kind)), _) => {
                    columns.push(Column { at, kind, ..column });
                    continue;
                }
                (None, Role::Index) => continue,
                (None, Role::Kept) => {
                    "cannot be kept: only strings, booleans and numbers of up to 38 digits can"
                }
                (None, _) => "holds no strings; name one field of a struct, as in `doc.reply`",
            };
            let name = shown(column.name.as_bytes());
            return Err(origin.refuse(format!("the Parquet column `{name}` {problem}")));
        }
        let sources = Vec::new();
        Ok(ParquetFile {
            file,
            reader,
            columns,
            next_group: 0,
            sources,
            rows_left: 0,
            rows_read: 0,
        })
    }

    /// Gives rows whose cells take about `size` bytes.
    pub fn next(&mut self, size: usize, origin: &Origin) -> Result<(ParquetRows, ChunkEnd)> {
        let mut cells: Vec<_> = self.columns.iter().map(|it| TextCells::new(it.kind)).collect();
        let ending = guarded(|| self.fill(&mut cells, size)).map_err(|cause| {
            let place = Place::row(&origin.name, self.rows_read);
            Error::at(place, format!("this Parquet file cannot be read: {cause}"))
        })?;
        let share =
            cells[0].len() as f64 / self.reader.metadata().file_metadata().num_rows() as f64;
        let size = (share * origin.size.unwrap_or(0) as f64) as u64;
        Ok((ParquetRows { columns: self.columns.clone(), cells, size }, ending))
    }

    fn fill(&mut self, cells: &mut [TextCells], size: usize) -> Decoded<ChunkEnd> {
        // A row counts for something, even if its cells are empty.
        let bytes =
            |cells: &TextCells| cells.texts().joined(0..cells.len()).len() + 8 * cells.len();
        while cells.iter().map(bytes).sum::<usize>() < size {
            if self.rows_left != 0 {
                let batch = self.rows_left.min(BATCH);
                for (source, cells) in self.sources.iter_mut().zip(&mut *cells) {
                    source(batch.try_into()?, cells)?;
                }
                self.rows_left -= batch;
                self.rows_read += batch as u64;
            } else if self.next_group == self.reader.num_row_groups() {
                return Ok(ChunkEnd::Last);
            } else {
                let group = self.reader.get_row_group(self.next_group)?;
                self.next_group += 1;
                self.rows_left = group.metadata().num_rows();
                self.sources.clear();
                for &Column { at, .. } in self.columns.iter().filter(|_| self.rows_left > 0) {
                    limits::check(&self.file, &*group, at)?;
                    self.sources.push(cell_source(&*group, at)?);
                }
            }
        }
        Ok(ChunkEnd::Cut)
    }
}

/// Gives each field's name, with its leaf if it is plain values or lists of them. The members of a
/// struct have names such as `doc.board`.
fn named_leaves(schema: &SchemaDescriptor) -> Vec<(String, Option<usize>)> {
    let fields = schema.root_schema().get_fields();
    let mut named: Vec<_> = fields.iter().map(|field| (field.name().to_string(), None)).collect();
    for (leaf, column) in schema.columns().iter().enumerate() {
        let root = schema.get_column_root_idx(leaf);
        let path = column.path().string();
        let lists = column.max_rep_level() as usize;
        let is_map = fields[root].get_basic_info().converted_type() == ConvertedType::MAP;
        // Each level of a list adds two parts to the path, and a struct adds one.
        if column.path().parts().len() <= 1 + 2 * lists && !is_map {
            named[root].1 = Some(leaf);
        } else if lists == 0 && fields.iter().all(|field| field.name() != path) {
            named.push((path, Some(leaf)));
        }
    }
    named
}
