//! Removes what must not outlive a run that fails or is killed: unfinished files, and the programs
//! that `check` has started.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::{fs, io, mem, thread};

use super::ProcessTree;

pub(crate) enum Resource {
    /// A file, or a folder, which is removed only if it is empty.
    Path(PathBuf),
    Processes(ProcessTree),
}

impl Resource {
    fn remove(self) {
        match self {
            Resource::Path(path) => _ = fs::remove_file(&path).or_else(|_| fs::remove_dir(&path)),
            Resource::Processes(tree) => tree.kill(),
        }
    }
}

/// The resources that are still to be removed. A newer one has a higher key.
static PENDING: Mutex<BTreeMap<u64, Resource>> = Mutex::new(BTreeMap::new());
static NEXT_KEY: AtomicU64 = AtomicU64::new(0);
/// Each step that a signal must wait for holds this lock for reading.
static STEPS: RwLock<()> = RwLock::new(());
/// Is set once a signal is ending the process, perhaps by the signal's handler. From then on,
/// nothing is made or published.
pub(crate) static ENDING: AtomicBool = AtomicBool::new(false);

fn pending() -> MutexGuard<'static, BTreeMap<u64, Resource>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes a resource when it is dropped, or when a signal ends the process first.
pub(crate) struct CleanupGuard(u64);

impl CleanupGuard {
    /// Makes a resource and registers it, with no signal between the two.
    pub fn make<T>(make: impl FnOnce() -> io::Result<(T, Resource)>) -> io::Result<(T, Self)> {
        uninterrupted(|| {
            let (made, resource) = make()?;
            let key = NEXT_KEY.fetch_add(1, SeqCst);
            pending().insert(key, resource);
            Ok((made, CleanupGuard(key)))
        })
    }

    /// Lets the resource stay.
    pub fn keep(self) {
        pending().remove(&self.0);
        mem::forget(self);
    }
}

impl Drop for CleanupGuard {
    fn drop(&mut self) {
        uninterrupted(|| {
            let resource = pending().remove(&self.0);
            resource.map(Resource::remove)
        });
    }
}

/// Runs a step whole, or never if a signal is ending the process. Steps must not nest.
pub(crate) fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
    let running = STEPS.read();
    if ENDING.load(SeqCst) {
        drop(running);
        wait_if_ending();
    }
    step()
}

/// Never returns once a signal is ending the process. The same signal may have cut an input short
/// or killed a checked program, and that must not be reported as a result.
pub(crate) fn wait_if_ending() {
    while ENDING.load(SeqCst) {
        thread::park();
    }
}

/// Runs `work` on the pending resources, while no step adds or removes any.
pub(super) fn with_resources(work: impl FnOnce(&mut BTreeMap<u64, Resource>)) {
    let _no_step_runs = STEPS.write();
    work(&mut pending());
}

/// Removes everything, newest first, for a process that is about to end.
pub(crate) fn clean_up_for_exit() {
    with_resources(|pending| mem::take(pending).into_values().rev().for_each(Resource::remove));
}
