//! Windows.

#![allow(unsafe_code)]

mod file;
mod process;
mod signals;

use std::io;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub(crate) use file::*;
pub(crate) use process::{Process, ProcessTree, raise_stack_limit};
pub(crate) use signals::{exit_at_once, wait_for_late_interrupt, watch_signals};
use windows_sys::core::BOOL;

/// What ends typed input.
pub(crate) const END_OF_INPUT_KEY: &str = "Ctrl-Z and Enter";

/// The time on the clock. Windows counts a thread's own in steps of 16 ms, far too long to race by.
pub(crate) fn thread_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

pub(crate) fn keep_freed_memory() {}

fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
