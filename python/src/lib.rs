//! `tiltmill._native`: the library's jobs, with arguments that the Python half has put in order.

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, which takes over the process's signals, and gives its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let code = py.detach(|| tiltmill::__main(arguments));
        // An `ExitCode` does not tell its number.
        (0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap_or(1)
    }
}
