//! What every layer stands on: the operating system, threads, vector adapters, progress and errors.

pub(crate) mod error;
pub(crate) mod memory;
pub(crate) mod os;
pub(crate) mod parallel;
pub(crate) mod prefetch;
pub(crate) mod progress;
pub(crate) mod simd;
pub(crate) mod splitmix;
pub(crate) mod text;

pub(crate) use error::{Error, ErrorKind, Place, READING_HINT, Result};
pub(crate) use memory::require_memory;
pub(crate) use parallel::{Flow, ScopedWindow, Window, WorkerPool};
pub(crate) use progress::{Monitor, Progress};
pub(crate) use simd::{Simd, with_back_end, with_cpu_features};
pub(crate) use splitmix::finalise;
pub(crate) use text::{counted, shown, shown_characters, shown_path};
