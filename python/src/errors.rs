//! The library's errors as Python's exceptions.

use std::collections::TryReserveError;
use std::error::Error as _;
use std::fmt::Display;
use std::io;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use tiltmill::{Error, ErrorKind};

pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

pub fn exception(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io => os_error(&error),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

fn os_error(error: &Error) -> PyErr {
    let message = error.to_string();
    let cause = error.source().and_then(|cause| cause.downcast_ref());
    match cause.map(|cause: &io::Error| (cause.raw_os_error(), cause.kind())) {
        // From an errno, Python picks the subclass. Windows' own codes are no errnos.
        Some((Some(errno), _)) if cfg!(unix) => {
            PyOSError::new_err((errno, message.replace(&format!(" (os error {errno})"), "")))
        }
        Some((_, kind)) => io::Error::new(kind, message).into(),
        None => PyOSError::new_err(message),
    }
}

/// Asks for the memory first, since a failed allocation in Rust would abort the interpreter.
pub fn require_memory(bytes: usize) -> PyResult<()> {
    tiltmill::__private::require_memory(bytes).map_err(exception)
}

pub fn memory_error(_: TryReserveError) -> PyErr {
    PyMemoryError::new_err("the result does not fit in memory")
}
