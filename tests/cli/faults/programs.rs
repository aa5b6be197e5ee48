//! The life of a checked program: it ends with the check, and is suspended with it.

use std::fs::{self, File};
use std::process::{Child, Command};
use std::thread::sleep;

use crate::support::*;

/// Starts itself again, and each holds a lock on a file for as long as it lives.
fn hang_with_a_child(arguments: &[String]) {
    let name = arguments.first().map_or("parent", String::as_str);
    let lock = File::create(name).unwrap();
    lock.lock().unwrap();
    fs::write(format!("{name}.began"), "").unwrap();
    let words: Vec<_> = std::env::args().collect();
    let child = arguments
        .is_empty()
        .then(|| Command::new(&words[0]).args(&words[1..]).arg("child").spawn());
    sleep(5 * TIMEOUT);
    drop(child);
}

/// Returns once the program and its child run.
fn start_hanging(sandbox: &Sandbox, flags: &str) -> Child {
    let program = stand_in(hang_with_a_child);
    let check = sandbox.write("b", COINS).spawn(&format!("tiltmill check b {flags} -- {program}"));
    wait_until(|| sandbox.path("child.began").exists());
    check
}

#[track_caller]
fn assert_both_end(sandbox: &Sandbox) {
    for name in ["parent", "child"] {
        wait_until(|| File::open(sandbox.path(name)).unwrap().try_lock().is_ok());
    }
}

#[test]
fn a_timeout_ends_the_program_and_its_child() {
    let sandbox = Sandbox::new();
    let output = start_hanging(&sandbox, "--timeout 3").wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("timed out after 3 s"));
    assert_both_end(&sandbox);
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn a_check_that_is_killed_takes_the_program_with_it() {
    let sandbox = Sandbox::new();
    let mut check = start_hanging(&sandbox, "--timeout 300");
    check.kill().and(check.wait()).unwrap();
    assert_both_end(&sandbox);
}

#[test]
#[cfg(unix)]
fn a_signal_ends_the_program_and_its_child() {
    for signal in ["INT", "TERM", "HUP", "QUIT", "ABRT"] {
        let sandbox = Sandbox::new();
        let mut check = start_hanging(&sandbox, "--timeout 300");
        sandbox.signal(&check, signal);
        assert!(!check.wait().unwrap().success());
        assert_both_end(&sandbox);
    }
}

#[test]
#[cfg(unix)]
fn time_for_which_the_check_is_suspended_does_not_count() {
    use std::os::unix::process::CommandExt;

    let answer_when_told = stand_in(|_| {
        fs::write("new", std::process::id().to_string()).and(fs::rename("new", "pid")).unwrap();
        wait_until(|| fs::exists("go").unwrap());
        println!("1");
    });
    let suspend_by = |signal| {
        let sandbox = Sandbox::new();
        let is_stopped =
            |pid: &str| sandbox.run(&format!("ps -o stat= -p {pid}")).ok().contains('T');
        let command = format!("tiltmill check b --timeout 4 -- {answer_when_told}");
        // A job of its own, as a shell would make it.
        let check = sandbox.write("b", COINS).prepare(&command).process_group(0).spawn().unwrap();
        wait_until(|| sandbox.path("pid").exists());
        sandbox.signal(&check, signal);
        wait_until(|| is_stopped(&check.id().to_string()));
        sleep(std::time::Duration::from_millis(4100));
        // `SIGSTOP` cannot be caught, and so cannot be passed on.
        assert_eq!(is_stopped(&sandbox.read("pid")), signal == "TSTP");
        sandbox.signal(&check, "CONT");
        sleep(std::time::Duration::from_millis(100));
        sandbox.write("go", "");
        let output = check.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    std::thread::scope(|scope| {
        ["TSTP", "STOP"].map(|signal| _ = scope.spawn(move || suspend_by(signal)))
    });
}

#[test]
fn a_crash_is_told_by_its_cause() {
    let sandbox = Sandbox::new();
    let check =
        |program: String| sandbox.write("b", COINS).run(&format!("tiltmill check b -- {program}"));
    check(stand_in(|_| std::process::exit(3))).fails(1, "crashed with exit status 3");
    let cause =
        if cfg!(windows) { "crashed by exception 0xC0000409" } else { "crashed by signal 6" };
    check(stand_in(|_| std::process::abort())).fails(1, cause);
}
