//! Runs tasks on all cores, and hands back their results in order.

mod monitor;
mod observer;
mod pool;
mod scratch;

pub(crate) use monitor::Monitor;
pub(crate) use observer::{Flow, Observer};
pub(crate) use pool::{Window, WorkerPool};
pub(crate) use scratch::ScratchPool;
