//! Parquet: the columns that are read, side by side, in stretches of rows.

mod column;
mod file;
mod guard;

pub(in crate::input) use file::{begins_as_parquet, is_parquet_file, spool};

use std::fs::File;

use parquet::basic::ConvertedType;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::statistics::Statistics;
use parquet::schema::types::SchemaDescriptor;

use super::columns::{Role, TableColumns};
use crate::input::bytes::ChunkEnd;
use crate::input::options::ReadOptions;
use crate::system::error::{Error, Place, Result};
use crate::system::text::shown;
use crate::table::{Kind, TextCells};
use column::{Records, check_len, kind_of, records};
use guard::guarded;

/// The rows that are read at a time. They are few, since each may be large.
const BATCH: usize = 32;

pub(in crate::input) type ParquetRows = TableColumns<TextCells>;

pub(in crate::input) struct ParquetFile {
    reader: SerializedFileReader<File>,
    columns: TableColumns<Leaf>,
    next_group: usize,
    /// Each column's reader in the present row group, and that group's unread rows.
    records: Vec<Box<dyn Records>>,
    rows_left: usize,
    rows_read: u64,
    bytes_per_row: f64,
}

/// A column that is read.
struct Leaf {
    name: String,
    /// Its place among the file's columns of values.
    index: usize,
    kind: Kind,
}

impl ParquetFile {
    pub fn open(file: File, input: &str, options: &ReadOptions) -> Result<ParquetFile> {
        let len = file.metadata().map_err(|cause| Error::io("read", input, cause))?.len();
        let reader = guarded(|| file::open_checked(&file)).map_err(|cause| {
            let cause = format!("this Parquet file is damaged or cut short: {}", told(cause));
            Error::at(Place::input(input), cause)
        })?;
        let metadata = reader.metadata().file_metadata();
        let schema = metadata.schema_descr();
        let (names, leaves): (Vec<_>, Vec<_>) = named_leaves(schema).into_iter().unzip();
        let columns = TableColumns::of(options).find(&names, input)?.try_map(|&at, role| {
            let name = names[at].clone();
            match leaves[at].and_then(|index| Some((index, kind_of(&schema.column(index), role)?)))
            {
                Some((index, _)) if may_overflow(reader.metadata(), index) => {
                    Ok(Leaf { name, index, kind: Kind::Text })
                }
                Some((index, kind)) => Ok(Leaf { name, index, kind }),
                None if role == Role::Kept => {
                    let cause = "cannot be kept: only strings, numbers and booleans can";
                    Err(in_column(Place::input(input), &name, cause))
                }
                None => Err(in_column(Place::input(input), &name, "holds no strings")),
            }
        })?;
        let bytes_per_row = len as f64 / metadata.num_rows().max(1) as f64;
        Ok(ParquetFile {
            reader,
            columns,
            next_group: 0,
            records: Vec::new(),
            rows_left: 0,
            rows_read: 0,
            bytes_per_row,
        })
    }

    /// Rows whose cells take about `size` bytes, and their share of the file's.
    pub fn next(&mut self, size: usize, input: &str) -> Result<(ParquetRows, u64, ChunkEnd)> {
        let mut rows = self.columns.map(|leaf| TextCells::new(leaf.kind));
        let mut column = 0;
        let ending = guarded(|| self.fill(&mut rows, size, &mut column)).map_err(|cause| {
            let place = Place::row(input, self.rows_read);
            in_column(
                place,
                &self.columns.all[column].name,
                &format!("cannot be read: {}", told(cause)),
            )
        })?;
        let share = rows.board().len() as f64 * self.bytes_per_row;
        Ok((rows, share as u64, ending))
    }

    /// Keeps in `column` which one is being read, for the message if that fails.
    fn fill(
        &mut self,
        rows: &mut ParquetRows,
        size: usize,
        column: &mut usize,
    ) -> Result<ChunkEnd, ParquetError> {
        // A row counts for something, even if its cells are empty.
        while rows
            .all
            .iter()
            .map(|cells| cells.texts().joined(0..cells.len()).len() + 8 * cells.len())
            .sum::<usize>()
            < size
        {
            if self.rows_left == 0 {
                if self.next_group == self.reader.num_row_groups() {
                    return Ok(ChunkEnd::Last);
                }
                self.open_next_group(column)?;
                continue;
            }
            let batch = self.rows_left.min(BATCH);
            for (at, records) in self.records.iter_mut().enumerate() {
                *column = at;
                records.read(batch, &mut rows.all[at])?;
            }
            self.rows_left -= batch;
            self.rows_read += batch as u64;
        }
        Ok(ChunkEnd::Cut)
    }

    fn open_next_group(&mut self, column: &mut usize) -> Result<(), ParquetError> {
        let group = self.reader.get_row_group(self.next_group)?;
        self.next_group += 1;
        self.rows_left = group.metadata().num_rows().try_into()?;
        self.records.clear();
        for (at, leaf) in self.columns.all.iter().enumerate() {
            *column = at;
            let chunk = group.metadata().column(leaf.index);
            // Cells that are too large on average are refused before they are decompressed.
            check_len(usize::try_from(chunk.uncompressed_size())? / self.rows_left.max(1))?;
            let reader = group.get_column_reader(leaf.index)?;
            self.records.push(records(reader, chunk.column_descr_ptr(), self.columns.role(at))?);
        }
        Ok(())
    }
}

/// Each field's name, with its column of values if it has just one. The members of a struct
/// follow, as `doc.board`.
fn named_leaves(schema: &SchemaDescriptor) -> Vec<(String, Option<usize>)> {
    let fields = schema.root_schema().get_fields();
    let mut leaves = vec![Vec::new(); fields.len()];
    let mut members = Vec::new();
    for (index, column) in schema.columns().iter().enumerate() {
        match column.path().parts() {
            [_, _, ..] if column.max_rep_level() == 0 => {
                members.push((column.path().string(), Some(index)))
            }
            _ => leaves[schema.get_column_root_idx(index)].push(index),
        }
    }
    members.retain(|(name, _)| fields.iter().all(|field| field.name() != name));
    let only = |leaves: Vec<usize>| (leaves.len() == 1).then(|| leaves[0]);
    let names = fields.iter().map(|field| field.name().to_string());
    names.zip(leaves.into_iter().map(only)).chain(members).collect()
}

/// Whether a column may hold an unsigned number, such as a hash, that is too large for an `i64`.
fn may_overflow(metadata: &ParquetMetaData, index: usize) -> bool {
    let fits = |group: &RowGroupMetaData| match group
        .columns()
        .get(index)
        .and_then(|it| it.statistics())
    {
        Some(Statistics::Int64(values)) => values.max_opt().is_none_or(|&max| max >= 0),
        _ => false,
    };
    let column = metadata.file_metadata().schema_descr().column(index);
    column.converted_type() == ConvertedType::UINT_64 && !metadata.row_groups().iter().all(fits)
}

fn told(cause: ParquetError) -> String {
    match cause {
        ParquetError::General(text) => shown(text.as_bytes()),
        other => shown(other.to_string().as_bytes()),
    }
}

fn in_column(place: Place, name: &str, problem: &str) -> Error {
    Error::at(place, format_args!("the Parquet column `{}` {problem}", shown(name.as_bytes())))
}
