//! The marbles kernels.

mod runs;
mod small;

pub(super) use small::MarblesKernel;
