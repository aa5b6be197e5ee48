//! Runs a command, and turns its outcome into the process's exit status.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::{console, signals};
use crate::system::os::{self, cleanup};
use crate::system::{Error, ErrorKind, Result};

static FAILURE_FOUND: AtomicBool = AtomicBool::new(false);

/// From now on a closed output still ends the run quietly, but not as a success.
pub(super) fn record_failure() {
    FAILURE_FOUND.store(true, SeqCst);
}

pub(super) fn run(command: impl FnOnce() -> Result<ExitCode>) -> ExitCode {
    os::fill_closed_streams();
    os::keep_freed_memory();
    let outcome = signals::watch().and_then(|()| command());
    cleanup::wait_if_ending();
    outcome.unwrap_or_else(|error| exit_code(&error))
}

fn exit_code(error: &Error) -> ExitCode {
    if error.is_closed_pipe() {
        return ExitCode::from(u8::from(FAILURE_FOUND.load(SeqCst)));
    }
    console::print_error(error);
    ExitCode::from(if error.kind() == ErrorKind::Usage { 2 } else { 1 })
}
