//! The command line: a file to a command, in which flags become settings and then one call.

mod bench;
mod census;
mod check;
mod console;
mod files;
mod generate;
mod mine;
mod pick;
mod select;
mod show;
mod signals;
mod solve;
mod values;

use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::error::{Error, Result};
use crate::os::cleanup;
use crate::output::Destination;
use crate::parallel::WorkerPool;
use console::Console;

/// Solves the marbles and coins grid puzzles (Baekjoon 13460 and 16197), by the million
#[derive(Parser)]
#[command(
    name = "tiltmill",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  tiltmill generate --puzzle marbles --count 10M | tiltmill solve -o answers.txt
  tiltmill check --judge 13460 -- python3 mine.py

Exit status: 0 done; 1 bad input, a failed read or write, or a failed check; 2 bad usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Flags),
    Generate(generate::Flags),
    Pick(pick::Flags),
    Check(check::Flags),
    Show(show::Flags),
    Bench(bench::Flags),
    Mine(mine::Flags),
    Census(census::Flags),
    /// Write a script that completes tiltmill's commands in a shell
    #[command(after_help = "\
Example:
  tiltmill completions bash -o tiltmill.bash && source tiltmill.bash")]
    Completions {
        shell: Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
struct Common {
    /// Write to FILE, which is replaced only once the run is complete
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<std::path::PathBuf>,
    /// Worker threads [default: all cores; for bench, 1]
    #[arg(long, global = true, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,
    /// No progress bar, summary or notes
    #[arg(short, long, global = true)]
    quiet: bool,
}

impl Common {
    fn pool(&self) -> Result<WorkerPool> {
        WorkerPool::new(self.threads.unwrap_or_else(WorkerPool::all_cores))
    }

    fn console(&self) -> Console {
        Console::new(self.quiet)
    }

    fn destination(&self, inputs: &files::Inputs) -> Result<Destination> {
        Destination::open(self.output.as_deref(), &inputs.identities)
    }

    /// The `-o` name's extension, in lower case.
    fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_string_lossy().to_lowercase())
    }

    /// Refuses an `-o` name that promises a format, once those in `written` are ruled out.
    fn refuse_false_extension(&self, written: &str) -> Result<()> {
        const FORMATS: [&str; 11] =
            ["json", "jsonl", "parquet", "tsv", "xlsx", "xls", "gz", "zst", "xz", "bz2", "zip"];
        match self.extension().filter(|extension| FORMATS.contains(&extension.as_str())) {
            Some(extension) => Err(Error::usage(format!(
                "this command does not write .{extension}; use {written}"
            ))),
            None => Ok(()),
        }
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let outcome = signals::watch().and_then(|()| match command {
        Command::Solve(flags) => solve::run(flags, &common),
        Command::Generate(flags) => generate::run(flags, &common),
        Command::Pick(flags) => pick::run(flags, &common),
        Command::Check(flags) => check::run(flags, &common),
        Command::Show(flags) => show::run(flags, &common),
        Command::Bench(flags) => bench::run(flags, &common),
        Command::Mine(flags) => mine::run(flags, &common),
        Command::Census(flags) => census::run(flags, &common),
        Command::Completions { shell } => completions(shell, &common),
    });
    // Workers are not waited for, and one may still have a program on trial.
    cleanup::clean_up_for_exit();
    outcome.unwrap_or_else(|error| exit_code(&error))
}

fn exit_code(error: &Error) -> ExitCode {
    if error.is_closed_pipe() {
        return ExitCode::SUCCESS;
    }
    console::print_error(error);
    ExitCode::from(if error.is_usage() { 2 } else { 1 })
}

fn completions(shell: Shell, common: &Common) -> Result<ExitCode> {
    let (mut script, out) = (Vec::new(), common.destination(&files::Inputs::default())?);
    clap_complete::generate(shell, &mut Cli::command(), "tiltmill", &mut script);
    out.put(&script)?;
    out.finish().map(|()| ExitCode::SUCCESS)
}
