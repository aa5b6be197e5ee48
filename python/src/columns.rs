//! The columns behind `tiltmill.Table`, as numpy arrays and as Arrow.

use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, Int64Array, LargeStringArray, RecordBatch, StringArray};
use arrow_buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use arrow_schema::ArrowError;
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use tiltmill::__private::{Kind, Table};
use tiltmill::Values;

use crate::arrow;
use crate::errors::{exception, require_memory, value_error};
use crate::strings::Strings;

/// Eight bytes a number would cost more than the solving, so an array is made only on request.
#[pyclass(frozen, module = "tiltmill._native")]
pub struct Columns(pub Table);

/// A column of a pickle. What is missing is -1, NaN or an empty string.
#[derive(FromPyObject)]
enum Pickled<'py> {
    Integers(PyReadonlyArray1<'py, i64>),
    Floats(PyReadonlyArray1<'py, f64>),
    Strings(Bound<'py, Strings>),
}

#[pymethods]
impl Columns {
    #[new]
    fn new(columns: Vec<(String, Pickled<'_>)>) -> PyResult<Columns> {
        let mut table = Table::default();
        for (name, column) in columns {
            // The next column is taken to be no larger than those so far.
            require_memory(table.text_bytes(0..table.len()) + 32 * table.len())?;
            match column {
                Pickled::Integers(numbers) => {
                    let values = numbers.as_slice()?.iter().map(|&it| (it != -1).then_some(it));
                    table.add_values(name, Kind::Integer, values);
                }
                Pickled::Floats(numbers) => {
                    let values = numbers.as_slice()?.iter().map(|&it| (!it.is_nan()).then_some(it));
                    table.add_values(name, Kind::Float, values);
                }
                Pickled::Strings(strings) => {
                    let texts = strings.get().slices()?.into_iter().map(String::from_utf8_lossy);
                    let values = texts.map(|text| (!text.is_empty()).then_some(text));
                    table.add_values(name, Kind::Text, values);
                }
            }
        }
        Ok(Columns(table))
    }

    fn names(&self) -> Vec<String> {
        self.0.names()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    /// Builds the first `rows` of a column.
    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        column: usize,
        rows: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let rows = rows.min(self.0.len());
        if let Some(numbers) = self.0.floats(column, rows) {
            return Ok(numbers.into_pyarray(py).into_any());
        }
        match py.detach(|| self.0.values(column, rows)).map_err(exception)? {
            Values::Integers(numbers) => Ok(numbers.into_pyarray(py).into_any()),
            Values::Strings(strings) => {
                let (points, width) = py.detach(|| code_points(&strings))?;
                points.into_pyarray(py).call_method1("view", (format!("U{width}"),))
            }
        }
    }

    fn to_arrow<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let mut arrays = Vec::new();
        for (column, name) in self.names().into_iter().enumerate() {
            py.check_signals()?;
            arrays.push((name, py.detach(|| arrow_array(&self.0, column))?, true));
        }
        arrow::export(py, RecordBatch::try_from_iter_with_nullable(arrays).map_err(value_error)?)
    }
}

/// Builds a column with the type that it has in the command's Parquet.
fn arrow_array(table: &Table, column: usize) -> PyResult<ArrayRef> {
    let rows = table.len();
    if let Some(numbers) = table.floats(column, rows) {
        let nulls = nulls(rows, |row| !numbers[row].is_nan());
        return Ok(Arc::new(Float64Array::new(numbers.into(), nulls)));
    }
    let values = table.values(column, rows).map_err(exception)?;
    // The nulls take a bit a row, and strings get narrower offsets.
    require_memory(rows * (size_of::<i32>() + 1))?;
    match values {
        Values::Integers(numbers) => {
            let nulls = nulls(rows, |row| numbers[row] != -1);
            Ok(Arc::new(Int64Array::new(numbers.into(), nulls)))
        }
        Values::Strings(strings) => string_array(strings).map_err(value_error),
    }
}

fn string_array(strings: tiltmill::Strings) -> Result<ArrayRef, ArrowError> {
    let (bytes, offsets) = strings.into_parts();
    let nulls = nulls(offsets.len() - 1, |row| offsets[row] != offsets[row + 1]);
    Ok(if i32::try_from(bytes.len()).is_ok() {
        let offsets = OffsetBuffer::new(offsets.iter().map(|&at| at as i32).collect());
        Arc::new(StringArray::try_new(offsets, bytes.into(), nulls)?)
    } else {
        let offsets = OffsetBuffer::new(offsets.into());
        Arc::new(LargeStringArray::try_new(offsets, bytes.into(), nulls)?)
    })
}

fn nulls(len: usize, is_present: impl FnMut(usize) -> bool) -> Option<NullBuffer> {
    let nulls = NullBuffer::new(BooleanBuffer::collect_bool(len, is_present));
    (nulls.null_count() > 0).then_some(nulls)
}

/// Lays strings out as numpy does: a code point in four bytes, and zeros up to the common width.
fn code_points(strings: &tiltmill::Strings) -> PyResult<(Vec<u32>, usize)> {
    let width = strings.iter().map(str::len).max().unwrap_or(0).max(1);
    let count = strings.len() * width;
    require_memory(count * size_of::<u32>())?;
    let mut points = vec![0; count];
    for (row, string) in points.chunks_exact_mut(width).zip(strings.iter()) {
        row.iter_mut().zip(string.chars()).for_each(|(point, letter)| *point = letter.into());
    }
    Ok((points, width))
}
