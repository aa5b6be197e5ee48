//! One column of a Parquet file, read as cells of text.

use std::borrow::Cow;

use parquet::basic::{ConvertedType, LogicalType, Type};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor};

use crate::input::line_end::MAX_ROW;
use crate::input::table::columns::Role;
use crate::table::{Kind, TextCells};

/// The kind of a column's cells, or `None` if they cannot have this role.
pub(super) fn kind_of(column: &ColumnDescriptor, role: Role) -> Option<Kind> {
    use ConvertedType::*;
    let is_plain = column.logical_type_ref().is_none();
    let kind = match (column.physical_type(), column.converted_type()) {
        (_, UTF8 | ENUM | JSON | DECIMAL) => Kind::Text,
        // A column of nothing but nulls.
        _ if column.logical_type_ref() == Some(&LogicalType::Unknown) => Kind::Text,
        (Type::BYTE_ARRAY, NONE) if is_plain && role != Role::Kept => Kind::Text,
        (_, INT_8 | INT_16 | INT_32 | INT_64 | UINT_8 | UINT_16 | UINT_32 | UINT_64) => {
            Kind::Integer
        }
        (Type::INT32 | Type::INT64, NONE) if is_plain => Kind::Integer,
        (Type::FLOAT | Type::DOUBLE, _) => Kind::Float,
        (Type::BOOLEAN, _) if role == Role::Kept => Kind::Boolean,
        _ => return None,
    };
    let most_lists = if role == Role::Kept { 0 } else { 2 };
    (column.max_rep_level() <= most_lists).then_some(kind)
}

/// A column's values in one row group.
pub(super) trait Records {
    /// Adds exactly so many cells.
    fn read(&mut self, rows: usize, cells: &mut TextCells) -> Result<()>;
}

pub(super) fn records(
    reader: ColumnReader,
    column: ColumnDescPtr,
    role: Role,
) -> Result<Box<dyn Records>> {
    use ColumnReader::*;
    let shape = Shape { column, between_items: if role == Role::Board { b'/' } else { b',' } };
    Ok(match (reader, shape.column.converted_type()) {
        (BoolColumnReader(it), _) => shape.of(it, |value, _| shown(value)),
        (Int32ColumnReader(it), ConvertedType::UINT_32) => {
            shape.of(it, |&value, _| shown(value as u32))
        }
        (Int64ColumnReader(it), ConvertedType::UINT_64) => {
            shape.of(it, |&value, _| shown(value as u64))
        }
        (Int32ColumnReader(it), _) => shape.of(it, |&value, scale| decimal(value.into(), scale)),
        (Int64ColumnReader(it), _) => shape.of(it, |&value, scale| decimal(value.into(), scale)),
        (FloatColumnReader(it), _) => shape.of(it, |&value, _| shown(f64::from(value))),
        (DoubleColumnReader(it), _) => shape.of(it, |value, _| shown(value)),
        (ByteArrayColumnReader(it), ConvertedType::DECIMAL)
            if shape.column.type_precision() <= 38 =>
        {
            shape.of(it, |value, scale| decimal(signed(value.data()), scale))
        }
        (FixedLenByteArrayColumnReader(it), ConvertedType::DECIMAL)
            if shape.column.type_precision() <= 38 =>
        {
            shape.of(it, |value, scale| decimal(signed(value.data()), scale))
        }
        (ByteArrayColumnReader(it), kind) if kind != ConvertedType::DECIMAL => {
            shape.of(it, |value, _| value.data().into())
        }
        _ => return Err(ParquetError::General("its numbers have more than 38 digits".into())),
    })
}

fn shown<'a>(value: impl std::fmt::Debug) -> Cow<'a, [u8]> {
    format!("{value:?}").into_bytes().into()
}

/// An integer whose last `scale` digits stand after the point.
fn decimal<'a>(value: i128, scale: usize) -> Cow<'a, [u8]> {
    let width = usize::from(value < 0) + 1 + scale;
    let mut text = format!("{value:0width$}").into_bytes();
    if scale > 0 {
        text.insert(text.len() - scale, b'.');
    }
    text.into()
}

/// From big-endian two's complement.
fn signed(bytes: &[u8]) -> i128 {
    let sign = -i128::from(bytes.first().is_some_and(|&first| first >= 0x80));
    bytes.iter().fold(sign, |value, &byte| value << 8 | i128::from(byte))
}

/// How a column's values make up its cells.
struct Shape {
    column: ColumnDescPtr,
    /// What joins a list's items. Commas join those of an inner list.
    between_items: u8,
}

/// A value's text, given the column's decimal scale.
type ToText<T> = fn(&<T as DataType>::T, usize) -> Cow<'_, [u8]>;

struct TypedRecords<T: DataType> {
    shape: Shape,
    reader: ColumnReaderImpl<T>,
    to_text: ToText<T>,
    values: Vec<T::T>,
    /// For each value or null, how many of its optional levels are there.
    definitions: Vec<i16>,
    /// For each, the depth of the list that it continues, or 0 if it begins a row.
    repetitions: Vec<i16>,
}

impl Shape {
    fn of<T: DataType>(self, reader: ColumnReaderImpl<T>, to_text: ToText<T>) -> Box<dyn Records> {
        Box::new(TypedRecords {
            shape: self,
            reader,
            to_text,
            values: Vec::new(),
            definitions: Vec::new(),
            repetitions: Vec::new(),
        })
    }
}

impl<T: DataType> Records for TypedRecords<T> {
    fn read(&mut self, rows: usize, cells: &mut TextCells) -> Result<()> {
        let TypedRecords { shape, reader, to_text, values, definitions, repetitions } = self;
        values.clear();
        definitions.clear();
        repetitions.clear();
        let (read, _, levels) =
            reader.read_records(rows, Some(definitions), Some(repetitions), values)?;
        // The library leaves out levels that can only be 0.
        definitions.resize(levels, 0);
        repetitions.resize(levels, 0);

        let scale = shape.column.type_scale().max(0) as usize;
        let mut values = values.iter().map(|value| to_text(value, scale));
        let defined = shape.column.max_def_level();
        let mut items =
            definitions.iter().map(|&level| (level == defined).then(|| values.next()).flatten());
        let before = cells.len();
        for row in repetitions.chunk_by(|_, &depth| depth > 0) {
            let mut cell = items.next().flatten();
            for &depth in &row[1..] {
                // A null among the items must spoil the cell, not shorten it.
                let text = cell.get_or_insert(Cow::Borrowed(b"null")).to_mut();
                text.push(if depth == 1 { shape.between_items } else { b',' });
                text.extend_from_slice(items.next().flatten().as_deref().unwrap_or(b"null"));
                check_len(text.len())?;
            }
            check_len(cell.as_deref().map_or(0, <[u8]>::len))?;
            cells.push(cell.as_deref());
        }
        match read == rows && cells.len() == before + rows {
            true => Ok(()),
            false => Err(ParquetError::General("it has fewer rows than the file says".into())),
        }
    }
}

pub(super) fn check_len(cell_len: usize) -> Result<()> {
    match cell_len {
        ..=MAX_ROW => Ok(()),
        _ => Err(ParquetError::General("it has a cell of more than 16 MiB".into())),
    }
}
