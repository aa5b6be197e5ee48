//! Arrow's capsule protocol, by which columns pass to and from polars, pandas and pyarrow.

#![allow(unsafe_code)]

use std::ffi::CStr;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::{ArrayStreamReader, FFI_ArrowArrayStream};
use arrow_array::{ArrayReader, ArrayRef, RecordBatch, RecordBatchIterator, make_array};
use arrow_schema::DataType;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::errors::value_error;

const STREAM: &CStr = c"arrow_array_stream";

/// Makes what `__arrow_c_stream__` returns. The capsule drops the stream unless a consumer takes it.
pub fn export(py: Python<'_>, batch: RecordBatch) -> PyResult<Bound<'_, PyCapsule>> {
    let schema = batch.schema();
    let reader = RecordBatchIterator::new([Ok(batch)], schema);
    PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), STREAM)
}

/// Borrows the chunks of an object that has `__arrow_c_stream__` or `__arrow_c_array__`, if its
/// type is wanted.
pub fn import(
    column: &Bound<'_, PyAny>,
    is_wanted: fn(&DataType) -> bool,
) -> PyResult<Option<Vec<ArrayRef>>> {
    if column.hasattr("__arrow_c_stream__")? {
        let capsule = column.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(STREAM))?;
        // SAFETY: a capsule of this name holds a stream, and lives until the stream is moved out.
        let reader = unsafe { ArrayStreamReader::from_raw(stream.cast().as_ptr()) };
        let reader = reader.map_err(value_error)?;
        let chunks = is_wanted(reader.field().data_type()).then(|| reader.collect());
        return chunks.transpose().map_err(value_error);
    }
    let capsules: (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) =
        column.call_method0("__arrow_c_array__")?.extract()?;
    let schema = capsules.0.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    let array = capsules.1.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
    // SAFETY: capsules of these names hold an array and its schema, and outlive this call.
    let data = unsafe { from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) };
    let data = data.map_err(value_error)?;
    Ok(is_wanted(data.data_type()).then(|| vec![make_array(data)]))
}
