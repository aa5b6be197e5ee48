//! What the tests share: boards, a folder to run in, and stand-ins for other programs.

#[cfg_attr(unix, path = "support/bash.rs")]
#[cfg_attr(windows, path = "support/no_shell.rs")]
mod shell;
mod stand_in;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{env, fs};

pub use stand_in::stand_in;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tiltmill");
/// Won by `DR`.
pub const MARBLES: &str = "5 5\n#####\n#R.B#\n#.#.#\n#.O.#\n#####\n";
/// Won by `L`.
pub const COINS: &str = "1 3\no.o\n";
pub const HOPELESS: &str = "1 4\n#oo#\n";
pub const BAD: &str = "1 3\no?o\n";
/// Only a hang takes this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty folder to run in.
pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn fails(self, status: i32, message: &str) -> String {
        assert!(self.status == Some(status) && self.stderr.contains(message), "{self:?}");
        self.stdout
    }
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Sandbox {
        fs::write(self.path(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let names = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }

    /// Runs in this folder, with the binary under test on the path as `tiltmill`.
    fn command(&self, program: &str) -> Command {
        let path = env::var_os("PATH").unwrap();
        let ours = Path::new(BINARY).parent().unwrap().into();
        let path = env::join_paths([ours].into_iter().chain(env::split_paths(&path))).unwrap();
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("PATH", path);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs a script until a command fails. Windows has only the little of `no_shell.rs`, so a
    /// test that needs more is `#[cfg(unix)]`.
    pub fn pipe(&self, input: impl AsRef<[u8]>, script: &str) -> Ran {
        let output = shell::run(self, input.as_ref(), script);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into();
        Ran {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    pub fn run(&self, script: &str) -> Ran {
        self.pipe("", script)
    }

    /// One command that has not begun, with all three streams piped.
    pub fn prepare(&self, command: &str) -> Command {
        let mut command = shell::single(self, command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn spawn(&self, command: &str) -> Child {
        self.prepare(command).spawn().unwrap()
    }

    /// The exit status and standard error of a command whose standard output nobody reads.
    pub fn run_with_closed_output(&self, command: &str) -> (Option<i32>, String) {
        let (_, mut closed) = std::io::pipe().unwrap();
        // Its other end lives on for a moment in any child that another test is starting.
        wait_until(|| closed.write(b".").is_err());
        let output = self.prepare(command).stdin(Stdio::null()).stdout(closed).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    }

    #[cfg(unix)]
    pub fn signal(&self, child: &Child, signal: &str) {
        self.run(&format!("kill -{signal} {}", child.id())).ok();
    }
}

pub const FED_BOARDS: usize = 200_000;

/// Writes more than a pipe holds, so the command has begun to read. Its input stays open.
pub fn feed_until_read(child: &mut Child) -> ChildStdin {
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(COINS.repeat(FED_BOARDS).as_bytes()).unwrap();
    stdin
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < TIMEOUT, "it never came to pass");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// For a test in which something must happen before a timeout: tries ever longer ones, in seconds,
/// until `was_in_time`. An idle machine needs only the first, and a busy one does not fail.
#[track_caller]
pub fn with_long_enough_timeout(was_in_time: impl FnMut(f64) -> bool) {
    assert!([0.25, 1.0, 4.0, 16.0].into_iter().any(was_in_time), "no timeout was long enough");
}

pub fn lines_as_they_come(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = channel();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    lines
}
