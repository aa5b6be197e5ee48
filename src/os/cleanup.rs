//! What must not outlive a run that fails or is killed: unfinished files, and checked programs.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::{ProcessTree, remove_dir, remove_file};

pub(crate) enum Resource {
    File(PathBuf),
    /// Removed only if it is empty.
    Folder(PathBuf),
    Processes(ProcessTree),
}

impl Resource {
    fn remove(self) {
        match self {
            Resource::File(path) => _ = remove_file(&path),
            Resource::Folder(path) => _ = remove_dir(&path),
            Resource::Processes(tree) => tree.kill(),
        }
    }
}

/// Sorted by key, which is oldest first.
static PENDING: Mutex<Vec<(u64, Resource)>> = Mutex::new(Vec::new());
static NEXT_KEY: AtomicU64 = AtomicU64::new(0);
/// Shared by the steps that a signal must wait for.
static STEPS: RwLock<()> = RwLock::new(());
static ENDING: AtomicBool = AtomicBool::new(false);
static REMOVED_FOR_EXIT: AtomicU64 = AtomicU64::new(0);

fn pending() -> MutexGuard<'static, Vec<(u64, Resource)>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes a resource when it is dropped, or when a signal ends the process first.
pub(crate) struct CleanupGuard(u64);

impl CleanupGuard {
    /// Makes a resource and takes note of it, with no signal between the two. Once the resource
    /// exists `make` must allocate nothing, since running out of memory there would leave it.
    pub fn make<T>(
        make: impl FnOnce() -> io::Result<(T, Resource)>,
    ) -> io::Result<(T, CleanupGuard)> {
        uninterrupted(|| {
            let (made, resource) = make()?;
            let mut pending = pending();
            // To run out of memory with the list locked would leave all that is on it.
            if pending.try_reserve(1).is_err() {
                resource.remove();
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            let key = NEXT_KEY.fetch_add(1, SeqCst);
            pending.push((key, resource));
            Ok((made, CleanupGuard(key)))
        })
    }

    /// The resource is to stay.
    pub fn keep(self) {
        self.take();
        std::mem::forget(self);
    }

    fn take(&self) -> Option<Resource> {
        let mut pending = pending();
        let at = pending.binary_search_by_key(&self.0, |(key, _)| *key).ok()?;
        Some(pending.remove(at).1)
    }
}

impl Drop for CleanupGuard {
    fn drop(&mut self) {
        uninterrupted(|| self.take().into_iter().for_each(Resource::remove));
    }
}

/// Runs a step whole, or never if a signal is ending the process. Steps must not nest.
pub(crate) fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
    let running = STEPS.read();
    if is_ending() {
        drop(running);
        wait_if_ending();
    }
    step()
}

/// From now on nothing is made or published. A signal handler may call this.
pub(crate) fn begin_ending() {
    ENDING.store(true, SeqCst);
}

pub(crate) fn is_ending() -> bool {
    ENDING.load(SeqCst)
}

/// Never returns once a signal is ending the process, so that its effects pass for no result.
pub(crate) fn wait_if_ending() {
    while is_ending() {
        thread::park();
    }
}

/// Removes everything, newest first, for a process about to end.
pub(crate) fn clean_up_for_exit() {
    begin_ending();
    // A step that has run out of memory never ends.
    let deadline = Instant::now() + Duration::from_secs(2);
    while STEPS.try_write().is_err() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
    for (_, resource) in pending().drain(..).rev() {
        resource.remove();
        REMOVED_FOR_EXIT.fetch_add(1, SeqCst);
    }
}

/// Sleeps for as long as [`clean_up_for_exit`] makes progress. A signal handler may call this.
#[cfg_attr(windows, expect(dead_code, reason = "Windows cannot catch an abort"))]
pub(super) fn wait_for_clean_up() {
    sleep_while_changing(|| REMOVED_FOR_EXIT.load(SeqCst), Duration::from_secs(5));
}

fn sleep_while_changing(mut read: impl FnMut() -> u64, pause: Duration) {
    let (mut before, mut now) = (None, read());
    while before != Some(now) {
        thread::sleep(pause);
        (before, now) = (Some(now), read());
    }
}

/// Gives `work` the programs that are running. None starts or is killed meanwhile.
#[cfg_attr(windows, expect(dead_code, reason = "Windows suspends no jobs"))]
pub(super) fn with_programs(work: impl FnOnce(&[&ProcessTree])) {
    let (_steps, pending) = (STEPS.write(), pending());
    let trees = pending.iter().filter_map(|(_, resource)| match resource {
        Resource::Processes(tree) => Some(tree),
        _ => None,
    });
    work(&trees.collect::<Vec<_>>());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abort_waits_until_the_clean_up_stalls() {
        for (removed, unread) in [([0, 0, 7, 9, 9, 9], 4), ([0, 4, 8, 9, 9, 9], 1)] {
            let mut removed = removed.into_iter();
            sleep_while_changing(|| removed.next().unwrap(), Duration::ZERO);
            assert_eq!(removed.len(), unread);
        }
    }
}
