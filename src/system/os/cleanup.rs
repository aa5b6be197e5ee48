//! What must not outlive a run that fails or is killed: unfinished files, and checked programs.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::{fs, io, thread};

use super::ProcessTree;

pub(crate) enum Resource {
    File(PathBuf),
    /// Removed only if it is empty.
    Folder(PathBuf),
    Processes(ProcessTree),
}

impl Resource {
    fn remove(self) {
        match self {
            Resource::File(path) => _ = fs::remove_file(&path),
            Resource::Folder(path) => _ = fs::remove_dir(&path),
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

fn pending() -> MutexGuard<'static, Vec<(u64, Resource)>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes a resource when it is dropped, or when a signal ends the process first.
pub(crate) struct CleanupGuard(u64);

impl CleanupGuard {
    /// Makes a resource and takes note of it, with no signal between the two.
    pub fn make<T>(
        make: impl FnOnce() -> io::Result<(T, Resource)>,
    ) -> io::Result<(T, CleanupGuard)> {
        uninterrupted(|| {
            let (made, resource) = make()?;
            let mut pending = pending();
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

/// Never returns once a signal is ending the process. The same signal may have cut an input short
/// or killed a checked program, and that must not be reported as a result.
pub(crate) fn wait_if_ending() {
    while is_ending() {
        thread::park();
    }
}

/// Removes everything, newest first, for a process about to end.
pub(crate) fn clean_up_for_exit() {
    begin_ending();
    let _no_step_runs = STEPS.write();
    pending().drain(..).rev().for_each(|(_, resource)| resource.remove());
}

/// Gives `work` the programs that are running. None starts or is killed meanwhile.
#[cfg_attr(windows, expect(dead_code, reason = "Windows suspends no jobs"))]
pub(super) fn with_programs(work: impl FnOnce(&[&ProcessTree])) {
    let _no_step_runs = STEPS.write();
    let pending = pending();
    let trees = pending.iter().filter_map(|(_, resource)| match resource {
        Resource::Processes(tree) => Some(tree),
        _ => None,
    });
    work(&trees.collect::<Vec<_>>());
}
