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
    let sandbox = Sandbox::new();
    sandbox.write("b", [COINS, COINS, MARBLES].concat()).write("failing", "older");
    let slow = "read size; [ \"$size\" = '1 3' ] && exec echo 1; echo $$ > new; mv new pids; exec sleep 300";
    let check = "tiltmill check b -q --threads 1 --timeout 300 --failures failing -- sh slow";
    let child = sandbox.write("slow", slow).spawn(check);
    wait_until(|| sandbox.path("pids").exists());
    sandbox.signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    let said = "interrupted with no failure in 2 boards, which is not a pass\n";
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(130), said.as_bytes()));
    assert_eq!(sandbox.read("failing"), "older");
    wait_until(|| !any_lives(&sandbox));
}

#[test]
fn an_interrupt_before_any_failure_does_not_wait_for_silent_input() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("tiltmill check - -- sh -c 'echo 1; : > began'");
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(COINS.repeat(2).as_bytes()).unwrap();
    wait_until(|| sandbox.path("began").exists());
    sandbox.signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_program_may_use_the_judges_memory_as_stack() {
    let sandbox = Sandbox::new();
    let stack_under = |limits: &str| -> u64 {
        let script = format!("{limits}; tiltmill check b -- sh -c 'ulimit -s > kib; echo 1'");
        sandbox.write("b", COINS).run(&script).ok();
        sandbox.read("kib").trim().parse().unwrap()
    };
    let hard_limit = sandbox.run("ulimit -Hs").ok().trim().parse().unwrap_or(u64::MAX);
    assert_eq!(stack_under("ulimit -Ss 4096"), hard_limit.min(512 << 10));
    assert_eq!(stack_under("ulimit -Ss 4096; ulimit -Hs 6144"), 6144);
}

#[test]
fn java_and_node_get_the_judges_flags_for_their_stacks() {
    for (name, flags) in [("java", "-Xss512m "), ("node", "--stack-size=65536 "), ("javac", "")] {
        let sandbox = Sandbox::new();
        sandbox.write("b", COINS).write("script", "#!/bin/sh\necho \"$*\" > arguments; echo 1");
        sandbox.run(&format!("install script {name}; tiltmill check b -- ./{name} Main")).ok();
        assert_eq!(sandbox.read("arguments"), format!("{flags}Main\n"));
    }
}

#[test]
fn an_interrupt_while_shrinking_keeps_the_failure() {
    let sandbox = Sandbox::new();
    let board = "1 4\no..o\n";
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
