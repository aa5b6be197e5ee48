//! How a command's outcome becomes the process's exit status.

use std::process::ExitCode;

use super::{console, signals};
use crate::error::{Error, Result};
use crate::os::cleanup;

pub(super) fn run(command: impl FnOnce() -> Result<ExitCode>) -> ExitCode {
    let outcome = signals::watch().and_then(|()| command());
    // Workers are not waited for, and one may still have a program on trial.
    cleanup::clean_up_for_exit();
    outcome.unwrap_or_else(|error| exit_code(&error))
}

fn exit_code(error: &Error) -> ExitCode {
    if error.is_closed_pipe() {
        return ExitCode::SUCCESS;
    }
    console::print_error(error);
    ExitCode::from(if error.is_usage() { 2 } else { 1 })
}
