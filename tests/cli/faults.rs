//! Things going wrong, with nothing lost.

mod closed;
mod inputs;
mod outputs;
mod programs;
#[cfg(target_os = "linux")]
mod resources;
#[cfg(unix)]
mod signals;
