//! Windows.

#![allow(unsafe_code)]

mod file;
mod process;
mod signals;

use std::io;
use std::time::Duration;

pub(crate) use file::*;
pub(crate) use process::{Process, ProcessTree, suspensions};
pub(crate) use signals::{exit_at_once, wait_for_late_interrupt, watch_signals};
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Threading::{GetCurrentThread, GetThreadTimes};
use windows_sys::core::BOOL;

/// What ends typed input.
pub(crate) const END_OF_INPUT_KEY: &str = "Ctrl-Z and Enter";

/// The processor time that this thread has used. It moves in steps of about 16 ms.
pub(crate) fn thread_time() -> Duration {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the pointers are to locals of the right type.
    unsafe {
        GetThreadTimes(GetCurrentThread(), &mut created, &mut exited, &mut kernel, &mut user)
    };
    let ticks = |time: FILETIME| joined(time.dwHighDateTime, time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}

fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
