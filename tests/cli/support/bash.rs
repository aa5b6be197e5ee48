//! Scripts on Unix, which bash runs.

#![allow(unsafe_code)]

use std::os::unix::process::CommandExt;
use std::process::{Command, Output};

use super::{Sandbox, TIMEOUT};

fn bash(sandbox: &Sandbox, script: &str) -> Command {
    let mut command = sandbox.command("bash");
    command.args(["-eo", "pipefail", "-c", script]);
    command
}

pub fn run(sandbox: &Sandbox, input: &[u8], script: &str) -> Output {
    let mut command = assert_cmd::Command::from_std(bash(sandbox, script));
    command.write_stdin(input).timeout(5 * TIMEOUT).output().unwrap()
}

pub fn single(sandbox: &Sandbox, command: &str) -> Command {
    let mut command = bash(sandbox, &format!("ulimit -c 0; exec {command}"));
    // Tests that run in the background or under `nohup` would pass these on as ignored.
    let heed_signals = || {
        for number in [libc::SIGINT, libc::SIGQUIT, libc::SIGHUP, libc::SIGTSTP] {
            // SAFETY: it installs no handler.
            unsafe { libc::signal(number, libc::SIG_DFL) };
        }
        Ok(())
    };
    // SAFETY: `signal` may be called between fork and exec.
    unsafe { command.pre_exec(heed_signals) };
    command
}
