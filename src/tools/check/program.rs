//! Runs a program on one board, within a time and a cap on its output.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crate::board::Judge;
use crate::system::os::{self, Process, cleanup};
use crate::system::{Error, Result, shown};

pub(crate) struct Program {
    /// The program, then its arguments. No shell sees them.
    command: Vec<OsString>,
    pub(super) timeout: Duration,
}

/// What happened in one run of a program.
#[derive(Default)]
pub(super) struct Execution {
    pub output: Vec<u8>,
    /// The last bytes that the program wrote to standard error.
    pub stderr: Vec<u8>,
    /// Says why the output does not count, as after a crash or a timeout.
    pub failure: Option<String>,
    pub timed_out: bool,
    /// The time on the clock, less any for which the check was suspended.
    pub elapsed: Duration,
    /// The most bytes that the program had resident.
    pub peak_memory: u64,
    /// The program ended by itself without reading any of its standard input. One that was killed
    /// may just not have come that far.
    pub ignored_input: bool,
}

const MAX_OUTPUT: usize = 64 << 10;
const MAX_STDERR: usize = 2 << 10;
/// These bound the wait between two looks at the program.
const SHORTEST_WAIT: Duration = Duration::from_micros(100);
const LONGEST_WAIT: Duration = Duration::from_millis(2);

impl Program {
    /// Gives the program the stack that the judge would. Java and Node ignore the system's limit,
    /// so they get the judge's flag. It goes first, where a flag of the user's overrides it.
    pub fn new(mut command: Vec<OsString>, timeout: Duration) -> Program {
        os::raise_stack_limit(Judge::MEMORY_LIMIT);
        match command.first().and_then(|program| Path::new(program).file_stem()?.to_str()) {
            Some("java") => command.insert(1, "-Xss512m".into()),
            Some("node" | "nodejs") => command.insert(1, "--stack-size=65536".into()),
            _ => {}
        }
        Program { command, timeout }
    }

    /// Runs the program. It is killed as soon as `should_stop` says so, which counts as a failure.
    pub(super) fn run(&self, board: &[u8], should_stop: &dyn Fn() -> bool) -> Result<Execution> {
        let execution = self.try_run(board, should_stop);
        // A signal to us kills the program, through no fault of its own.
        cleanup::wait_if_ending();
        execution
            .map_err(|cause| Error::io("run", &shown(self.command[0].as_encoded_bytes()), cause))
    }

    fn try_run(&self, board: &[u8], should_stop: &dyn Fn() -> bool) -> io::Result<Execution> {
        // We keep a reading end too, to see afterwards what the program left in the pipe.
        let (mut input, mut feed) = os::pipe()?;
        feed.write_all(board)?;
        drop(feed);
        let (output, stdout) = os::pipe()?;
        let (errors, stderr) = os::pipe()?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(input.try_clone()?).stdout(stdout).stderr(stderr);

        let mut process = Process::spawn(command)?;
        let execution = self.watch(&mut process, [&output, &errors], should_stop);
        let exit = process.finish()?;
        let execution = execution?;
        let ended_by_itself = exit.is_by_itself && execution.failure.is_none();
        Ok(Execution {
            failure: execution.failure.or(exit.crash.map(|how| format!("crashed {how}"))),
            peak_memory: exit.peak_memory,
            ignored_input: ended_by_itself && input.read_to_end(&mut Vec::new())? == board.len(),
            ..execution
        })
    }

    /// Reads the two pipes until the program has ended or must be stopped.
    fn watch(
        &self,
        process: &mut Process,
        [output, errors]: [&File; 2],
        should_stop: &dyn Fn() -> bool,
    ) -> io::Result<Execution> {
        let mut run = Execution::default();
        let mut last_look = Instant::now();
        while run.failure.is_none() {
            run.elapsed += time_awake(&mut last_look);
            // This comes before the reads, so that they get all that an ended program wrote.
            let ended = process.has_ended()?;
            let read =
                read_waiting(output, &mut run.output)? + read_waiting(errors, &mut run.stderr)?;
            run.stderr.drain(..run.stderr.len().saturating_sub(MAX_STDERR));
            if run.output.len() > MAX_OUTPUT {
                run.failure = Some(format!("more than {} KiB of output", MAX_OUTPUT >> 10));
            } else if ended {
                break;
            } else if run.elapsed > self.timeout {
                run.timed_out = true;
                run.failure = Some(format!("timed out after {} s", self.timeout.as_secs_f64()));
            } else if should_stop() {
                run.failure = Some("was stopped".into());
            } else if read == 0 {
                // The waits grow with the run, so each adds little to the time that is measured.
                thread::sleep((run.elapsed / 32).clamp(SHORTEST_WAIT, LONGEST_WAIT));
            }
        }
        Ok(run)
    }
}

/// Reads all that is in a pipe now. That never waits, even if a stray process keeps the pipe open.
fn read_waiting(pipe: &File, text: &mut Vec<u8>) -> io::Result<usize> {
    // Windows may report a closed pipe as an error. Such a pipe can be read to its end.
    pipe.take(os::bytes_waiting(pipe).unwrap_or(u64::MAX)).read_to_end(text)
}

/// Returns the time since `last_look`, and resets it. A gap far longer than any wait is a pause
/// by Ctrl-Z, `SIGSTOP` or a closed laptop, which the program is not charged for.
fn time_awake(last_look: &mut Instant) -> Duration {
    let now = Instant::now();
    let gap = now - std::mem::replace(last_look, now);
    if gap > Duration::from_millis(200) { LONGEST_WAIT } else { gap }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn run(script: &str) -> Execution {
        let command = ["sh", "-c", script].map(OsString::from).into();
        Program { command, timeout: Duration::from_secs(60) }.run(b"1 2\noo\n", &|| false).unwrap()
    }

    #[test]
    fn only_a_program_that_ends_by_itself_unread_has_ignored_its_input() {
        for script in ["true", "exit 3"] {
            assert!(run(script).ignored_input, "{script}");
        }
        for script in ["read size", "cat", "cat /dev/stdin", "kill -KILL $$", "yes"] {
            assert!(!run(script).ignored_input, "{script}");
        }
    }

    #[test]
    fn all_output_is_read_however_it_comes() {
        let execution =
            run("echo 1; head -c 1000000 /dev/zero >&2; echo end >&2; sleep 300 & echo 2");
        assert_eq!((&execution.output[..], execution.failure), (&b"1\n2\n"[..], None));
        assert!(execution.stderr.ends_with(b"\0end\n") && execution.stderr.len() == MAX_STDERR);
    }

    #[test]
    fn the_time_of_a_pause_is_left_out() {
        let since = |gap| time_awake(&mut (Instant::now() - gap));
        assert!(since(LONGEST_WAIT) >= LONGEST_WAIT);
        assert_eq!(since(Duration::from_secs(5)), LONGEST_WAIT);
    }
}
