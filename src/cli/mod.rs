//! The command line: a file to a command, in which flags become settings and then one call.

mod bench;
mod census;
mod check;
mod common;
mod console;
mod count_outputs;
mod exit;
mod files;
mod generate;
mod indices;
mod manual;
mod mine;
mod pick;
mod scripts;
mod show;
mod signals;
mod solve;
mod sweep;
mod values;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::system::Result;
use common::Common;

/// Solves the marbles and coins grid puzzles (Baekjoon 13460 and 16197), by the million
#[derive(Parser)]
#[command(
    name = "tiltmill",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  tiltmill generate --puzzle marbles --count 10M --format packed | tiltmill solve -o answers.txt
  tiltmill check --judge 13460 -- python3 solution.py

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
    Sweep(sweep::Flags),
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
    #[command(hide = true)]
    Manual(manual::Flags),
}

/// Runs a command line, whose first word is the program's name.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let matches = all_commands().get_matches_from(arguments);
    // Only the commands of the Python package have no variant.
    let not_installed = |_| scripts::not_installed(matches.subcommand_name().unwrap_or_default());
    exit::run(|| run(Cli::from_arg_matches(&matches).map_err(not_installed)?))
}

fn all_commands() -> clap::Command {
    Cli::command().subcommands(scripts::commands())
}

fn run(Cli { command, common }: Cli) -> Result<ExitCode> {
    match command {
        Command::Solve(flags) => solve::run(flags, &common),
        Command::Generate(flags) => generate::run(flags, &common),
        Command::Sweep(flags) => sweep::run(flags, &common),
        Command::Pick(flags) => pick::run(flags, &common),
        Command::Check(flags) => check::run(flags, &common),
        Command::Show(flags) => show::run(flags, &common),
        Command::Bench(flags) => bench::run(flags, &common),
        Command::Mine(flags) => mine::run(flags, &common),
        Command::Census(flags) => census::run(flags, &common),
        Command::Manual(flags) => manual::run(flags, all_commands()),
        Command::Completions { shell } => completions(shell, &common),
    }
}

fn completions(shell: Shell, common: &Common) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut all_commands(), "tiltmill", &mut script);
    common.write_text(&script)
}
