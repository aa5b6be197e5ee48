//! Decodes one column of a Parquet file as cells of text. A list is written as JSON.

use std::borrow::Cow;

use parquet::basic::{ConvertedType::*, LogicalType, Type};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::file::reader::RowGroupReader;
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor};

use super::file::Decoded;
use super::limits::check_len;
use crate::input::table::columns::Role;
use crate::table::{Kind, TextCells};

/// Gives the kind of a column's cells by its schema, or `None` if they cannot have this role.
pub fn kind_of(column: &ColumnDescriptor, role: Role) -> Option<Kind> {
    let is_kept = matches!(role, Role::Kept | Role::Index);
    let is_plain = column.logical_type_ref().is_none();
    let kind = match (column.physical_type(), column.converted_type()) {
        _ if column.logical_type_ref() == Some(&LogicalType::Unknown) => Kind::Null,
        (_, UTF8 | ENUM | JSON) => Kind::Text,
        (_, DECIMAL) if column.type_precision() <= 38 => Kind::Text,
        (Type::BYTE_ARRAY, NONE) if is_plain && !is_kept => Kind::Text,
        (_, UINT_64) => Kind::Unsigned,
        (_, INT_8 | INT_16 | INT_32 | INT_64 | UINT_8 | UINT_16 | UINT_32) => Kind::Integer,
        (Type::INT32 | Type::INT64, NONE) if is_plain => Kind::Integer,
        (Type::FLOAT | Type::DOUBLE, _) => Kind::Float,
        (Type::BOOLEAN, _) if is_kept => Kind::Boolean,
        _ => return None,
    };
    match column.max_rep_level() {
        0 if is_kept => Some(kind),
        // A string is a reply even if it looks like a list, which it need not be in CSV.
        0 => Some(Kind::Plain),
        lists => (lists <= 2 && !is_kept).then_some(Kind::Json),
    }
}

/// A function that adds exactly so many cells of a column, from where it last stopped.
pub type CellSource = Box<dyn FnMut(usize, &mut TextCells) -> Decoded<()>>;

/// Opens a column of a row group.
pub fn cell_source(group: &dyn RowGroupReader, leaf: usize) -> Decoded<CellSource> {
    use ColumnReader::*;
    let column = group.metadata().column(leaf).column_descr_ptr();
    Ok(match group.get_column_reader(leaf)? {
        BoolColumnReader(it) => typed(it, column, |value, _| shown(value)),
        Int32ColumnReader(it) => typed(it, column, |value, of| number(&value.to_be_bytes(), of)),
        Int64ColumnReader(it) => typed(it, column, |value, of| number(&value.to_be_bytes(), of)),
        FloatColumnReader(it) => typed(it, column, |&value, _| shown(f64::from(value))),
        DoubleColumnReader(it) => typed(it, column, |value, _| shown(value)),
        ByteArrayColumnReader(it) if column.converted_type() == DECIMAL => {
            typed(it, column, |value, of| number(value.data(), of))
        }
        ByteArrayColumnReader(it) => typed(it, column, |value, _| value.data().into()),
        FixedLenByteArrayColumnReader(it) => {
            typed(it, column, |value, of| number(value.data(), of))
        }
        Int96ColumnReader(it) => typed(it, column, |value, _| shown(value)),
    })
}

fn shown<'a>(value: impl std::fmt::Debug) -> Cow<'a, [u8]> {
    format!("{value:?}").into_bytes().into()
}

/// Writes a big-endian integer, or a decimal whose last digits stand after the point.
fn number<'a>(bytes: &[u8], column: &ColumnDescriptor) -> Cow<'a, [u8]> {
    let is_signed = !matches!(column.converted_type(), UINT_32 | UINT_64);
    let sign = -i128::from(is_signed && matches!(bytes, [0x80..=0xFF, ..]));
    let value = bytes.iter().fold(sign, |value, &byte| value << 8 | i128::from(byte));
    let scale = column.type_scale().max(0) as usize;
    let width = usize::from(value < 0) + 1 + scale;
    let mut text = format!("{value:0width$}").into_bytes();
    if scale > 0 {
        text.insert(text.len() - scale, b'.');
    }
    text.into()
}

/// `to_text` writes one value, given its column.
fn typed<T: DataType>(
    mut reader: ColumnReaderImpl<T>,
    column: ColumnDescPtr,
    to_text: for<'a> fn(&'a T::T, &ColumnDescriptor) -> Cow<'a, [u8]>,
) -> CellSource {
    let mut values = Vec::new();
    // For each value or null, this says how many of its optional levels are there.
    let mut definitions = Vec::new();
    // For each, this is the depth of the list that it continues, or 0 if it begins a row.
    let mut repetitions = Vec::new();
    Box::new(move |rows, cells| {
        values.clear();
        definitions.clear();
        repetitions.clear();
        let (read, _, levels) = reader.read_records(
            rows,
            Some(&mut definitions),
            Some(&mut repetitions),
            &mut values,
        )?;
        // The library leaves out levels that can only be 0.
        definitions.resize(levels, 0);
        repetitions.resize(levels, 0);

        let mut values = values.iter().map(|value| to_text(value, &column));
        let defined = column.max_def_level();
        let mut items =
            definitions.iter().map(|&level| (level == defined).then(|| values.next())?);
        let end = cells.len() + rows;
        for row in repetitions.chunk_by(|_, &depth| depth > 0) {
            let cell = match column.max_rep_level() {
                0 => items.next().flatten(),
                depth => Some(list_as_json(row, depth, &mut items)?.into()),
            };
            check_len(cell.as_deref().map_or(0, <[u8]>::len))?;
            cells.push(cell.as_deref());
        }
        match read == rows && cells.len() == end {
            true => Ok(()),
            false => Err("a column has fewer rows than the file says".into()),
        }
    })
}

/// Writes a list, or a list of lists, that has these repetition levels. A null or empty list comes
/// out as a list of one null.
fn list_as_json<'a>(
    levels: &[i16],
    depth: i16,
    items: impl Iterator<Item = Option<Cow<'a, [u8]>>>,
) -> Decoded<Vec<u8>> {
    let mut json = vec![b'['; depth as usize];
    for (&level, item) in levels.iter().zip(items) {
        if level > 0 {
            json.extend(if level < depth { "],[" } else { "," }.bytes());
        }
        let item = item.as_deref().map(String::from_utf8_lossy);
        serde_json::to_writer(&mut json, &item)?;
        check_len(json.len())?;
    }
    json.extend(&b"]]"[..depth as usize]);
    Ok(json)
}
