//! The `tiltmill` command.

fn main() -> std::process::ExitCode {
    tiltmill::__main(std::env::args_os())
}
