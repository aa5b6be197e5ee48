//! A child process, and all that it starts.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

use super::checked;
use crate::system::os::Exit;
use crate::system::os::cleanup::{CleanupGuard, Resource};

// The standard library keeps the child's first thread to itself, so `ResumeThread` cannot serve.
#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// Dropped, it is killed with all that it started.
pub(crate) struct Process {
    child: Child,
    job: ProcessTree,
    guard: CleanupGuard,
    /// The highest that was seen while it ran.
    peak_memory: usize,
}

impl Process {
    /// In a process group of its own, which ignores the console's Ctrl-C.
    pub fn spawn(mut command: Command) -> io::Result<Process> {
        let job = ProcessTree::new()?;
        let (child, guard) = CleanupGuard::make(|| {
            // Suspended, so that it starts nothing before it is in the job.
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
            let mut child = command.spawn()?;
            job.adopt_and_resume(&child).inspect_err(|_| _ = child.kill())?;
            Ok((child, Resource::Processes(job.clone())))
        })?;
        Ok(Process { child, job, guard, peak_memory: 0 })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        let ended = self.child.try_wait()?.is_some();
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the pointer is to a local of that size.
        unsafe { K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut counters, size) };
        self.peak_memory = self.peak_memory.max(counters.PeakWorkingSetSize);
        Ok(ended)
    }

    /// Waits for at most this long, and less if the process ends. Pipes cannot be waited for.
    pub fn wait<'a>(&self, _: impl Iterator<Item = &'a File>, time: Duration) -> io::Result<()> {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.child.as_raw_handle(), time.as_millis().max(1) as u32) };
        Ok(())
    }

    /// Kills what is left of it.
    pub fn finish(mut self) -> io::Result<Exit> {
        drop(self.guard);
        let code = self.child.wait()?.code().unwrap_or(0);
        let is_exception = (0xC000_0000..=0xC0FF_FFFF).contains(&(code as u32));
        let crash = match code {
            0 => None,
            _ if is_exception => Some(format!("by exception {code:#X}")),
            _ => Some(format!("with exit status {code}")),
        };
        let peak_memory = self.peak_memory.max(self.job.peak_behind_launcher()) as u64;
        Ok(Exit { crash, is_by_itself: !is_exception, peak_memory })
    }
}

/// A job object. The system ends its processes when we end, however that comes.
#[derive(Clone)]
pub(crate) struct ProcessTree(Arc<OwnedHandle>);

impl ProcessTree {
    fn new() -> io::Result<ProcessTree> {
        // SAFETY: both arguments may be null, and the new handle is ours alone.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second keeps a crash from waiting in a dialog box.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the handle is open, and the pointer is to a local of that class and size.
        checked(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(ProcessTree(Arc::new(job)))
    }

    fn adopt_and_resume(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle())
        })?;
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("it cannot be resumed ({status:#X})"))),
        }
    }

    pub(in crate::system::os) fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// Of a program that a launcher such as `py` started, only the committed memory is known.
    fn peak_behind_launcher(&self) -> usize {
        let counts: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(JobObjectBasicAccountingInformation);
        let limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            self.query(JobObjectExtendedLimitInformation);
        if counts.TotalProcesses > 1 { limits.PeakProcessMemoryUsed } else { 0 }
    }

    /// `T` is the class's record of integers, which stays zero on a failure.
    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut record = T::default();
        let job = self.0.as_raw_handle();
        let size = size_of::<T>() as u32;
        // SAFETY: the handle is open, and the pointer is to a local of that size.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut record).cast(), size, null_mut())
        };
        record
    }
}

/// A program's stack has the size that it was linked with.
pub(crate) fn raise_stack_limit(_bytes: u64) {}
