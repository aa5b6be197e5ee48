//! Catches Ctrl-C, Ctrl-Break, the closing of the console, and a mapped page that is lost.

use std::io;
use std::sync::OnceLock;
use std::time::Duration;

use windows_sys::Win32::Foundation::{EXCEPTION_IN_PAGE_ERROR, STATUS_CONTROL_C_EXIT};
use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, EXCEPTION_CONTINUE_SEARCH, EXCEPTION_POINTERS,
};
use windows_sys::Win32::System::Threading::ExitProcess;
use windows_sys::core::BOOL;

use super::{checked, standard_input};
use crate::system::os::RegularFile;

static HANDLERS: OnceLock<[fn(Signal); 2]> = OnceLock::new();

pub(crate) type Signal = i32;
/// Ctrl-C was pressed.
pub(crate) const INTERRUPT: Signal = CTRL_C_EVENT as i32;
/// A page of a mapped file cannot be read.
pub(crate) const LOST_PAGE: Signal = EXCEPTION_IN_PAGE_ERROR;

/// Ends the process as if the signal had not been caught, so that a shell can tell.
pub(crate) fn exit_by_signal(_: Signal) -> ! {
    exit_at_once(STATUS_CONTROL_C_EXIT)
}

pub(crate) fn exit_at_once(status: i32) -> ! {
    // SAFETY: it may be called at any time, from any thread.
    unsafe { ExitProcess(status as u32) }
}

/// Calls `notice` and then `respond`, on the thread that the system starts for each event.
pub(crate) fn watch_signals(notice: fn(Signal), respond: fn(Signal)) -> io::Result<()> {
    _ = HANDLERS.set([notice, respond]);
    // SAFETY: both handlers have the right type, and last as long as the process.
    unsafe {
        AddVectoredExceptionHandler(0, Some(on_exception));
        checked(SetConsoleCtrlHandler(Some(on_console_event), 1))
    }
}

fn handle(signal: Signal) {
    HANDLERS.get().into_iter().flatten().for_each(|handler| handler(signal));
}

extern "system" fn on_console_event(event: u32) -> BOOL {
    handle(event as i32);
    1
}

unsafe extern "system" fn on_exception(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system passes a valid record.
    if unsafe { (*(*exception).ExceptionRecord).ExceptionCode } == LOST_PAGE {
        handle(LOST_PAGE);
    }
    EXCEPTION_CONTINUE_SEARCH
}

/// Gives a Ctrl-C that has ended our input the time to reach us.
///
/// Each process hears of it on a new thread, so the producer may be gone before ours has begun.
pub(crate) fn wait_for_late_interrupt() {
    let is_piped = |input| RegularFile::of(&input).is_none();
    if HANDLERS.get().is_some() && standard_input().is_ok_and(is_piped) {
        std::thread::sleep(Duration::from_millis(50));
    }
}
