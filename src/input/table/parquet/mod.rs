//! Reads the wanted columns of a Parquet file side by side, some rows at a time.

mod column;
mod file;
mod guard;
mod limits;

pub(super) use file::has_mark;
pub(in crate::input) use file::{as_parquet_file, spool};

use std::fs::File;

use parquet::basic::ConvertedType;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::SchemaDescriptor;

use super::columns::{self, Column, Role};
use crate::input::bytes::ChunkEnd;
use crate::input::options::ReadOptions;
use crate::input::origin::Origin;
use crate::system::error::{Error, Place, Result};
use crate::system::text::shown;
use crate::table::TextCells;
use column::{CellSource, cell_source, kind_of};
use guard::guarded;

/// This many rows are decoded at a time. They are few, since each may be large.
const BATCH: usize = 32;

/// Some rows of the columns that are read.
pub(in crate::input) struct ParquetRows {
    pub(super) columns: Vec<Column>,
    pub(super) cells: Vec<TextCells>,
}

pub(in crate::input) struct ParquetFile {
    file: File,
    reader: SerializedFileReader<File>,
    /// Each has its place among the file's columns of values, which Parquet calls leaves.
    columns: Vec<Column>,
    next_group: usize,
    /// Each column's cells in the present row group, and how many rows that has left.
    sources: Vec<CellSource>,
    rows_left: usize,
    rows_read: u64,
    bytes_per_row: f64,
}

impl ParquetFile {
    pub fn open(file: File, origin: &Origin, options: &ReadOptions) -> Result<ParquetFile> {
        let (reader, len) = guarded(|| file::open_checked(&file)).map_err(|cause| {
            origin.refuse(format!("this Parquet file is damaged or cut short: {cause}"))
        })?;
        let metadata = reader.metadata().file_metadata();
        let schema = metadata.schema_descr();
        let (names, leaves): (Vec<_>, Vec<_>) = named_leaves(schema).into_iter().unzip();
        let mut columns = Vec::new();
        for column in columns::find(&columns::wanted(options), &names, origin)? {
            let leaf = leaves[column.at];
            let problem = match (
                leaf.and_then(|at| kind_of(&schema.column(at), column.role)).zip(leaf),
                column.role,
            ) {
                (Some((kind, at)), _) => {
                    columns.push(Column { at, kind, ..column });
                    continue;
                }
                (None, Role::Index) => continue,
                (None, Role::Kept) => {
                    "cannot be kept: only strings, booleans and numbers of up to 38 digits can"
                }
                (None, _) => "holds no strings; name one field of a struct, as in `doc.reply`",
            };
            return Err(origin.refuse(in_column(&column, problem)));
        }
        let bytes_per_row = len as f64 / metadata.num_rows().max(1) as f64;
        let sources = Vec::new();
        Ok(ParquetFile {
            file,
            reader,
            columns,
            next_group: 0,
            sources,
            rows_left: 0,
            rows_read: 0,
            bytes_per_row,
        })
    }

    /// Gives rows whose cells take about `size` bytes, and their share of the file's bytes.
    pub fn next(&mut self, size: usize, input: &str) -> Result<(ParquetRows, u64, ChunkEnd)> {
        let mut cells: Vec<_> = self.columns.iter().map(|it| TextCells::new(it.kind)).collect();
        let mut column = 0;
        let ending = guarded(|| self.fill(&mut cells, size, &mut column)).map_err(|cause| {
            let problem = in_column(&self.columns[column], &format!("cannot be read: {cause}"));
            Error::at(Place::row(input, self.rows_read), problem)
        })?;
        let share = cells[0].len() as f64 * self.bytes_per_row;
        Ok((ParquetRows { columns: self.columns.clone(), cells }, share as u64, ending))
    }

    /// Keeps in `column` which one is being read, for the message if that fails.
    fn fill(
        &mut self,
        cells: &mut [TextCells],
        size: usize,
        column: &mut usize,
    ) -> Result<ChunkEnd, ParquetError> {
        // A row counts for something, even if its cells are empty.
        let bytes =
            |cells: &TextCells| cells.texts().joined(0..cells.len()).len() + 8 * cells.len();
        while cells.iter().map(bytes).sum::<usize>() < size {
            if self.rows_left > 0 {
                let batch = self.rows_left.min(BATCH);
                for (at, source) in self.sources.iter_mut().enumerate() {
                    *column = at;
                    source(batch, &mut cells[at])?;
                }
                self.rows_left -= batch;
                self.rows_read += batch as u64;
            } else if self.next_group == self.reader.num_row_groups() {
                return Ok(ChunkEnd::Last);
            } else {
                let group = self.reader.get_row_group(self.next_group)?;
                self.next_group += 1;
                self.rows_left = group.metadata().num_rows().try_into()?;
                self.sources.clear();
                for (at, leaf) in self.columns.iter().enumerate().filter(|_| self.rows_left > 0) {
                    *column = at;
                    limits::check(&self.file, &*group, leaf.at)?;
                    let schema = group.metadata().column(leaf.at).column_descr_ptr();
                    self.sources.push(cell_source(group.get_column_reader(leaf.at)?, schema)?);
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
        let path = column.path().string();
        let root = schema.get_column_root_idx(leaf);
        let is_map = fields[root].get_basic_info().converted_type() == ConvertedType::MAP;
        // Each level of a list adds two parts to the path, and a struct one more.
        match (column.path().parts().len() as i16, column.max_rep_level()) {
            (parts, lists) if parts <= 1 + 2 * lists && !is_map => named[root].1 = Some(leaf),
            (_, 0) if fields.iter().all(|field| field.name() != path) => {
                named.push((path, Some(leaf)))
            }
            _ => {}
        }
    }
    named
}

fn in_column(column: &Column, problem: &str) -> String {
    format!("the Parquet column `{}` {problem}", shown(column.name.as_bytes()))
}
