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
    // More than a pipe holds, so the check has got past starting us, and is reading.
    eprint!("{}", " ".repeat(2 << 20));
    fs::write(format!("{name}.began"), "").unwrap();
    let words: Vec<_> = std::env::args().collect();
    let child = arguments
        .is_empty()
        .then(|| Command::new(&words[0]).args(&words[1..]).arg("child").spawn());
    sleep(5 * TIMEOUT);
    drop(child);
}

fn check_a_hang(seconds: f64) -> String {
    format!("tiltmill check b --timeout {seconds} -- {}", stand_in(hang_with_a_child))
}

/// Returns once the program and its child run.
fn start_hanging(sandbox: &Sandbox) -> Child {
    let check = sandbox.write("b", COINS).spawn(&check_a_hang(300.0));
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
    with_long_enough_timeout(|seconds| {
        let sandbox = Sandbox::new();
        sandbox.write("b", COINS).run(&check_a_hang(seconds)).fails(1, "timed out after");
        let both_began = sandbox.path("child.began").exists();
        if both_began {
            assert_both_end(&sandbox);
        }
        both_began
    });
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn a_check_that_is_killed_takes_the_program_with_it() {
    let sandbox = Sandbox::new();
    let mut check = start_hanging(&sandbox);
    check.kill().and(check.wait()).unwrap();
    assert_both_end(&sandbox);
}

#[test]
#[cfg(unix)]
fn a_signal_ends_the_program_and_its_child() {
    for signal in ["INT", "TERM", "HUP", "QUIT"] {
        let sandbox = Sandbox::new();
        let mut check = start_hanging(&sandbox);
        sandbox.signal(&check, signal);
        assert!(!check.wait().unwrap().success());
        assert_both_end(&sandbox);
    }
}

#[test]
#[cfg(unix)]
fn time_for_which_the_check_is_suspended_does_not_count() {
    use std::os::unix::process::CommandExt;
    use std::time::Duration;

    let answer_when_told = stand_in(|_| {
        fs::write("new", std::process::id().to_string()).and(fs::rename("new", "pid")).unwrap();
        wait_until(|| fs::exists("go").unwrap());
        println!("1");
    });
    let passes_though_suspended = |signal: &str, seconds: f64| {
        let sandbox = Sandbox::new();
        let state = |pid: &str| sandbox.run(&format!("ps -o stat= -p {pid}")).stdout;
        let command = format!("tiltmill check b --timeout {seconds} -- {answer_when_told}");
        // A job of its own, as a shell would make it.
        let check = sandbox.write("b", COINS).prepare(&command).process_group(0).spawn().unwrap();
        let is_halted = || state(&check.id().to_string()).contains(['T', 'Z']);
        wait_until(|| sandbox.path("pid").exists() || is_halted());
        sandbox.signal(&check, signal);
        wait_until(is_halted);
        sleep(Duration::from_secs_f64(seconds + 0.1));
        let program_state = state(&fs::read_to_string(sandbox.path("pid")).unwrap_or_default());
        sandbox.signal(&check, "CONT");
        // Time for the check to look at its clock before the program answers.
        sleep(Duration::from_millis(50));
        sandbox.write("go", "");
        // `SIGSTOP` cannot be caught, and so cannot be passed on.
        check.wait_with_output().unwrap().status.success()
            && program_state.contains('T') == (signal == "TSTP")
    };
    for signal in ["TSTP", "STOP"] {
        with_long_enough_timeout(|seconds| passes_though_suspended(signal, seconds));
    }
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
