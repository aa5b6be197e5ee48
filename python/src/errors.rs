//! The library's errors as Python's exceptions.

use std::error::Error as _;
use std::fmt::Display;
use std::hint::black_box;
use std::io;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use tiltmill::{Error, ErrorKind};

pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

pub fn exception(error: Error) -> PyErr {
    if error.kind() != ErrorKind::Io {
        return value_error(error);
    }
    let (message, cause) =
        (error.to_string(), error.source().and_then(|cause| cause.downcast_ref()));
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
pub fn require_memory(count: usize, bytes_each: usize) -> PyResult<()> {
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(count.saturating_mul(bytes_each));
    black_box(probe);
    reserved.map_err(|_| PyMemoryError::new_err(format!("no memory for {count} boards")))
}
