//! Runs a long job without the GIL, and stops it on Ctrl-C.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;
use tiltmill::{Error, Progress};

use crate::errors::exception;

/// Taking the GIL from a busy thread costs 5 ms, so it is not done at every report.
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

pub type OnProgress<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Runs a job without the GIL. Python's signal handlers run when it reports progress, and an
/// exception from one stops it.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    job: impl FnOnce(OnProgress<'_>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let mut checked = Instant::now();
    let mut raised = None;
    let outcome = py.detach(|| {
        job(&mut |_| {
            if raised.is_none() && checked.elapsed() >= SIGNAL_CHECK_INTERVAL {
                raised = Python::try_attach(|py| py.check_signals().err()).flatten();
                checked = Instant::now();
            }
            if raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    });
    raised.map_or_else(|| outcome.map_err(exception), Err)
}

/// Runs a job that can block with no report, as opening a named pipe does. It gets a
/// thread of its own, which Ctrl-C leaves behind to stop at its next report.
pub fn abandonably<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(OnProgress<'_>) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    // The job goes on for as long as `caller` lives, and `ended` hangs up when the job is over.
    let caller = Arc::new(());
    let waiting = Arc::downgrade(&caller);
    let (running, mut ended) = channel::<()>();
    let worker = thread::Builder::new().spawn(move || {
        let _running = running;
        job(&mut |_| {
            waiting.upgrade().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        })
    })?;
    loop {
        let ended = &mut ended;
        if py.detach(move || ended.recv_timeout(SIGNAL_CHECK_INTERVAL))
            != Err(RecvTimeoutError::Timeout)
        {
            return worker.join().unwrap_or_else(|it| panic::resume_unwind(it)).map_err(exception);
        }
        py.check_signals()?;
    }
}
