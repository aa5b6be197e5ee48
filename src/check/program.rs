//! Runs a program on one board, within a time and a cap on its output.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use crate::error::{Error, Result};
use crate::os::cleanup::CleanupGuard;
use crate::text::shown;

pub(crate) struct Program {
    /// The program, then its arguments. No shell sees them.
    pub command: Vec<OsString>,
    pub timeout: Duration,
}

pub(super) struct Execution {
    pub output: Vec<u8>,
    /// The end of what it wrote to standard error.
    pub stderr: Vec<u8>,
    /// Why the output does not count.
    pub failure: Option<String>,
}

const MAX_OUTPUT: usize = 64 << 10;
const MAX_STDERR: usize = 2 << 10;

impl Program {
    pub(super) fn run(&self, board: &[u8], is_interrupted: fn() -> bool) -> Result<Execution> {
        self.try_run(board, is_interrupted)
            .map_err(|cause| Error::io("run", &shown(self.command[0].as_encoded_bytes()), cause))
    }

    fn try_run(&self, board: &[u8], is_interrupted: fn() -> bool) -> io::Result<Execution> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, family) = CleanupGuard::make(|| {
            let child = command.spawn()?;
            let pid = Pid::from_child(&child);
            Ok((child, move || kill_family(pid)))
        })?;
        // A board fits a pipe's buffer. A program need not read it.
        _ = child.stdin.take().map(|mut stdin| stdin.write_all(board));

        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        let run = self.watch(
            Pid::from_child(&child),
            pipes.map(|pipe| pipe.map(File::from)),
            is_interrupted,
        );
        // Before the child is reaped, while its number cannot be another's.
        drop(family);
        let (status, mut run) = (child.wait()?, run?);
        run.failure = run.failure.or(match (status.code(), status.signal()) {
            (Some(0), _) => None,
            (Some(code), _) => Some(format!("crashed with exit status {code}")),
            (None, signal) => Some(format!("crashed by signal {}", signal.unwrap_or(0))),
        });
        Ok(run)
    }

    /// Reads until the program has ended and its pipes are dry, or until it must be stopped.
    fn watch(
        &self,
        pid: Pid,
        mut pipes: [Option<File>; 2],
        is_interrupted: fn() -> bool,
    ) -> io::Result<Execution> {
        let (started, mut nap) = (Instant::now(), Duration::from_micros(50));
        let mut texts = [Vec::new(), Vec::new()];
        let failure = loop {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let ended = waitid(WaitId::Pid(pid), options)?.is_some();
            let heard =
                read_some(&mut pipes, &mut texts, if ended { Duration::ZERO } else { nap })?;
            texts[1].drain(..texts[1].len().saturating_sub(MAX_STDERR));
            if texts[0].len() > MAX_OUTPUT {
                break Some(format!("more than {} KiB of output", MAX_OUTPUT >> 10));
            } else if ended && !heard[0] && !heard[1] {
                break None;
            } else if started.elapsed() > self.timeout || is_interrupted() {
                break (!ended)
                    .then(|| format!("timed out after {} s", self.timeout.as_secs_f64()));
            }
            // No pipe tells of the program's end, so it is looked for: soon after any stir.
            nap = if heard.contains(&true) {
                Duration::from_micros(50)
            } else {
                (2 * nap).min(Duration::from_millis(20))
            };
        };
        let [output, stderr] = texts;
        Ok(Execution { output, stderr, failure })
    }
}

/// Waits for either pipe, takes what each has, and says which stirred. A closed one is dropped.
fn read_some(
    pipes: &mut [Option<File>; 2],
    texts: &mut [Vec<u8>; 2],
    wait: Duration,
) -> io::Result<[bool; 2]> {
    let mut polled: Vec<_> =
        pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
    let wait = Timespec::try_from(wait).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| poll(&mut polled, Some(&wait)))?;
    let mut events = polled.iter().map(|pipe| !pipe.revents().is_empty());
    let stirred = [0, 1].map(|pipe| pipes[pipe].is_some() && events.next() == Some(true));
    for ((slot, text), _) in
        pipes.iter_mut().zip(texts).zip(stirred).filter(|(_, stirred)| *stirred)
    {
        let mut buffer = [0; 16 << 10];
        match slot.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut buffer))? {
            0 => *slot = None,
            len => text.extend_from_slice(&buffer[..len]),
        }
    }
    Ok(stirred)
}

/// Ends the program's process group, and those of its descendants that have left it.
fn kill_family(leader: Pid) {
    _ = kill_process_group(leader, Signal::STOP);
    let (mut family, mut at) = (vec![leader], 0);
    while let Some(&member) = family.get(at) {
        _ = kill_process(member, Signal::STOP);
        family.extend(children(member));
        at += 1;
    }
    _ = kill_process_group(leader, Signal::KILL);
    family.into_iter().for_each(|member| _ = kill_process(member, Signal::KILL));
}

/// As Linux lists them. Elsewhere there are none, and the group has to do.
fn children(parent: Pid) -> Vec<Pid> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()))
        .into_iter()
        .flatten()
        .flatten();
    let lists: String = threads
        .filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}
