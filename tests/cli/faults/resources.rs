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
    sandbox.write("b", boards.repeat(200));
    let length = 200 * boards.len();
    for command in ["solve", "solve --format csv --board", "solve --format parquet", "pick"] {
        // A file, then as much again through a pipe, which stays open while we look.
        let mut child = sandbox.spawn(&format!("tiltmill {command} b - --threads 2 -o /dev/null"));
        let mut stdin = child.stdin.take().unwrap();
        (0..200).for_each(|_| stdin.write_all(boards.as_bytes()).unwrap());
        let peak = status_figure(&child, "VmHWM:") << 10;
        drop(stdin);
        assert!(child.wait().unwrap().success());
        assert!(peak < length / 2, "{command}: {peak} bytes");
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
fn running_out_of_memory_leaves_nothing() {
    for command in ["solve b fifo --format csv -o out", "pick b fifo --judge 16197 --split a/b"] {
        let sandbox = Sandbox::new();
        sandbox.write("b", COINS).write("out", "older").run("mkfifo fifo").ok();
        let child = sandbox.spawn(&format!("{NO_BACKTRACE} tiltmill {command}"));
        let mut producer = std::fs::File::create(sandbox.path("fifo")).unwrap();
        // The thread that reads the pipe must have started, and have read.
        producer.write_all(&[b'\n'; 100_000]).unwrap();
        let no_more = Rlimit { current: Some(4096), maximum: Some(4096) };
        prlimit(Some(Pid::from_child(&child)), Resource::Data, no_more).unwrap();
        _ = producer.write_all(COINS.repeat(1_000_000).as_bytes());
        drop(producer);
        let output = child.wait_with_output().unwrap();
        // The words depend on which allocation is the first to fail.
        assert!(String::from_utf8_lossy(&output.stderr).contains("memory"), "{output:?}");
        assert!(!output.status.success());
        assert_eq!(sandbox.files(), ["b", "fifo", "out"], "{output:?}");
        assert_eq!(sandbox.read("out"), "older");
    }
}

/// Each limit stops the run a little later: among other places, while its threads start.
#[test]
fn under_any_limit_on_memory_a_folder_of_tests_is_whole_or_gone() {
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS.repeat(20));
    // Too long for the standard library to remove without memory.
    let folder = format!("a{}", "/folder".repeat(60));
    let command = format!("tiltmill pick b --threads 1 --judge 16197 --split {folder}");
    let leaves_a_folder = |kib: usize| {
        let limited = format!("{NO_BACKTRACE} bash -c 'ulimit -d {kib}; exec {command}'");
        let output = sandbox.spawn(&limited).wait_with_output().unwrap();
        sandbox.path("a").exists().then_some(output)
    };
    let output = (1024..32 * 1024).step_by(8).find_map(leaves_a_folder).unwrap();
    let files = std::fs::read_dir(sandbox.path(&folder)).map_or(0, Iterator::count);
    assert_eq!(files, 40, "{output:?}");
}
