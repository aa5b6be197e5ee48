//! Everything that depends on the operating system.
//!
//! `unix` and `windows` define the same names. So do `linux` and `not_linux`, for the few things
//! that only Linux can do.

pub(crate) mod cleanup;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "not_linux.rs")]
mod extras;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod family;
mod identity;
#[cfg(test)]
mod tests;

use std::io::{IsTerminal, Seek};

pub(crate) use extras::*;
pub(crate) use family::*;
pub(crate) use identity::{Identity, RegularFile};

/// How a process ended.
pub(crate) struct Exit {
    /// Completes a sentence that begins with "crashed", or is `None` for a success.
    pub crash: Option<String>,
    /// The process exited with some status, and was not ended by a signal or an exception.
    pub is_by_itself: bool,
    /// The most bytes that the process had resident.
    pub peak_memory: u64,
}

/// Says whether a pipe or a file on standard input has data that nobody has read. It reads none.
pub(crate) fn stdin_has_data() -> bool {
    standard_input().is_ok_and(|mut input| match RegularFile::of(&input) {
        Some(file) => input.stream_position().is_ok_and(|at| at < file.len),
        None => !input.is_terminal() && bytes_waiting(&input).is_ok_and(|bytes| bytes > 0),
    })
}
