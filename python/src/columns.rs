//! The columns behind `tiltmill.Table`, as numpy arrays and as Arrow.

use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, Int64Array, LargeStringArray, RecordBatch, StringArray};
use arrow_buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use arrow_schema::ArrowError;
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use tiltmill::Results;

use crate::arrow;
use crate::errors::{require_memory, value_error};
use crate::strings::Strings;

#[pyclass(frozen, module = "tiltmill._native")]
pub struct Columns {
    names: Vec<String>,
    len: usize,
    store: Store,
}

enum Store {
    /// Eight bytes a number would cost more than the solving, so a column is made on request.
    Solved(Box<Results>),
    Stored(Vec<Values>),
}

/// What is missing is -1 or an empty string.
#[derive(Clone)]
enum Values {
    Integers(Vec<i64>),
    Floats(Vec<f64>),
    /// String `i` lies between offsets `i` and `i + 1`. All are ASCII.
    Strings {
        bytes: Vec<u8>,
        offsets: Vec<i64>,
    },
}

#[derive(FromPyObject)]
enum GivenValues<'py> {
    Integers(PyReadonlyArray1<'py, i64>),
    Floats(PyReadonlyArray1<'py, f64>),
    Strings(Bound<'py, Strings>),
}

#[pymethods]
impl Columns {
    #[new]
    fn new(columns: Vec<(String, GivenValues<'_>)>) -> PyResult<Columns> {
        let (names, columns): (Vec<_>, Vec<Values>) =
            columns.into_iter().map(|(name, given)| (name, given.into())).unzip();
        let len = columns.first().map_or(0, Values::len);
        if columns.iter().any(|values| values.len() != len) {
            return Err(value_error("the columns differ in length"));
        }
        Ok(Columns { names, len, store: Store::Stored(columns) })
    }

    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn __len__(&self) -> usize {
        self.len
    }

    /// The first `rows` of a column.
    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        column: usize,
        rows: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        py.detach(|| self.values(column))?.into_numpy(py, rows)
    }

    fn to_arrow<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let mut arrays = Vec::new();
        for (column, name) in self.names.iter().enumerate() {
            py.check_signals()?;
            let array = py.detach(|| self.values(column)?.into_arrow().map_err(value_error))?;
            arrays.push((name, array, true));
        }
        arrow::export(py, RecordBatch::try_from_iter_with_nullable(arrays).map_err(value_error)?)
    }
}

impl Columns {
    pub fn of(results: Results) -> Columns {
        let names = results.columns().iter().map(|column| column.name().into()).collect();
        Columns { names, len: results.len(), store: Store::Solved(Box::new(results)) }
    }

    fn values(&self, column: usize) -> PyResult<Values> {
        let values = match &self.store {
            Store::Solved(results) => {
                results.columns().get(column).and_then(|&it| results.values(it)).map(Values::from)
            }
            Store::Stored(columns) => columns.get(column).cloned(),
        };
        values.ok_or_else(|| PyIndexError::new_err(column))
    }
}

impl Values {
    fn len(&self) -> usize {
        match self {
            Values::Integers(numbers) => numbers.len(),
            Values::Floats(numbers) => numbers.len(),
            Values::Strings { offsets, .. } => offsets.len() - 1,
        }
    }

    fn into_numpy(self, py: Python<'_>, rows: usize) -> PyResult<Bound<'_, PyAny>> {
        fn first<T>(mut numbers: Vec<T>, rows: usize) -> Vec<T> {
            numbers.truncate(rows);
            numbers
        }
        match self {
            Values::Integers(numbers) => Ok(first(numbers, rows).into_pyarray(py).into_any()),
            Values::Floats(numbers) => Ok(first(numbers, rows).into_pyarray(py).into_any()),
            Values::Strings { bytes, offsets } => {
                let (points, width) =
                    py.detach(|| code_points(&bytes, &first(offsets, rows + 1)))?;
                points.into_pyarray(py).call_method1("view", (format!("U{width}"),))
            }
        }
    }

    /// With the types of the command's Parquet.
    fn into_arrow(self) -> Result<ArrayRef, ArrowError> {
        Ok(match self {
            Values::Integers(numbers) => {
                let nulls = nulls(numbers.len(), |row| numbers[row] != -1);
                Arc::new(Int64Array::new(numbers.into(), nulls))
            }
            Values::Floats(numbers) => Arc::new(Float64Array::from(numbers)),
            Values::Strings { bytes, offsets } => {
                let nulls = nulls(offsets.len() - 1, |row| offsets[row] != offsets[row + 1]);
                if i32::try_from(bytes.len()).is_ok() {
                    let offsets = OffsetBuffer::new(offsets.iter().map(|&at| at as i32).collect());
                    Arc::new(StringArray::try_new(offsets, bytes.into(), nulls)?)
                } else {
                    let offsets = OffsetBuffer::new(offsets.into());
                    Arc::new(LargeStringArray::try_new(offsets, bytes.into(), nulls)?)
                }
            }
        })
    }
}

fn nulls(len: usize, is_present: impl FnMut(usize) -> bool) -> Option<NullBuffer> {
    let nulls = NullBuffer::new(BooleanBuffer::collect_bool(len, is_present));
    (nulls.null_count() > 0).then_some(nulls)
}

/// The strings as numpy holds them: a code point in four bytes, and zeros up to the common width.
fn code_points(bytes: &[u8], offsets: &[i64]) -> PyResult<(Vec<u32>, usize)> {
    let strings = offsets.windows(2).map(|ends| &bytes[ends[0] as usize..ends[1] as usize]);
    let width = strings.clone().map(<[u8]>::len).max().unwrap_or(0).max(1);
    require_memory(strings.len(), width * size_of::<u32>())?;
    let mut points = vec![0; strings.len() * width];
    for (row, string) in points.chunks_exact_mut(width).zip(strings) {
        row.iter_mut().zip(string).for_each(|(point, &byte)| *point = byte.into());
    }
    Ok((points, width))
}

impl From<tiltmill::Values> for Values {
    fn from(values: tiltmill::Values) -> Values {
        match values {
            tiltmill::Values::Integers(numbers) => Values::Integers(numbers),
            tiltmill::Values::Strings(strings) => {
                let (bytes, offsets) = strings.into_parts();
                Values::Strings { bytes, offsets }
            }
        }
    }
}

impl From<GivenValues<'_>> for Values {
    fn from(given: GivenValues<'_>) -> Values {
        match given {
            GivenValues::Integers(numbers) => Values::Integers(numbers.as_array().to_vec()),
            GivenValues::Floats(numbers) => Values::Floats(numbers.as_array().to_vec()),
            GivenValues::Strings(strings) => {
                let (mut bytes, mut offsets) = (Vec::new(), vec![0]);
                for string in strings.get().slices() {
                    bytes.extend_from_slice(string);
                    offsets.push(bytes.len() as i64);
                }
                Values::Strings { bytes, offsets }
            }
        }
    }
}
