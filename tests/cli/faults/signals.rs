//! Signals that end a run, and those that must not.

use std::os::unix::process::ExitStatusExt;

use crate::support::*;

const FATAL: [(&str, i32); 6] = [
    ("INT", libc::SIGINT),
    ("TERM", libc::SIGTERM),
    ("HUP", libc::SIGHUP),
    ("QUIT", libc::SIGQUIT),
    ("XCPU", libc::SIGXCPU),
    ("USR1", libc::SIGUSR1),
];

#[test]
fn a_signal_leaves_the_older_file_and_nothing_else() {
    let uncaught = cfg!(target_os = "linux").then_some(("KILL", libc::SIGKILL));
    for (signal, number) in FATAL.into_iter().chain(uncaught) {
        let sandbox = Sandbox::new();
        let mut child = sandbox.write("out", "older").spawn("tiltmill solve -o out");
        let _open = feed_until_read(&mut child);
        sandbox.signal(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!((sandbox.files(), sandbox.read("out")), (vec!["out".into()], "older".into()));
    }
}

#[test]
fn a_signal_leaves_no_folder_of_tests() {
    for (signal, number) in FATAL {
        let sandbox = Sandbox::new();
        let mut child =
            sandbox.write("b", COINS).spawn("tiltmill pick b - --judge 16197 --split a/b");
        let _open = child.stdin.take();
        wait_until(|| sandbox.path("a/b/001.out").exists());
        sandbox.signal(&child, signal);
        assert_eq!(
            (child.wait().unwrap().signal(), sandbox.files()),
            (Some(number), vec!["b".into()])
        );
    }
}

/// A terminal's Ctrl-C ends the producer too. Stopping the run lets it see both at one moment.
#[test]
fn an_end_of_input_that_comes_with_a_signal_publishes_nothing() {
    let commands = ["solve -o out", "solve -o new", "pick --judge 16197 --split new", "solve"];
    for (command, (signal, number)) in commands.iter().cycle().zip(FATAL[..3].repeat(4)) {
        let sandbox = Sandbox::new();
        // Opening a named pipe waits for the other end, which shows that the run has begun.
        sandbox.write("b", COINS).write("out", "older").run("mkfifo fifo").ok();
        let mut child = sandbox.spawn(&format!("tiltmill {command} b fifo"));
        let producer = std::fs::File::create(sandbox.path("fifo")).unwrap();
        sandbox.signal(&child, "STOP");
        sandbox.signal(&child, signal);
        drop(producer);
        sandbox.signal(&child, "CONT");
        assert_eq!(child.wait().unwrap().signal(), Some(number), "{command}");
        assert_eq!(sandbox.files(), ["b", "fifo", "out"]);
        assert_eq!(sandbox.read("out"), "older");
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let sandbox = Sandbox::new();
    let ignored = "INT HUP QUIT TERM TSTP CHLD";
    let mut child =
        sandbox.spawn(&format!("bash -c \"trap '' {ignored}; exec tiltmill solve -o out\""));
    let stdin = feed_until_read(&mut child);
    ignored.split(' ').for_each(|signal| sandbox.signal(&child, signal));
    drop(stdin);
    assert!(child.wait().unwrap().success());
    assert_eq!(sandbox.read("out").lines().count(), FED_BOARDS);

    sandbox.write("b", COINS).run("trap '' CHLD; exec tiltmill check b -- echo 1").ok();
}
