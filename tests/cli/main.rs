//! The real binary, run as users run it. One test binary keeps the build quick.

mod check;
mod datasets;
mod explore;
mod faults;
mod manual;
mod pick_and_show;
mod solve;
mod support;
mod usage;
mod wrong_solvers;
