//! Progress at a steady rate from work whose tasks may each take long.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{panic, thread};

use crate::error::{Error, Result};
use crate::progress::Progress;

/// What the workers of a job share with the thread that waits for them.
#[derive(Default)]
pub(crate) struct Monitor {
    done: AtomicU64,
    stopped: AtomicBool,
}

impl Monitor {
    const TICK: Duration = Duration::from_millis(50);

    /// Runs `work` on a thread of its own, while this one calls `progress` at every tick, and
    /// once more when the work is done.
    pub fn watch<T: Send>(
        total: u64,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
        work: impl FnOnce(&Monitor) -> Result<T> + Send,
    ) -> Result<T> {
        let (monitor, (running, ended)) = (&Monitor::default(), channel::<()>());
        let mut report = || {
            let flow = progress(Progress { done: monitor.done.load(Relaxed), total: Some(total) });
            if flow.is_break() { Err(Error::stopped()) } else { Ok(()) }
        };
        thread::scope(|scope| {
            let _stop = StopOnDrop(monitor);
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(monitor)
            });
            let worker = worker.map_err(|cause| Error::io("start", "a thread", cause))?;
            while ended.recv_timeout(Monitor::TICK) == Err(RecvTimeoutError::Timeout) {
                report()?;
            }
            let product = worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?;
            report().map(|()| product)
        })
    }

    pub fn advance(&self, amount: u64) {
        self.done.fetch_add(amount, Relaxed);
    }

    /// Fails once the job is to stop. Workers ask many times a second.
    #[inline]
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
    use crate::error::ErrorKind;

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
