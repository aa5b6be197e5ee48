//! What needs a shell or a signal.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;

use crate::support::*;

/// Whether any process named in the file `pids` still runs.
fn any_lives(sandbox: &Sandbox) -> bool {
    let states = sandbox.run("for pid in $(cat pids); do ps -o stat= -p $pid || true; done").ok();
    states.lines().any(|state| !state.trim().starts_with('Z'))
}

#[test]
fn a_timeout_ends_all_that_the_program_started() {
    // With job control on, a job leaves the program's process group.
    let jobs = if cfg!(target_os = "linux") { "set -m" } else { "" };
    let hang = format!(
        "sleep 300 & echo $! $$ > pids; {jobs}\nsleep 300 & echo $! >> pids; : > began; wait"
    );
    with_long_enough_timeout(|seconds| {
        let sandbox = Sandbox::new();
        sandbox.write("b", COINS).write("pids", "").write("hang", &hang);
        let check = format!("tiltmill check b --timeout {seconds} -- bash hang");
        sandbox.run(&check).fails(1, &format!("timed out after {seconds} s"));
        wait_until(|| !any_lives(&sandbox));
        sandbox.path("began").exists()
    });
}

#[test]
fn an_interrupt_completes_the_report_and_a_termination_does_not() {
    for signal in ["INT", "TERM"] {
        let sandbox = Sandbox::new();
        sandbox.write("b", [COINS, MARBLES].concat());
        sandbox.write("slow", "read size; [ \"$size\" = '1 3' ] && exit 1; echo $$ > new; mv new pids; exec sleep 300");
        let child = sandbox
            .spawn("tiltmill check b --threads 1 --timeout 300 --failures failing -- sh slow");
        wait_until(|| sandbox.path("pids").exists());
        sandbox.signal(&child, signal);
        let output = child.wait_with_output().unwrap();
        wait_until(|| !any_lives(&sandbox));
        if signal == "INT" {
            assert_eq!((output.status.code(), sandbox.read("failing")), (Some(1), COINS.into()));
        } else {
            assert_eq!((output.status.signal(), sandbox.files().len()), (Some(15), 3));
        }
    }
}

#[test]
fn an_interrupt_before_any_failure_is_no_pass() {
    // With a program running, and with the input open and silent.
    for flags in ["--judge 16197 --timeout 300 -- sh slow", "- -- sh quick"] {
        let sandbox = Sandbox::new();
        sandbox.write("slow", "echo $$ >> pids; exec sleep 300").write("failing", "older");
        sandbox.write("quick", "echo 1; echo $$ >> pids");
        let mut child = sandbox.spawn(&format!("tiltmill check -q --failures failing {flags}"));
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(COINS.repeat(2).as_bytes()).unwrap();
        wait_until(|| sandbox.path("pids").exists());
        sandbox.signal(&child, "INT");
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(String::from_utf8(output.stderr).unwrap().contains("interrupted with no failure"));
        assert_eq!(sandbox.read("failing"), "older");
        wait_until(|| !any_lives(&sandbox));
    }
}

#[test]
fn an_interrupt_while_shrinking_keeps_the_failure() {
    let (sandbox, board) = (Sandbox::new(), "1 4\no..o\n");
    sandbox.write("b", board);
    sandbox
        .write("slow", "read size; [ \"$size\" = '1 4' ] && exit 1; touch begun; exec sleep 300");
    let child = sandbox.spawn("tiltmill check b --shrink --timeout 300 -- sh slow");
    wait_until(|| sandbox.path("begun").exists());
    sandbox.signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), board.as_bytes()));
    assert!(String::from_utf8(output.stderr).unwrap().contains("shrinking ran out of time"));
}

#[test]
fn an_interrupt_after_a_failure_does_not_wait_for_silent_input() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("tiltmill check --failures - -- echo 7");
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(COINS.repeat(2).as_bytes()).unwrap();
    let failures = lines_as_they_come(child.stdout.take().unwrap());
    assert_eq!(failures.recv_timeout(TIMEOUT).unwrap(), "1 3");
    sandbox.signal(&child, "INT");
    wait_until(|| child.try_wait().unwrap().is_some());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("and the check stopped there"));
}
