//! The `tiltmill` command.

fn main() -> std::process::ExitCode {
    tiltmill::__main()
}
