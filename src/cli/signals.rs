//! Ends the process tidily on a signal. A thread does the work, so no handler has to.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use signal_hook::consts::{SIGBUS, SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, exit};

use super::console::print_error;
use crate::error::{Error, Result};
use crate::os::cleanup::clean_up_for_exit;

static GRACEFUL: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C only makes [`is_interrupted`] true.
pub(super) fn finish_on_interrupt() {
    GRACEFUL.store(true, SeqCst);
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

pub(super) fn watch() -> Result<()> {
    // SAFETY: neither call installs a handler, and no other thread runs yet.
    let hang_up = unsafe {
        // The runtime's own handler would be called first, and would undo ours.
        libc::signal(SIGBUS, libc::SIG_DFL);
        // Gives what was set before: under `nohup` it is ignored, and must stay so.
        libc::signal(SIGHUP, libc::SIG_IGN)
    };
    let wanted = [SIGINT, SIGTERM, SIGBUS, SIGXFSZ]
        .into_iter()
        .chain((hang_up != libc::SIG_IGN).then_some(SIGHUP));
    let watching = Signals::new(wanted).and_then(|mut signals| {
        std::thread::Builder::new().spawn(move || signals.forever().for_each(respond))
    });
    watching.map(drop).map_err(|cause| Error::io("watch for", "signals", cause))
}

fn respond(signal: i32) {
    match signal {
        // Caught only so that the write fails, and is reported like a full disk.
        SIGXFSZ => {}
        SIGINT if GRACEFUL.swap(false, SeqCst) => INTERRUPTED.store(true, SeqCst),
        // The thread that touched the lost page faults over and over until the process ends.
        SIGBUS => {
            clean_up_for_exit();
            print_error(&Error::failed(
                "an input file shrank while it was being read, or its disk failed",
            ));
            exit(1);
        }
        _ => {
            clean_up_for_exit();
            _ = emulate_default_handler(signal);
            exit(128 + signal);
        }
    }
}
