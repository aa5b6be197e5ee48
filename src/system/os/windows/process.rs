//! Runs a child process in a job object, which holds all that the child starts.

use std::any::Any;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::process::Command;
use std::ptr::null_mut;

use process_wrap::std::{self as wrap, ChildWrapper, CommandWrap, JobObjectChild, JobObjectHandle};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use crate::system::os::Exit;
use crate::system::os::cleanup::{CleanupGuard, Resource};

/// A running program. Dropping this kills it, with all that it started.
pub(crate) struct Process {
    guard: CleanupGuard,
    child: Box<dyn ChildWrapper>,
    /// The most resident bytes that were seen while it ran.
    peak_memory: usize,
}

impl Process {
    /// Starts a program in a process group of its own, which ignores the console's Ctrl-C.
    pub fn spawn(command: Command) -> io::Result<Process> {
        // SAFETY: the call takes only flags. Children inherit them, so no crash waits in a dialog.
        unsafe { SetErrorMode(SEM_NOGPFAULTERRORBOX) };
        let mut command = CommandWrap::from(command);
        command.wrap(wrap::CreationFlags(CREATE_NEW_PROCESS_GROUP));
        // With `KillOnDrop`, the system ends the job when we end, however that happens.
        command.wrap(wrap::KillOnDrop).wrap(wrap::JobObject);
        let (child, guard) = CleanupGuard::make(|| {
            let child = command.spawn()?;
            let tree = ProcessTree(job_of(&*child).clone());
            Ok((child, Resource::Processes(tree)))
        })?;
        Ok(Process { guard, child, peak_memory: 0 })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        // The outer wrapper would wait for the whole job, and not just for the program.
        let ended = self.child.inner_mut().try_wait()?.is_some();
        let process = self.child.process_handle().expect("a child has a handle");
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the pointer is to a local of that size.
        unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
        self.peak_memory = self.peak_memory.max(counters.PeakWorkingSetSize);
        Ok(ended)
    }

    /// Kills what is left of the program, and says how it ended.
    pub fn finish(mut self) -> io::Result<Exit> {
        drop(self.guard);
        let code = self.child.inner_mut().wait()?.code().unwrap_or(0);
        let is_exception = (0xC000_0000..=0xC0FF_FFFF).contains(&(code as u32));
        let crash = match code {
            0 => None,
            _ if is_exception => Some(format!("by exception {code:#X}")),
            _ => Some(format!("with exit status {code}")),
        };
        let peak_memory = self.peak_memory.max(peak_behind_launcher(job_of(&*self.child))) as u64;
        Ok(Exit { crash, is_by_itself: !is_exception, peak_memory })
    }
}

fn job_of(child: &dyn ChildWrapper) -> &JobObjectHandle {
    (child as &dyn Any).downcast_ref().map(JobObjectChild::job_handle).expect("the job wraps last")
}

pub(crate) struct ProcessTree(JobObjectHandle);

impl ProcessTree {
    pub fn kill(&self) {
        _ = self.0.terminate(1);
    }
}

/// Returns the peak memory of a program that a launcher such as `py` started, or 0 if there was no
/// launcher. The system knows only its committed memory, and not how much was resident.
fn peak_behind_launcher(job: &JobObjectHandle) -> usize {
    let counts: jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
        query(job, jobs::JobObjectBasicAccountingInformation);
    let limits: jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
        query(job, jobs::JobObjectExtendedLimitInformation);
    if counts.TotalProcesses > 1 { limits.PeakProcessMemoryUsed } else { 0 }
}

/// Reads a job's record of this class. `T` is its struct of integers, which stays zero on failure.
fn query<T: Default>(job: &JobObjectHandle, class: jobs::JOBOBJECTINFOCLASS) -> T {
    let mut record = T::default();
    let (job, size) = (job.as_handle().as_raw_handle(), size_of::<T>() as u32);
    // SAFETY: the handle is open, and the pointer is to a local of that size.
    unsafe {
        jobs::QueryInformationJobObject(job, class, (&raw mut record).cast(), size, null_mut())
    };
    record
}

/// Does nothing, since a program's stack has the size that it was linked with.
pub(crate) fn raise_stack_limit(_bytes: u64) {}
