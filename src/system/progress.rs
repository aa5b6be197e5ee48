//! The one way in which a job tells how far it is, and is told to stop.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{panic, thread};

use crate::system::{Error, Result};

/// How far a job has come. Every long job has a `_with` method that passes this to a callback, on
/// the calling thread and many times a second. The callback stops the job by returning
/// [`ControlFlow::Break`](std::ops::ControlFlow::Break).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done so far: boards, unless the job says otherwise.
    pub done: u64,
    /// All the work, in the same unit, if that is known.
    pub total: Option<u64>,
}

/// A counter of progress and a stop flag, which every job takes. The job advances it and checks it, from any thread. A
/// callback, a progress bar or a signal's handler reads it and stops it.
#[derive(Default)]
pub(crate) struct Monitor {
    done: AtomicU64,
    stopped: AtomicBool,
}

impl Monitor {
    /// The time between two reports of progress.
    pub const TICK: Duration = Duration::from_millis(50);

    pub const fn new() -> Monitor {
        Monitor { done: AtomicU64::new(0), stopped: AtomicBool::new(false) }
    }

    /// Runs `work` on a thread of its own, while this one calls `progress` at every tick, and
    /// once more when the work is done.
    pub fn watch<T: Send>(
        total: impl Into<Option<u64>>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
        work: impl FnOnce(&Monitor) -> Result<T> + Send,
    ) -> Result<T> {
        let total = total.into();
        let monitor = &Monitor::new();
        // Nothing is ever sent: the channel closes when the work ends, even by a panic.
        let (running, ended) = channel::<()>();
        thread::scope(|scope| {
            let _stop = StopOnDrop(monitor);
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(monitor)
            });
            let worker = worker.map_err(|cause| Error::io("start", "a thread", cause))?;
            while ended.recv_timeout(Monitor::TICK) == Err(RecvTimeoutError::Timeout) {
                monitor.report(total, &mut progress)?;
            }
            let product = worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?;
            monitor.report(total, progress).map(|()| product)
        })
    }

    /// Tells a callback how far the job is. Fails if that asks to stop.
    pub fn report(
        &self,
        total: Option<u64>,
        progress: impl FnOnce(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        match progress(Progress { done: self.done(), total }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::stopped()),
        }
    }

    pub fn advance(&self, amount: u64) {
        self.done.fetch_add(amount, Relaxed);
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Fails once the job is to stop. Workers ask many times a second.
    pub fn check(&self) -> Result<()> {
        if self.stopped.load(Relaxed) { Err(Error::stopped()) } else { Ok(()) }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }
}

/// Stops the workers however their caller leaves, by an error or a panic too.
struct StopOnDrop<'a>(&'a Monitor);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::ErrorKind;

    fn endless(monitor: &Monitor) -> Result<()> {
        monitor.advance(3);
        loop {
            monitor.check()?;
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn a_break_or_a_panic_of_the_callback_ends_the_work() {
        let until_begun = |progress: Progress| match progress.done {
            3 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        assert_eq!(Monitor::watch(9, until_begun, endless).unwrap_err().kind(), ErrorKind::Stopped);
        assert!(
            panic::catch_unwind(|| Monitor::watch(9, |_| panic!("callback"), endless)).is_err()
        );
    }

    #[test]
    fn a_panic_of_the_work_reaches_the_caller() {
        let watch = || Monitor::watch::<()>(9, |_| ControlFlow::Continue(()), |_| panic!("work"));
        assert_eq!(panic::catch_unwind(watch).unwrap_err().downcast_ref(), Some(&"work"));
    }
}
