//! Runs tasks on all cores, and hands back their results in order.

mod pool;
mod scratch;

pub(crate) use pool::{Flow, ScopedWindow, Window, WorkerPool};
pub(crate) use scratch::ScratchPool;
