//! Linux, macOS and the BSDs.

mod file;
mod process;
#[cfg(feature = "cli")]
mod signals;

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

pub(crate) use file::*;
pub(crate) use process::*;
#[cfg(feature = "cli")]
pub(crate) use signals::*;

/// The key that ends typed input.
pub(crate) const END_OF_INPUT_KEY: &str = "Ctrl-D";

/// Returns the processor time that this thread has used.
pub(crate) fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// Does nothing, since a Ctrl-C reaches us at the same moment as the producer of our input.
pub(crate) fn wait_for_late_interrupt() {}
