//! What must not outlive a run that fails or is killed: temporary files, and programs on trial.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

type Undo = Box<dyn FnOnce() + Send>;

static PENDING: Mutex<BTreeMap<u64, Undo>> = Mutex::new(BTreeMap::new());

fn pending() -> MutexGuard<'static, BTreeMap<u64, Undo>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Undoes something when it is dropped, or when a signal ends the process first.
pub(crate) struct CleanupGuard(u64);

impl CleanupGuard {
    /// Makes a thing along with its undoing, so that no signal can come between the two.
    pub fn make<T, U: FnOnce() + Send + 'static>(
        make: impl FnOnce() -> io::Result<(T, U)>,
    ) -> io::Result<(T, CleanupGuard)> {
        let mut pending = pending();
        let (thing, undo) = make()?;
        let key = pending.last_key_value().map_or(0, |(key, _)| key + 1);
        pending.insert(key, Box::new(undo));
        Ok((thing, CleanupGuard(key)))
    }

    /// The thing is to stay.
    pub fn keep(self) {
        pending().remove(&self.0);
        std::mem::forget(self);
    }
}

impl Drop for CleanupGuard {
    fn drop(&mut self) {
        let mut pending = pending();
        if let Some(undo) = pending.remove(&self.0) {
            undo();
        }
    }
}

/// Undoes everything, newest first, for a process about to end. Nothing can be made after it.
pub(crate) fn clean_up_for_exit() {
    let mut pending = pending();
    std::mem::take(&mut *pending).into_values().rev().for_each(|undo| undo());
    std::mem::forget(pending);
}
