//! The type and the encoding that each column gets.

use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{Compression, Encoding, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::{get_column_writer, get_typed_column_writer};
use parquet::data_type::{BoolType, DataType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{ColumnDescPtr, ColumnPath, SchemaDescriptor, Type};

use super::pages::EncodedColumn;
use super::{Rows, dictionary, strings};
use crate::table::{Cells, CodedCells, Field, Kind, Table};

pub(super) struct GroupEncoder {
    pub schema: SchemaDescriptor,
    pub properties: Arc<WriterProperties>,
}

/// One column's share of each stretch of rows in a group.
type Parts<'a> = [(&'a Cells, Range<usize>)];

pub(super) fn physical(field: &Field) -> Physical {
    match field.cells.kind() {
        Kind::Integer | Kind::Unsigned => Physical::INT64,
        Kind::Float => Physical::DOUBLE,
        Kind::Boolean => Physical::BOOLEAN,
        Kind::Null | Kind::Text | Kind::Plain | Kind::Json => Physical::BYTE_ARRAY,
    }
}

impl GroupEncoder {
    pub fn new(table: &Table) -> Result<GroupEncoder> {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true);
        let mut types = Vec::new();
        for field in &table.fields {
            let path = ColumnPath::new(vec![field.name.to_string()]);
            if matches!(field.cells, Cells::Sequence(_)) {
                properties = properties
                    .set_column_dictionary_enabled(path.clone(), false)
                    .set_column_encoding(path, Encoding::DELTA_BINARY_PACKED);
            } else if field.cells.kind() == Kind::Float {
                // The library's bounds follow an order of floats that the footer does not name.
                properties =
                    properties.set_column_statistics_enabled(path, EnabledStatistics::None);
            }
            let is_text = physical(field) == Physical::BYTE_ARRAY;
            let of_field = Type::primitive_type_builder(&field.name, physical(field))
                .with_logical_type(is_text.then_some(LogicalType::String))
                .with_repetition(Repetition::OPTIONAL);
            types.push(Arc::new(of_field.build()?));
        }
        let root = Type::group_type_builder("results").with_fields(types).build()?;
        let schema = SchemaDescriptor::new(Arc::new(root));
        Ok(GroupEncoder { schema, properties: Arc::new(properties.build()) })
    }

    pub fn encode(&self, group: &[Rows]) -> Result<Vec<EncodedColumn>> {
        let encode = |(at, column): (usize, _)| {
            let parts = group.iter().map(|rows| (&rows.table.fields[at].cells, rows.range.clone()));
            self.column(column, &parts.collect::<Vec<_>>())
        };
        self.schema.columns().iter().enumerate().map(encode).collect()
    }

    fn column(&self, column: &ColumnDescPtr, parts: &Parts<'_>) -> Result<EncodedColumn> {
        /// A dictionary holds every value from the least to the greatest.
        const MOST_ENTRIES: usize = 1 << 13;
        if let Cells::Coded(CodedCells { meaning, .. }) = parts[0].0
            && let codes = all_codes(parts)
            && CodedCells::span(&codes).is_none_or(|span| span.count() <= MOST_ENTRIES)
        {
            return dictionary::encode(column, codes, meaning);
        }
        let cells =
            parts.iter().flat_map(|(cells, rows)| rows.clone().map(move |row| (*cells, row)));
        match column.physical_type() {
            Physical::INT64 => {
                self.by_library::<Int64Type>(column, cells.map(|(cells, row)| cells.integer(row)))
            }
            Physical::DOUBLE => self.by_library::<DoubleType>(column, cells.map(parse)),
            Physical::BOOLEAN => self.by_library::<BoolType>(column, cells.map(parse)),
            _ => strings::encode(column, cells.map(|(cells, row)| cells.text(row))),
        }
    }

    fn by_library<T: DataType>(
        &self,
        column: &ColumnDescPtr,
        cells: impl Iterator<Item = Option<T::T>>,
    ) -> Result<EncodedColumn> {
        let mut sink = TrackedWrite::new(Vec::new());
        let pages = Box::new(SerializedPageWriter::new(&mut sink));
        let writer = get_column_writer(column.clone(), self.properties.clone(), pages);
        let mut writer = get_typed_column_writer::<T>(writer);
        let mut values = Vec::new();
        let mut is_present = Vec::new();
        let mut cells = cells.peekable();
        // Batches of a fixed size, since the library ends its pages between batches.
        while cells.peek().is_some() {
            for value in cells.by_ref().take(1024) {
                is_present.push(i16::from(value.is_some()));
                values.extend(value);
            }
            writer.write_batch(&values, Some(&is_present), None)?;
            values.clear();
            is_present.clear();
        }
        let summary = writer.close()?;
        Ok((sink.into_inner()?.into(), summary))
    }
}

fn all_codes(parts: &Parts<'_>) -> Vec<u32> {
    let mut codes = Vec::with_capacity(parts.iter().map(|(_, rows)| rows.len()).sum());
    for (cells, rows) in parts {
        let Cells::Coded(cells) = cells else { unreachable!("a column keeps its form") };
        match cells.varied(rows.clone()) {
            Some(varied) => codes.extend_from_slice(varied),
            None => codes.resize(codes.len() + rows.len(), cells.code(0)),
        }
    }
    codes
}

fn parse<T: std::str::FromStr>((cells, row): (&Cells, usize)) -> Option<T> {
    let Cells::Text(cells) = cells else { return None };
    cells.parse(row)
}
