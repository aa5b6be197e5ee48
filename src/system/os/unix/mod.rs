//! Linux, macOS and their like.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "not_linux.rs")]
mod extras;
mod file;
mod process;
#[cfg(feature = "cli")]
mod signals;

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

#[cfg(feature = "cli")]
pub(crate) use extras::keep_freed_memory;
pub(crate) use extras::{create_unnamed, enlarge_pipe, link_unnamed, populate_pages};
pub(crate) use file::*;
pub(crate) use process::{Process, ProcessTree, raise_stack_limit};
#[cfg(feature = "cli")]
pub(crate) use signals::{exit_at_once, watch_signals};

/// What ends typed input.
pub(crate) const END_OF_INPUT_KEY: &str = "Ctrl-D";

/// The processor time that this thread has used.
pub(crate) fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// Nothing to wait for: a Ctrl-C reaches us at the same moment as the producer of our input.
pub(crate) fn wait_for_late_interrupt() {}
