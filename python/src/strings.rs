//! Turns a column of strings, whatever it came from, into the byte slices that the library takes.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, LargeBinaryArray};
use arrow_buffer::OffsetBuffer;
use arrow_schema::DataType;
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrow;
use crate::errors::{memory_error, require_memory};

/// Arrow chunks for which [`holds_strings`] is true.
#[pyclass(frozen, module = "tiltmill._native")]
pub struct Strings(Vec<ArrayRef>);

#[pymethods]
impl Strings {
    /// Borrows an Arrow column, or gives `None` if its type is not one of strings.
    #[staticmethod]
    fn from_arrow(column: &Bound<'_, PyAny>) -> PyResult<Option<Strings>> {
        Ok(arrow::import(column, holds_strings)?.map(Strings))
    }

    /// Copies the items. `spell(item, row)` turns one that is no `str` into one.
    #[staticmethod]
    fn from_objects(items: &Bound<'_, PyAny>, spell: &Bound<'_, PyAny>) -> PyResult<Strings> {
        let mut strings = Joined::new();
        for (row, item) in items.try_iter()?.enumerate() {
            items.py().check_signals()?;
            let text = match item?.cast_into::<PyString>() {
                Ok(text) => text,
                Err(other) => spell.call1((other.into_inner(), row))?.cast_into()?,
            };
            strings.push(text.to_string_lossy().as_bytes())?;
        }
        Ok(strings.into())
    }

    /// Copies numpy's fixed-width strings: a row of code points each, padded with zeros.
    #[staticmethod]
    fn from_code_points(py: Python<'_>, points: PyReadonlyArray2<'_, u32>) -> PyResult<Strings> {
        let width = points.shape()[1];
        let points = points.as_slice()?;
        py.detach(|| {
            let mut strings = Joined::new();
            let mut text = String::new();
            for row in points.chunks_exact(width.max(1)) {
                let end = row.iter().rposition(|&point| point != 0).map_or(0, |last| last + 1);
                let letter = |&point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER);
                text.clear();
                text.extend(row[..end].iter().map(letter));
                strings.push(text.as_bytes())?;
            }
            Ok(strings.into())
        })
    }

    fn __len__(&self) -> usize {
        self.0.iter().map(|chunk| chunk.len()).sum()
    }
}

impl Strings {
    /// Gives a slice for each row. That of a null is empty.
    pub fn slices(&self) -> PyResult<Vec<&[u8]>> {
        // A dictionary's keys are widened beside the slices.
        require_memory(self.__len__() * (size_of::<&[u8]>() + size_of::<usize>()))?;
        let mut slices = Vec::with_capacity(self.__len__());
        self.0.iter().for_each(|chunk| push_slices(chunk, &mut slices));
        Ok(slices)
    }
}

/// Strings end to end, as Arrow holds them: string `i` lies between offsets `i` and `i + 1`.
pub struct Joined {
    pub bytes: Vec<u8>,
    pub offsets: Vec<i64>,
}

impl Joined {
    pub fn new() -> Joined {
        Joined { bytes: Vec::new(), offsets: vec![0] }
    }

    fn push(&mut self, string: &[u8]) -> PyResult<()> {
        self.bytes.try_reserve(string.len()).map_err(memory_error)?;
        self.offsets.try_reserve(1).map_err(memory_error)?;
        self.bytes.extend_from_slice(string);
        self.offsets.push(self.bytes.len() as i64);
        Ok(())
    }
}

impl From<Joined> for Strings {
    fn from(Joined { bytes, offsets }: Joined) -> Strings {
        let array = LargeBinaryArray::new(OffsetBuffer::new(offsets.into()), bytes.into(), None);
        Strings(vec![Arc::new(array)])
    }
}

fn holds_strings(data_type: &DataType) -> bool {
    use DataType::*;
    match data_type {
        Dictionary(_, values) => holds_strings(values),
        Utf8 | LargeUtf8 | Utf8View | Binary | LargeBinary | BinaryView => true,
        _ => false,
    }
}

fn push_slices<'a>(chunk: &'a dyn Array, slices: &mut Vec<&'a [u8]>) {
    fn bytes<T: AsRef<[u8]> + ?Sized>(cell: Option<&T>) -> &[u8] {
        cell.map_or(b"", T::as_ref)
    }
    match chunk.data_type() {
        DataType::Utf8 => slices.extend(chunk.as_string::<i32>().iter().map(bytes)),
        DataType::LargeUtf8 => slices.extend(chunk.as_string::<i64>().iter().map(bytes)),
        DataType::Utf8View => slices.extend(chunk.as_string_view().iter().map(bytes)),
        DataType::Binary => slices.extend(chunk.as_binary::<i32>().iter().map(bytes)),
        DataType::LargeBinary => slices.extend(chunk.as_binary::<i64>().iter().map(bytes)),
        DataType::BinaryView => slices.extend(chunk.as_binary_view().iter().map(bytes)),
        DataType::Dictionary(..) if chunk.null_count() < chunk.len() => {
            let dictionary = chunk.as_any_dictionary();
            let mut values = Vec::new();
            push_slices(dictionary.values(), &mut values);
            let keys = dictionary.normalized_keys().into_iter().enumerate();
            slices
                .extend(keys.map(|(row, key)| if chunk.is_null(row) { b"" } else { values[key] }));
        }
        // A dictionary of nothing but nulls may have no values to look up.
        _ => slices.resize(slices.len() + chunk.len(), b""),
    }
}
