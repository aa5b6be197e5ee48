//! Ends the process tidily on a signal, and lets a command choose what Ctrl-C means.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use super::console::{MONITOR, print};
use crate::system::os::{self, Signal, cleanup};
use crate::system::{Error, Result};

/// The status that shells report for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

static FINISH_ON_INTERRUPT: AtomicBool = AtomicBool::new(false);
static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static INTERRUPT_MESSAGE: OnceLock<fn() -> String> = OnceLock::new();

/// From now on Ctrl-C prints the message, leaves nothing behind, and exits with [`INTERRUPTED`].
pub(super) fn exit_on_interrupt(message: fn() -> String) {
    _ = INTERRUPT_MESSAGE.set(message);
}

/// From now on the first Ctrl-C only stops the job, and makes [`is_interrupted`] true.
/// A second ends the process.
pub(super) fn finish_on_interrupt() {
    if !is_interrupted() {
        FINISH_ON_INTERRUPT.store(true, SeqCst);
    }
}

pub(super) fn is_interrupted() -> bool {
    WAS_INTERRUPTED.load(SeqCst)
}

pub(super) fn watch() -> Result<()> {
    os::watch_signals(notice, respond).map_err(|cause| Error::io("watch for", "signals", cause))
}

/// Runs in the signal's handler, and so before the command can see what else the signal did:
/// the Ctrl-C that kills the producer of our input makes that input look complete.
fn notice(signal: Signal) {
    if signal == os::INTERRUPT && FINISH_ON_INTERRUPT.load(SeqCst) {
        WAS_INTERRUPTED.store(true, SeqCst);
        MONITOR.stop();
    } else {
        cleanup::ENDING.store(true, SeqCst);
    }
}

fn respond(signal: Signal) {
    if !cleanup::ENDING.load(SeqCst) {
        // Wrappers such as `timeout` send one Ctrl-C twice.
        std::thread::sleep(Duration::from_millis(100));
        return FINISH_ON_INTERRUPT.store(false, SeqCst);
    }
    cleanup::clean_up_for_exit();
    match (signal, INTERRUPT_MESSAGE.get()) {
        (os::INTERRUPT, Some(message)) if !is_interrupted() => {
            print(message());
            os::exit_at_once(INTERRUPTED);
        }
        // The thread that touched the lost page faults over and over until the process ends.
        (os::LOST_PAGE, _) => {
            print("tiltmill: an input file shrank while it was being read, or its disk failed");
            os::exit_at_once(1);
        }
        _ => os::exit_by_signal(signal),
    }
}
