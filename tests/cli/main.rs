//! The real binary, run as users run it. One test binary keeps the build quick.

mod bench;
mod check;
mod datasets;
mod faults;
mod generate;
mod labels;
mod manual;
mod packed;
mod pick;
mod reading;
mod records;
mod show;
mod solve;
mod support;
mod sweep;
mod usage;
