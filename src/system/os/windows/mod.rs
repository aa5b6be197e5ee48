//! Windows.

#![allow(unsafe_code)]

mod file;
mod process;
mod signals;

use std::io;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub(crate) use file::*;
pub(crate) use process::*;
pub(crate) use signals::*;
use windows_sys::core::BOOL;

/// The keys that end typed input.
pub(crate) const END_OF_INPUT_KEY: &str = "Ctrl-Z and Enter";

/// Returns the time on the clock. Windows counts a thread's own time in steps of 16 ms, which is far
/// too coarse for a benchmark.
pub(crate) fn thread_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
