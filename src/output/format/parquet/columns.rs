//! How each column of a table of results is encoded.

use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding};
use parquet::data_type::{ByteArrayType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::schema::types::{ColumnDescPtr, ColumnPath, SchemaDescriptor};

use super::dictionary::{self, MISSING, Meaning};
use super::{EncodedColumn, EncodedGroup, encode_values, schema};
use crate::board::{
    Answer, Column, Dimensions, Grade, MoveSet, Puzzle, Results, Texts, Value, Verdict,
};
use crate::error::{Error, Result};
use crate::output::{Rows, TableSpec};

pub(super) struct GroupEncoder {
    table: TableSpec,
    pub schema: SchemaDescriptor,
    pub properties: Arc<WriterProperties>,
}

impl GroupEncoder {
    pub fn new(table: TableSpec) -> Result<GroupEncoder> {
        let schema = SchemaDescriptor::new(schema(table.fields())?);
        let path = |column: Column| ColumnPath::from(column.name());
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_column_encoding(path(Column::Index), Encoding::DELTA_BINARY_PACKED);
        for distinct in [Column::Index, Column::Board, Column::Canonical] {
            properties = properties.set_column_dictionary_enabled(path(distinct), false);
        }
        Ok(GroupEncoder { table, schema, properties: Arc::new(properties.build()) })
    }

    pub fn encode(&self, group: &[Rows]) -> Result<EncodedGroup> {
        let TableSpec { columns, tags, .. } = &self.table;
        let (fields, tag_fields) = self.schema.columns().split_at(columns.iter().count());
        let columns =
            columns.iter().zip(fields).map(|(column, field)| self.column(column, field, group));
        let tags = tags.iter().zip(tag_fields).map(|(tag, field)| {
            dictionary::encode(field, vec![0; len(group)], &Meaning::Texts(&[&tag.value]))
        });
        columns.chain(tags).collect::<Result<_, _>>().map(EncodedGroup).map_err(Error::failed)
    }

    fn column(
        &self,
        column: Column,
        field: &ColumnDescPtr,
        group: &[Rows],
    ) -> Result<EncodedColumn, ParquetError> {
        let limit = self.table.limit;
        let statuses = [Answer::NO_WIN, Answer(1), Answer::INVALID].map(|kind| kind.status(limit));
        let (numbers, puzzles) = (Meaning::NumbersFrom(0), Puzzle::ALL.map(Puzzle::name));
        let (codes, meaning) = match column {
            Column::Index | Column::States | Column::Solutions => {
                let values = group.iter().flat_map(|Rows { results, range }| {
                    range.clone().map(|row| results.value(column, row).and_then(Value::integer))
                });
                return encode_values::<Int64Type>(field, &self.properties, values);
            }
            Column::Path => return self.texts(field, group, |results| &results.paths),
            Column::Board => return self.texts(field, group, |results| &results.boards),
            Column::Canonical => return self.texts(field, group, |results| &results.canonical),
            Column::BestMoves => {
                let set = |set: &MoveSet| if set.0 == 0 { MISSING } else { set.0.into() };
                (
                    codes_if_valid(group, |results| &results.best_moves, set),
                    Meaning::Texts(&MoveSet::LETTERS),
                )
            }
            Column::Verdict => {
                (grade(group, |grade| grade.verdict as u32), Meaning::Texts(&Verdict::NAMES))
            }
            Column::Mistake => (grade(group, |grade| grade.mistake.unwrap_or(MISSING)), numbers),
            Column::Puzzle => (dimension(group, |of| of.puzzle as u32), Meaning::Texts(&puzzles)),
            Column::Rows => (dimension(group, |of| of.rows.into()), numbers),
            Column::Cols => (dimension(group, |of| of.cols.into()), numbers),
            Column::Walls => (dimension(group, |of| of.walls.into()), numbers),
            Column::Status => {
                let status = |answer, _: &_| {
                    u32::from(answer != Answer::NO_WIN) + u32::from(answer == Answer::INVALID)
                };
                (codes(group, |results| &results.answers, status), Meaning::Texts(&statuses))
            }
            Column::Moves => {
                let moves = |answer: Answer, _: &_| answer.moves().unwrap_or(MISSING);
                (codes(group, |results| &results.answers, moves), numbers)
            }
            Column::MaxMoves => match limit.get() {
                Some(limit) => (vec![0; len(group)], Meaning::NumbersFrom(limit as i64)),
                None => (vec![MISSING; len(group)], numbers),
            },
        };
        dictionary::encode(field, codes, &meaning)
    }

    /// The values are views of one copy of each stretch, so none needs an allocation.
    fn texts(
        &self,
        field: &ColumnDescPtr,
        group: &[Rows],
        texts: fn(&Results) -> &Texts,
    ) -> Result<EncodedColumn, ParquetError> {
        let values = group.iter().flat_map(|Rows { results, range }| {
            let texts = texts(results);
            let mut rest = Bytes::copy_from_slice(texts.joined(range.clone()));
            let lens = range.clone().map(|row| texts.get(row).len());
            lens.map(move |len| (len > 0).then(|| rest.split_to(len).into()))
        });
        encode_values::<ByteArrayType>(field, &self.properties, values)
    }
}

fn len(group: &[Rows]) -> usize {
    group.iter().map(|rows| rows.range.len()).sum()
}

/// A code for each row, from its answer and its entry in one more column.
fn codes<T>(
    group: &[Rows],
    entries: impl Fn(&Results) -> &Vec<T>,
    code: impl Fn(Answer, &T) -> u32,
) -> Vec<u32> {
    let mut codes = Vec::with_capacity(len(group));
    for rows in group {
        let boards = rows.answers().iter().zip(&entries(&rows.results)[rows.range.clone()]);
        codes.extend(boards.map(|(&answer, entry)| code(answer, entry)));
    }
    codes
}

/// The same for a column that is missing where the board is bad.
fn codes_if_valid<T>(
    group: &[Rows],
    entries: impl Fn(&Results) -> &Vec<T>,
    code: impl Fn(&T) -> u32,
) -> Vec<u32> {
    codes(
        group,
        entries,
        |answer, entry| if answer == Answer::INVALID { MISSING } else { code(entry) },
    )
}

fn dimension(group: &[Rows], code: impl Fn(&Dimensions) -> u32) -> Vec<u32> {
    codes_if_valid(group, |results| &results.dimensions, code)
}

fn grade(group: &[Rows], code: impl Fn(&Grade) -> u32) -> Vec<u32> {
    codes_if_valid(group, |results| &results.grades, code)
}
