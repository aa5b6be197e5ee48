//! Scripts on Unix, which bash runs.

use std::process::{Command, Output};

use super::{PATIENCE, Sandbox};

fn bash(sandbox: &Sandbox, script: &str) -> Command {
    let mut command = sandbox.command("bash");
    command.args(["-eo", "pipefail", "-c", script]);
    command
}

pub fn run(sandbox: &Sandbox, input: &[u8], script: &str) -> Output {
    let mut command = assert_cmd::Command::from_std(bash(sandbox, script));
    command.write_stdin(input).timeout(5 * PATIENCE).output().unwrap()
}

pub fn single(sandbox: &Sandbox, command: &str) -> Command {
    bash(sandbox, &format!("exec {command}"))
}
