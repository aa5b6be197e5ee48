//! A child process, and all that it starts.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, getrlimit, kill_process, kill_process_group, setrlimit,
    waitid,
};

use super::extras;
use crate::system::os::Exit;
use crate::system::os::cleanup::{self, CleanupGuard, Resource};

/// Dropped, it is killed with all that it started.
pub(crate) struct Process {
    pid: Pid,
    tree: CleanupGuard,
    _killed_with_us: Option<[File; 2]>,
    /// The highest that was seen while it ran.
    peak_memory: u64,
}

impl Process {
    /// In a process group of its own, which the terminal's Ctrl-C does not reach.
    pub fn spawn(mut command: Command) -> io::Result<Process> {
        let (pid, tree) = CleanupGuard::make(|| {
            let pid = Pid::from_child(&command.process_group(0).spawn()?);
            Ok((pid, Resource::Processes(ProcessTree(pid))))
        })?;
        Ok(Process { pid, tree, _killed_with_us: extras::kill_on_close(pid), peak_memory: 0 })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        self.peak_memory = self.peak_memory.max(extras::peak_memory_so_far(self.pid).unwrap_or(0));
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let news = waitid(WaitId::Pid(self.pid), options)?;
        // macOS also tells of a child that has only stopped.
        Ok(news.is_some_and(|status| status.exited() || status.killed() || status.dumped()))
    }

    /// Waits for at most this long, and less if there may be news of the process or its pipes.
    pub fn wait<'a>(
        &self,
        pipes: impl Iterator<Item = &'a File>,
        time: Duration,
    ) -> io::Result<()> {
        let mut polled: Vec<_> = pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        let time = Timespec::try_from(time).map_err(io::Error::other)?;
        Ok(retry_on_intr(|| poll(&mut polled, Some(&time))).map(drop)?)
    }

    /// Kills what is left of it.
    pub fn finish(self) -> io::Result<Exit> {
        // Before it is reaped, while its number cannot be another's.
        drop(self.tree);
        let (status, max_rss) = reap(self.pid)?;
        let crash = match status.code() {
            Some(0) => None,
            Some(code) => Some(format!("with exit status {code}")),
            None => Some(format!("by signal {}", status.signal().unwrap_or(0))),
        };
        let peak_memory = extras::own_peak_memory(max_rss).unwrap_or(self.peak_memory);
        Ok(Exit { crash, is_by_itself: status.code().is_some(), peak_memory })
    }
}

/// Lets the stacks of later children grow to this many bytes, or as far as the hard limit allows.
/// They inherit the limit from us. macOS takes the call only from the main thread.
pub(crate) fn raise_stack_limit(bytes: u64) {
    let stack = rustix::process::Resource::Stack;
    let mut limit = getrlimit(stack);
    // `None` is no limit.
    let allowed = limit.maximum.map_or(bytes, |maximum| maximum.min(bytes));
    limit.current = limit.current.map(|current| current.max(allowed));
    _ = setrlimit(stack, limit);
}

/// A child's status and `ru_maxrss`.
fn reap(child: Pid) -> io::Result<(ExitStatus, u64)> {
    let mut status = 0;
    // SAFETY: the record is made of integers.
    let mut usage = unsafe { std::mem::zeroed::<libc::rusage>() };
    // SAFETY: both pointers are to locals of the right types.
    while unsafe { libc::wait4(child.as_raw_pid(), &raw mut status, 0, &raw mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok((ExitStatus::from_raw(status), usage.ru_maxrss as u64))
}

/// A process's group, and those of its descendants that have left the group.
pub(crate) struct ProcessTree(Pid);

impl ProcessTree {
    pub(in crate::system::os) fn kill(&self) {
        self.send(Signal::KILL, &self.stop());
    }

    /// Stops each member before listing its children, so that it can start no more.
    fn stop(&self) -> Vec<Pid> {
        _ = kill_process_group(self.0, Signal::STOP);
        let mut members = vec![self.0];
        let mut at = 0;
        while let Some(&member) = members.get(at) {
            _ = kill_process(member, Signal::STOP);
            members.extend(extras::children(member));
            at += 1;
        }
        members
    }

    fn send(&self, signal: Signal, members: &[Pid]) {
        members.iter().rev().for_each(|&member| _ = kill_process(member, signal));
        _ = kill_process_group(self.0, signal);
    }
}

/// Keeps every child suspended during `work`.
pub(super) fn with_children_suspended(work: impl FnOnce()) {
    cleanup::with_programs(|trees| {
        let stopped: Vec<_> = trees.iter().map(|tree| (tree, tree.stop())).collect();
        work();
        stopped.iter().for_each(|(tree, members)| tree.send(Signal::CONT, members));
    });
}
