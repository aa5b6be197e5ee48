//! A small table as one row group.

use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{ByteArrayType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::schema::types::SchemaDescriptor;
use serde_json::Value;

use super::{EncodedGroup, ParquetFile, encode_values, schema};
use crate::error::{Error, Result};
use crate::output::{Destination, ValueType};

pub(crate) fn write_whole(
    columns: &[(&str, ValueType)],
    rows: &[Vec<Value>],
    out: &Destination,
) -> Result<()> {
    let schema = SchemaDescriptor::new(schema(columns.iter().copied())?);
    let properties =
        Arc::new(WriterProperties::builder().set_compression(Compression::SNAPPY).build());
    let encoded = schema.columns().iter().enumerate().map(|(at, field)| {
        let cells = rows.iter().map(|row| &row[at]);
        match columns[at].1 {
            ValueType::Integer => {
                encode_values::<Int64Type>(field, &properties, cells.map(Value::as_i64))
            }
            ValueType::Float => {
                encode_values::<DoubleType>(field, &properties, cells.map(Value::as_f64))
            }
            ValueType::Text => {
                let texts = cells.map(|cell| cell.as_str().map(Into::into));
                encode_values::<ByteArrayType>(field, &properties, texts)
            }
        }
    });
    let group = EncodedGroup(encoded.collect::<Result<_, _>>().map_err(Error::failed)?);
    let mut file = ParquetFile::create(schema.root_schema_ptr(), properties, out)?;
    file.append(group)?;
    file.finish()
}
