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
