//! The marbles kernels.

mod small;

pub(super) use small::MarblesKernel;
