//! Parquet. Workers encode whole row groups in memory, and the file joins them in order.

mod coded;
mod groups;

use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::{ColumnCloseResult, get_column_writer, get_typed_column_writer};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{ColumnDescPtr, ColumnPath, SchemaDescriptor, Type};

use super::{Destination, Rows, TableSpec};
use crate::board::{Answer, Dimensions, Puzzle, Results, Stats, Texts};
use crate::error::{Error, Result};
use coded::{MISSING, Meaning};
pub(crate) use groups::GroupWriter;

pub(crate) struct ParquetFile<'a> {
    writer: SerializedFileWriter<&'a Destination>,
    encoder: Arc<GroupEncoder>,
    out: &'a Destination,
}

pub(crate) struct GroupEncoder {
    table: TableSpec,
    schema: SchemaDescriptor,
    properties: Arc<WriterProperties>,
}

type EncodedColumn = (Bytes, ColumnCloseResult);

pub(crate) struct EncodedGroup(Vec<EncodedColumn>);

impl<'a> ParquetFile<'a> {
    pub fn create(table: TableSpec, out: &'a Destination) -> Result<Self> {
        let schema = schema(&table).map_err(Error::failed)?;
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_column_encoding(ColumnPath::from("index"), Encoding::DELTA_BINARY_PACKED);
        for distinct in ["index", "board"] {
            properties =
                properties.set_column_dictionary_enabled(ColumnPath::from(distinct), false);
        }
        let properties = Arc::new(properties.build());
        let writer = SerializedFileWriter::new(out, schema.clone(), properties.clone());
        let encoder =
            Arc::new(GroupEncoder { table, schema: SchemaDescriptor::new(schema), properties });
        Ok(ParquetFile { writer: writer.map_err(|error| write_error(out, error))?, encoder, out })
    }

    pub fn encoder(&self) -> Arc<GroupEncoder> {
        self.encoder.clone()
    }

    pub fn append(&mut self, EncodedGroup(columns): EncodedGroup) -> Result<()> {
        let appended = self.writer.next_row_group().and_then(|mut group| {
            columns
                .into_iter()
                .try_for_each(|(bytes, summary)| group.append_column(&bytes, summary))?;
            group.close()
        });
        appended.map(drop).map_err(|error| write_error(self.out, error))
    }

    pub fn finish(self) -> Result<()> {
        self.writer.close().map(drop).map_err(|error| write_error(self.out, error))
    }
}

/// The library wraps a failed write in several ways, so the destination is asked what it saw.
fn write_error(out: &Destination, error: ParquetError) -> Error {
    out.failure().unwrap_or_else(|| Error::failed(error))
}

fn schema(table: &TableSpec) -> Result<Arc<Type>, ParquetError> {
    const NUMBERS: [&str; 8] =
        ["index", "rows", "cols", "walls", "moves", "max_moves", "states", "solutions"];
    let fields = table.names().map(|name| {
        let field = match NUMBERS.contains(&name) {
            true => Type::primitive_type_builder(name, Physical::INT64),
            false => Type::primitive_type_builder(name, Physical::BYTE_ARRAY)
                .with_logical_type(Some(LogicalType::String)),
        };
        field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    });
    Type::group_type_builder("results")
        .with_fields(fields.collect::<Result<_, _>>()?)
        .build()
        .map(Arc::new)
}

impl GroupEncoder {
    pub fn encode(&self, group: &[Rows]) -> Result<EncodedGroup> {
        let columns = self.schema.columns().iter().map(|column| self.column(column, group));
        columns.collect::<Result<_, _>>().map(EncodedGroup).map_err(Error::failed)
    }

    fn column(
        &self,
        column: &ColumnDescPtr,
        group: &[Rows],
    ) -> Result<EncodedColumn, ParquetError> {
        let table = &self.table;
        let count = |count: fn(Stats) -> i64| {
            by_library::<Int64Type>(column, &self.properties, group, |rows, row| {
                (rows.results.answers[row] != Answer::INVALID)
                    .then(|| count(rows.results.stats[row]))
            })
        };
        let text = |texts: fn(&Results) -> &Texts| {
            by_library::<ByteArrayType>(column, &self.properties, group, |rows, row| {
                Some(texts(&rows.results).get(row))
                    .filter(|text| !text.is_empty())
                    .map(ByteArray::from)
            })
        };
        let statuses =
            [Answer::NO_WIN, Answer(1), Answer::INVALID].map(|answer| table.status(answer));
        let status =
            |answer, _| u32::from(answer != Answer::NO_WIN) + u32::from(answer == Answer::INVALID);
        let if_valid = |answer, code| if answer == Answer::INVALID { MISSING } else { code };
        let (numbers, puzzles) = (Meaning::NumbersFrom(0), Puzzle::ALL.map(Puzzle::name));

        let (codes, meaning) = match column.name() {
            "index" => {
                let index = |rows: &Rows, row: usize| {
                    Some((rows.first_index + (row - rows.range.start) as u64) as i64)
                };
                return by_library::<Int64Type>(column, &self.properties, group, index);
            }
            "path" => return text(|results| &results.paths),
            "board" => return text(|results| &results.boards),
            "states" => return count(|stats| stats.states),
            "solutions" => return count(|stats| stats.solutions),
            "puzzle" => (
                codes(group, |answer, dimensions| if_valid(answer, dimensions.puzzle as u32)),
                Meaning::Texts(puzzles.into()),
            ),
            "rows" => (
                codes(group, |answer, dimensions| if_valid(answer, dimensions.rows.into())),
                numbers,
            ),
            "cols" => (
                codes(group, |answer, dimensions| if_valid(answer, dimensions.cols.into())),
                numbers,
            ),
            "walls" => (
                codes(group, |answer, dimensions| if_valid(answer, dimensions.walls.into())),
                numbers,
            ),
            "status" => (codes(group, status), Meaning::Texts(statuses.into())),
            "moves" => (codes(group, |answer, _| answer.moves().unwrap_or(MISSING)), numbers),
            "max_moves" => match table.limit.get() {
                Some(limit) => (codes(group, |_, _| 0), Meaning::NumbersFrom(limit as i64)),
                None => (codes(group, |_, _| MISSING), numbers),
            },
            name => {
                let tags = table.tags.iter().filter(|tag| tag.name == name);
                (
                    codes(group, |_, _| 0),
                    Meaning::Texts(tags.map(|tag| tag.value.as_str()).collect()),
                )
            }
        };
        coded::encode(column, codes, &meaning)
    }
}

fn codes(group: &[Rows], code: impl Fn(Answer, Dimensions) -> u32) -> Vec<u32> {
    let mut codes = Vec::with_capacity(group.iter().map(|rows| rows.range.len()).sum());
    for rows in group {
        let boards = rows.answers().iter().zip(&rows.results.dimensions[rows.range.clone()]);
        codes.extend(boards.map(|(&answer, &dimensions)| code(answer, dimensions)));
    }
    codes
}

/// For columns with many different values.
fn by_library<T: DataType>(
    column: &ColumnDescPtr,
    properties: &Arc<WriterProperties>,
    group: &[Rows],
    value: impl Fn(&Rows, usize) -> Option<T::T>,
) -> Result<EncodedColumn, ParquetError> {
    let mut sink = TrackedWrite::new(Vec::new());
    let pages = Box::new(SerializedPageWriter::new(&mut sink));
    let mut writer =
        get_typed_column_writer::<T>(get_column_writer(column.clone(), properties.clone(), pages));
    let (mut values, mut present) = (Vec::new(), Vec::new());
    // Batches of a fixed size, since the library ends its pages between batches.
    let mut cells =
        group.iter().flat_map(|rows| rows.range.clone().map(move |row| (rows, row))).peekable();
    while cells.peek().is_some() {
        for value in cells.by_ref().take(1024).map(|(rows, row)| value(rows, row)) {
            present.push(i16::from(value.is_some()));
            values.extend(value);
        }
        writer.write_batch(&values, Some(&present), None)?;
        values.clear();
        present.clear();
    }
    let summary = writer.close()?;
    Ok((sink.into_inner()?.into(), summary))
}
