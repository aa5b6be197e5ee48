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
use tiltmill::lab::ColumnValues;

use crate::arrow;
use crate::errors::{exception, require_memory, value_error};
use crate::strings::{Joined, Strings};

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

/// What is missing is -1, NaN or an empty string.
enum Values {
    Integers(Vec<i64>),
    Floats(Vec<f64>),
    /// All are ASCII.
    Strings(Joined),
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
        Columns::stored(columns, Values::copied)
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
        py.detach(|| self.values(column, rows))?.into_numpy(py)
    }

    fn to_arrow<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let mut arrays = Vec::new();
        for (column, name) in self.names.iter().enumerate() {
            py.check_signals()?;
            let array = py.detach(|| self.values(column, self.len)?.into_arrow())?;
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

    pub fn of_lab(columns: Vec<(&str, ColumnValues)>) -> PyResult<Columns> {
        Columns::stored(columns, Values::of_lab)
    }

    fn stored<T>(
        columns: Vec<(impl Into<String>, T)>,
        values_of: fn(T) -> PyResult<Values>,
    ) -> PyResult<Columns> {
        let (names, given): (Vec<String>, Vec<T>) =
            columns.into_iter().map(|(name, given)| (name.into(), given)).unzip();
        let columns = given.into_iter().map(values_of).collect::<PyResult<Vec<_>>>()?;
        let len = columns.first().map_or(0, Values::len);
        if columns.iter().any(|values| values.len() != len) {
            return Err(value_error("the columns differ in length"));
        }
        Ok(Columns { names, len, store: Store::Stored(columns) })
    }

    /// Builds the first `rows` of a column.
    fn values(&self, column: usize, rows: usize) -> PyResult<Values> {
        if column >= self.names.len() {
            return Err(PyIndexError::new_err(column));
        }
        let rows = rows.min(self.len);
        match &self.store {
            Store::Solved(results) => {
                let values = results.try_values(results.columns()[column], 0..rows);
                values.map(Values::from).map_err(exception)
            }
            Store::Stored(columns) => Ok(match &columns[column] {
                Values::Integers(numbers) => Values::Integers(copy(&numbers[..rows])?),
                Values::Floats(numbers) => Values::Floats(copy(&numbers[..rows])?),
                Values::Strings(strings) => Values::Strings(Joined::of(strings.iter().take(rows))?),
            }),
        }
    }
}

impl Values {
    fn copied(given: GivenValues<'_>) -> PyResult<Values> {
        Ok(match given {
            GivenValues::Integers(numbers) => Values::Integers(copy(numbers.as_slice()?)?),
            GivenValues::Floats(numbers) => Values::Floats(copy(numbers.as_slice()?)?),
            GivenValues::Strings(strings) => Values::Strings(Joined::of(strings.get().slices()?)?),
        })
    }

    fn of_lab(values: ColumnValues) -> PyResult<Values> {
        Ok(match values {
            ColumnValues::Integers(numbers) => {
                Values::Integers(numbers.iter().map(|number| number.unwrap_or(-1)).collect())
            }
            ColumnValues::Floats(numbers) => {
                Values::Floats(numbers.iter().map(|number| number.unwrap_or(f64::NAN)).collect())
            }
            ColumnValues::Texts(texts) => {
                // Only a processor's name could be other than ASCII.
                let ascii = |text: Option<String>| {
                    text.unwrap_or_default().replace(|letter: char| !letter.is_ascii(), "?")
                };
                let texts: Vec<String> = texts.into_iter().map(ascii).collect();
                Values::Strings(Joined::of(texts.iter().map(String::as_bytes))?)
            }
        })
    }

    fn len(&self) -> usize {
        match self {
            Values::Integers(numbers) => numbers.len(),
            Values::Floats(numbers) => numbers.len(),
            Values::Strings(strings) => strings.iter().len(),
        }
    }

    fn into_numpy(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Values::Integers(numbers) => Ok(numbers.into_pyarray(py).into_any()),
            Values::Floats(numbers) => Ok(numbers.into_pyarray(py).into_any()),
            Values::Strings(strings) => {
                let (points, width) = py.detach(|| code_points(&strings))?;
                points.into_pyarray(py).call_method1("view", (format!("U{width}"),))
            }
        }
    }

    /// With the types of the command's Parquet.
    fn into_arrow(self) -> PyResult<ArrayRef> {
        // A bit a row for the nulls, and for strings their narrower offsets.
        require_memory(self.len() * (size_of::<i32>() + 1))?;
        Ok(match self {
            Values::Integers(numbers) => {
                let nulls = nulls(numbers.len(), |row| numbers[row] != -1);
                Arc::new(Int64Array::new(numbers.into(), nulls))
            }
            Values::Floats(numbers) => {
                let nulls = nulls(numbers.len(), |row| !numbers[row].is_nan());
                Arc::new(Float64Array::new(numbers.into(), nulls))
            }
            Values::Strings(strings) => string_array(strings).map_err(value_error)?,
        })
    }
}

fn copy<T: Copy>(numbers: &[T]) -> PyResult<Vec<T>> {
    require_memory(size_of_val(numbers))?;
    Ok(numbers.to_vec())
}

fn string_array(Joined { bytes, offsets }: Joined) -> Result<ArrayRef, ArrowError> {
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

/// The strings as numpy holds them: a code point in four bytes, and zeros up to the common width.
fn code_points(strings: &Joined) -> PyResult<(Vec<u32>, usize)> {
    let width = strings.iter().map(<[u8]>::len).max().unwrap_or(0).max(1);
    let count = strings.iter().len() * width;
    require_memory(count * size_of::<u32>())?;
    let mut points = vec![0; count];
    for (row, string) in points.chunks_exact_mut(width).zip(strings.iter()) {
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
                Values::Strings(Joined { bytes, offsets })
            }
        }
    }
}
