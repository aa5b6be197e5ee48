//! Runs a child process in a process group, and can stop or kill all that the child starts.

#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};

use rustix::process::{self as sys, Pid, Signal, WaitId, WaitIdOptions};

use crate::system::os::cleanup::{self, CleanupGuard, Resource};
use crate::system::os::{Exit, extras};

/// A running program. Dropping this kills it, with all that it started.
pub(crate) struct Process {
    pid: Pid,
    guard: CleanupGuard,
    _killed_with_us: Option<[File; 2]>,
    /// The most resident bytes that were seen while it ran.
    peak_memory: u64,
}

impl Process {
    /// Starts a program in a process group of its own, which the terminal's Ctrl-C does not reach.
    pub fn spawn(mut command: Command) -> io::Result<Process> {
        let (pid, guard) = CleanupGuard::make(|| {
            let pid = Pid::from_child(&command.process_group(0).spawn()?);
            Ok((pid, Resource::Processes(ProcessTree(pid))))
        })?;
        let _killed_with_us = extras::kill_on_close(pid.as_raw_pid());
        Ok(Process { pid, guard, _killed_with_us, peak_memory: 0 })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        self.peak_memory = self.peak_memory.max(peak_memory_so_far(self.pid).unwrap_or(0));
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let news = sys::waitid(WaitId::Pid(self.pid), options)?;
        // macOS also tells of a child that has only stopped.
        Ok(news.is_some_and(|status| status.exited() || status.killed() || status.dumped()))
    }

    /// Kills what is left of the program, and says how it ended.
    pub fn finish(self) -> io::Result<Exit> {
        // The kill comes before the reaping, while no other process can have the same number.
        drop(self.guard);
        let (status, max_rss) = reap(self.pid)?;
        let crash = match status.code() {
            Some(0) => None,
            Some(code) => Some(format!("with exit status {code}")),
            None => Some(format!("by signal {}", status.signal().unwrap_or(0))),
        };
        let peak_memory = own_peak_memory(max_rss).unwrap_or(self.peak_memory);
        Ok(Exit { crash, is_by_itself: status.code().is_some(), peak_memory })
    }
}

/// Lets the stacks of later children grow to this many bytes, or as far as the hard limit allows.
/// They inherit the limit from us. macOS takes the call only from the main thread.
pub(crate) fn raise_stack_limit(bytes: u64) {
    let mut limit = sys::getrlimit(sys::Resource::Stack);
    // `None` is no limit.
    let allowed = limit.maximum.map_or(bytes, |maximum| maximum.min(bytes));
    limit.current = limit.current.map(|current| current.max(allowed));
    _ = sys::setrlimit(sys::Resource::Stack, limit);
}

/// Waits for a child, and returns its status and its `ru_maxrss`.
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
#[derive(Clone, Copy)]
pub(crate) struct ProcessTree(Pid);

impl ProcessTree {
    pub fn kill(&self) {
        self.send(Signal::KILL, &self.stop());
    }

    /// Stops each member before listing its children, so that it can start no more.
    fn stop(&self) -> Vec<Pid> {
        _ = sys::kill_process_group(self.0, Signal::STOP);
        let mut members = vec![self.0];
        let mut at = 0;
        while let Some(&member) = members.get(at) {
            _ = sys::kill_process(member, Signal::STOP);
            members.extend(children(member));
            at += 1;
        }
        members
    }

    fn send(&self, signal: Signal, members: &[Pid]) {
        members.iter().rev().for_each(|&member| _ = sys::kill_process(member, signal));
        _ = sys::kill_process_group(self.0, signal);
    }
}

/// Lists the children of a process. It finds none on systems without Linux's `/proc`.
fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let list = |thread: fs::DirEntry| fs::read_to_string(thread.path().join("children")).ok();
    let lists: String = threads.filter_map(list).collect();
    lists.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// Returns the most bytes that a running process has had resident, if Linux's `/proc` tells.
fn peak_memory_so_far(process: Pid) -> Option<u64> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let figure = status.split_once("\nVmHWM:")?.1.split_whitespace().next()?;
    Some(figure.parse::<u64>().ok()? << 10)
}

/// Turns a child's `ru_maxrss` into bytes. Linux starts that count from the parent's peak, so a
/// figure that is no higher than ours says nothing about the child.
fn own_peak_memory(max_rss: u64) -> Option<u64> {
    let bytes = if cfg!(target_vendor = "apple") { max_rss } else { max_rss << 10 };
    // The kernel's counts are loose by some pages for each processor.
    peak_memory_so_far(sys::getpid()).is_none_or(|ours| bytes > ours + (1 << 20)).then_some(bytes)
}

/// Keeps every child suspended during `work`.
pub(super) fn with_children_suspended(work: impl FnOnce()) {
    cleanup::with_resources(|resources| {
        let stop = |resource: &Resource| match resource {
            Resource::Processes(tree) => Some((*tree, tree.stop())),
            Resource::Path(_) => None,
        };
        let stopped: Vec<_> = resources.values().filter_map(stop).collect();
        work();
        stopped.iter().for_each(|(tree, members)| tree.send(Signal::CONT, members));
    });
}
