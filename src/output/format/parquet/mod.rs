//! Parquet. Workers encode whole row groups in memory, and the file joins them in order.

mod columns;
mod dictionary;
mod groups;
mod whole;

use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::column::writer::{ColumnCloseResult, get_column_writer, get_typed_column_writer};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{ColumnDescPtr, Type};

use super::{Destination, ValueType};
use crate::error::{Error, Result};
pub(crate) use groups::GroupWriter;
pub(crate) use whole::write_whole;

struct ParquetFile<'a> {
    writer: SerializedFileWriter<&'a Destination>,
    out: &'a Destination,
}

type EncodedColumn = (Bytes, ColumnCloseResult);

struct EncodedGroup(Vec<EncodedColumn>);

impl<'a> ParquetFile<'a> {
    fn create(
        schema: Arc<Type>,
        properties: Arc<WriterProperties>,
        out: &'a Destination,
    ) -> Result<Self> {
        let writer = SerializedFileWriter::new(out, schema, properties);
        Ok(ParquetFile { writer: writer.map_err(|error| write_error(out, error))?, out })
    }

    fn append(&mut self, EncodedGroup(columns): EncodedGroup) -> Result<()> {
        let appended = self.writer.next_row_group().and_then(|mut group| {
            columns
                .into_iter()
                .try_for_each(|(bytes, summary)| group.append_column(&bytes, summary))?;
            group.close()
        });
        appended.map(drop).map_err(|error| write_error(self.out, error))
    }

    fn finish(self) -> Result<()> {
        self.writer.close().map(drop).map_err(|error| write_error(self.out, error))
    }
}

/// The library wraps a failed write in several ways, so the destination is asked what it saw.
fn write_error(out: &Destination, error: ParquetError) -> Error {
    out.failure().unwrap_or_else(|| Error::failed(error))
}

/// Every column may have missing values.
fn schema<'a>(columns: impl Iterator<Item = (&'a str, ValueType)>) -> Result<Arc<Type>> {
    let fields = columns.map(|(name, value_type)| {
        let field = match value_type {
            ValueType::Integer => Type::primitive_type_builder(name, Physical::INT64),
            ValueType::Float => Type::primitive_type_builder(name, Physical::DOUBLE),
            ValueType::Text => Type::primitive_type_builder(name, Physical::BYTE_ARRAY)
                .with_logical_type(Some(LogicalType::String)),
        };
        field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    });
    let fields = fields.collect::<Result<_, _>>().map_err(Error::failed)?;
    let schema = Type::group_type_builder("results").with_fields(fields).build();
    schema.map(Arc::new).map_err(Error::failed)
}

/// Encodes a column with the Parquet library's own writer, which suits many different values.
fn encode_values<T: DataType>(
    column: &ColumnDescPtr,
    properties: &Arc<WriterProperties>,
    cells: impl Iterator<Item = Option<T::T>>,
) -> Result<EncodedColumn, ParquetError> {
    let mut sink = TrackedWrite::new(Vec::new());
    let pages = Box::new(SerializedPageWriter::new(&mut sink));
    let mut writer =
        get_typed_column_writer::<T>(get_column_writer(column.clone(), properties.clone(), pages));
    let (mut values, mut present, mut cells) = (Vec::new(), Vec::new(), cells.peekable());
    // Batches of a fixed size, since the library ends its pages between batches.
    while cells.peek().is_some() {
        for value in cells.by_ref().take(1024) {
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
