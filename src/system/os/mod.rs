//! What depends on the operating system. Each system has a folder that gives the same names.

pub(crate) mod cleanup;
mod identity;

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub(crate) use identity::{Identity, RegularFile};
pub(crate) use system::*;

/// How a process ended.
pub(crate) struct Exit {
    /// Follows the word "crashed". `None` for success.
    pub crash: Option<String>,
    /// It exited, with any status, and was not ended by a signal or an exception.
    pub is_by_itself: bool,
    /// In bytes.
    pub peak_memory: u64,
}

/// A reason for this process to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    /// Ctrl-C.
    Interrupt,
    /// A page of a mapped file cannot be read.
    LostPage,
    /// By the system's own number.
    Other(i32),
}

/// Whether a pipe or a file on standard input has data that nobody has read. It reads none.
pub(crate) fn stdin_has_data() -> bool {
    use std::io::Seek;

    standard_input().is_ok_and(|mut input| match RegularFile::of(&input) {
        Some(file) => input.stream_position().is_ok_and(|at| at < file.len),
        None => pipe_has_data(&input),
    })
}

#[cfg(test)]
mod tests;
