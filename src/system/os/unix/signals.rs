//! Catches the signals that would end or suspend the process.

#![allow(unsafe_code)]

use std::{io, mem, ptr, thread};

use libc::{
    SIG_DFL, SIG_IGN, SIGALRM, SIGBUS, SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1,
    SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ,
};
use signal_hook::iterator::Signals;
pub(crate) use signal_hook::low_level::exit as exit_at_once;
use signal_hook::low_level::{emulate_default_handler, raise, register};

use super::process::with_children_suspended;

const FATAL: [i32; 10] =
    [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGBUS, SIGXCPU, SIGALRM, SIGVTALRM, SIGUSR1, SIGUSR2];

pub(crate) type Signal = i32;
/// Ctrl-C was pressed.
pub(crate) const INTERRUPT: Signal = SIGINT;
/// A page of a mapped file cannot be read.
pub(crate) const LOST_PAGE: Signal = SIGBUS;

/// Ends the process as if the signal had not been caught, so that a shell can tell.
pub(crate) fn exit_by_signal(signal: Signal) -> ! {
    _ = emulate_default_handler(signal);
    exit_at_once(128 + signal)
}

/// Calls `notice` in the signal's handler, where it may only touch atomics, and then `respond`
/// on a thread of its own. A signal that the parent has us ignore, as `nohup` does, stays ignored.
pub(crate) fn watch_signals(notice: fn(Signal), respond: fn(Signal)) -> io::Result<()> {
    // The runtime's own handler would be called first, and would undo ours.
    set_action(SIGBUS, Some(&default_action()));
    // If this one were ignored, children would be reaped before we could ask how they ended.
    set_action(SIGCHLD, Some(&default_action()));
    let is_wanted = |&number: &i32| set_action(number, None).sa_sigaction != SIG_IGN;
    let fatal: Vec<_> = FATAL.into_iter().filter(is_wanted).collect();
    // `SIGXFSZ` is caught only so that the write fails, and is reported like a full disk.
    let others = [SIGTSTP, SIGXFSZ].into_iter().filter(is_wanted);

    // A signal that came before the thread could respond to it would hang the run, so they are
    // blocked until then. The thread inherits the block, and so never has to run a handler.
    with_blocked(&fatal, || {
        for &number in &fatal {
            // SAFETY: `notice` only touches atomics.
            unsafe { register(number, move || notice(number)) }?;
        }
        let mut signals = Signals::new(fatal.iter().copied().chain(others))?;
        let watch = move || {
            for number in signals.forever() {
                match number {
                    SIGXFSZ => {}
                    SIGTSTP => with_children_suspended(suspend),
                    _ => respond(number),
                }
            }
        };
        thread::Builder::new().spawn(watch).map(drop)
    })
}

/// Suspends this process. It returns once that is resumed, or at once if no shell could resume it.
fn suspend() {
    let ours = set_action(SIGTSTP, Some(&default_action()));
    _ = raise(SIGTSTP);
    set_action(SIGTSTP, Some(&ours));
}

fn default_action() -> libc::sigaction {
    // SAFETY: all zeros is an action with no flags and an empty mask.
    libc::sigaction { sa_sigaction: SIG_DFL, ..unsafe { mem::zeroed() } }
}

/// Sets a signal's action if one is given, and returns the action that was set before.
fn set_action(number: i32, new: Option<&libc::sigaction>) -> libc::sigaction {
    let mut old = default_action();
    // SAFETY: the pointers are valid, and an action is either the default or one that was in use.
    unsafe { libc::sigaction(number, new.map_or(ptr::null(), ptr::from_ref), &raw mut old) };
    old
}

/// Keeps these signals from the calling thread during `work`.
fn with_blocked<T>(numbers: &[i32], work: impl FnOnce() -> T) -> T {
    let [mut set, mut old] = [default_action().sa_mask; 2];
    // SAFETY: both sets are valid locals.
    unsafe {
        numbers.iter().for_each(|&number| _ = libc::sigaddset(&raw mut set, number));
        libc::pthread_sigmask(libc::SIG_BLOCK, &raw const set, &raw mut old);
    }
    let result = work();
    // SAFETY: as above.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &raw const old, ptr::null_mut()) };
    result
}
