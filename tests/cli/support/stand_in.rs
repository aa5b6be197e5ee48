//! Any function of the tests as a program of its own, with no shell and no second binary.
//!
//! The test binary is started again, and turns aside before the test harness prints anything.

#![allow(unsafe_code)]

use std::io::Write;

type Main = fn(&[String]);

const FLAG: &str = "--stand-in";

/// The words of a command that runs `main` with the arguments that follow them.
pub fn stand_in(main: Main) -> String {
    // Each process is loaded at another address, but its functions are as far apart.
    let offset = (main as usize).wrapping_sub(anchor());
    format!("'{}' {FLAG} {offset}", std::env::current_exe().unwrap().display())
}

fn anchor() -> usize {
    (&raw const BEFORE_MAIN).addr()
}

/// The loader calls every function in these sections.
#[used]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
static BEFORE_MAIN: extern "C" fn() = run_if_asked;

extern "C" fn run_if_asked() {
    if let [_, flag, offset, arguments @ ..] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == FLAG
    {
        let address = anchor().wrapping_add(offset.parse().unwrap());
        // SAFETY: `stand_in` took the offset from a function of this type in this binary.
        let main = unsafe { std::mem::transmute::<usize, Main>(address) };
        let panicked = std::panic::catch_unwind(|| main(arguments)).is_err();
        _ = std::io::stdout().flush();
        std::process::exit(if panicked { 101 } else { 0 });
    }
}
