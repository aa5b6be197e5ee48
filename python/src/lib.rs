//! `tiltmill._native`: the library's jobs, with arguments that the Python half has put in order.

// The arguments are Python's keywords.
#![allow(clippy::too_many_arguments)]

mod arrow;
mod bench;
mod board;
mod boards;
mod columns;
mod errors;
mod explore;
mod interrupt;
mod options;
mod solve;
mod strings;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::bench::bench;
    #[pymodule_export]
    use crate::explore::{census, generate, mine, sweep};
    #[pymodule_export]
    use crate::solve::{pack, read, solve};
    #[pymodule_export]
    use crate::{board::Board, boards::PackedBoards, columns::Columns, strings::Strings};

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
