//! Memory and threads, as Linux reports and limits them.

use std::io::Write;
use std::process::Child;

use rustix::process::{Pid, Resource, Rlimit, prlimit};

use crate::support::*;

/// Rust's runtime can hang if memory runs out while it prints a panic's backtrace.
const NO_BACKTRACE: &str = "env RUST_BACKTRACE=0";

fn status_figure(child: &Child, name: &str) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    status.split_once(name).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn memory_stays_flat_however_long_the_input() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("tiltmill generate --puzzle coins --count 2500").ok();
    sandbox.write("b", boards.repeat(64));
    let length = 64 * boards.len();
    for command in ["solve", "solve --format csv --board", "solve --format parquet", "pick"] {
        // A file, then as much again through a pipe, which stays open while we look.
        let mut child = sandbox.spawn(&format!("tiltmill {command} b - --threads 2 -o /dev/null"));
        let mut stdin = child.stdin.take().unwrap();
        (0..64).for_each(|_| stdin.write_all(boards.as_bytes()).unwrap());
        let peak = status_figure(&child, "VmHWM:") << 10;
        drop(stdin);
        assert!(child.wait().unwrap().success());
        assert!(peak < length, "{command}: {peak} bytes");
    }
}

#[test]
fn threads_beyond_the_cores_are_not_started() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("tiltmill solve --threads 1024 -o /dev/null");
    let stdin = feed_until_read(&mut child);
    // One reads the pipe, and one waits for signals.
    let most = std::thread::available_parallelism().unwrap().get() + 2;
    assert!(status_figure(&child, "Threads:") <= most);
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn running_out_of_memory_leaves_the_older_file_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS).write("out", "older").run("mkfifo fifo").ok();
    let child = sandbox.spawn(&format!("{NO_BACKTRACE} tiltmill solve b fifo --format csv -o out"));
    let mut producer = std::fs::File::create(sandbox.path("fifo")).unwrap();
    // The thread that reads the pipe must have started, and have read.
    producer.write_all(&[b'\n'; 100_000]).unwrap();
    let no_more = Rlimit { current: Some(4096), maximum: Some(4096) };
    prlimit(Some(Pid::from_child(&child)), Resource::Data, no_more).unwrap();
    _ = producer.write_all(COINS.repeat(1_000_000).as_bytes());
    drop(producer);
    let output = child.wait_with_output().unwrap();
    assert!(!output.status.success(), "{output:?}");
    assert_eq!(sandbox.read("out"), "older");
}

#[test]
fn there_may_be_more_inputs_than_open_files() {
    let script = "ulimit -n 64; tiltmill solve $(yes b | head -n 200) -o out; wc -l < out";
    assert_eq!(Sandbox::new().write("b", COINS).run(script).ok(), "200\n");
}
