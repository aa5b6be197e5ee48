//! `tiltmill check`.

use std::ffi::OsString;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use super::console::{Unit, print};
use super::files::Inputs;
use super::values::{self, Parsed};
use super::{Common, signals};
use crate::batch::Pipeline;
use crate::board::{Judge, Limit};
use crate::check::{AnswerFile, Program, Question, Submission, Trial, built_in_boards};
use crate::error::{Error, Result};
use crate::input::{Input, ReadRules};
use crate::output::Destination;
use crate::text::{counted, shown_path};

/// Find the board that breaks a solution; the smallest goes to standard output
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("submission").required(true).args(["answers", "command"]))]
#[command(after_help = "\
Examples:
  tiltmill check --judge 13460 -- python3 mine.py
  tiltmill check boards.txt --max-moves none --failures failing.txt -- ./a.out
  tiltmill check boards.txt --answers answers.txt")]
pub(super) struct Flags {
    /// A board file [default: with --judge and a command, a built-in set; else standard input]
    boards: Option<PathBuf>,
    /// A file with a line a board: the moves or -1, and perhaps a path
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Ask what this Baekjoon problem asks
    #[arg(long, value_name = "PROBLEM", value_parser = values::judge())]
    #[arg(conflicts_with = "max_moves")]
    judge: Option<Judge>,
    /// The most moves that a win may take
    #[arg(long, value_name = "N|none", default_value = "10", value_parser = values::limit)]
    max_moves: Limit,
    /// The time that the command has for each board
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    #[arg(conflicts_with = "answers")]
    timeout: Duration,
    /// Stop at this many failures [default: 10 for a command, none for a file]
    #[arg(long, value_name = "N|none", value_parser = most_failures)]
    max_failures: Option<u64>,
    /// Write every failing board to FILE
    #[arg(long, value_name = "FILE")]
    failures: Option<PathBuf>,
    /// Run once a board, with the board on its standard input, and with no shell
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

fn most_failures(text: &str) -> Parsed<u64> {
    if text == "none" { Ok(u64::MAX) } else { values::positive(text) }
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let (mut inputs, count) =
        match flags.judge.filter(|_| flags.boards.is_none() && flags.answers.is_none()) {
            Some(judge) => {
                let ((text, count), mut inputs) = (built_in_boards(&judge)?, Inputs::default());
                inputs.list.push(Input::Reader(Box::new(Cursor::new(text))));
                (inputs, Some(count))
            }
            None => (Inputs::named(flags.boards.as_slice())?, None),
        };
    inputs.protect(flags.command.iter().map(PathBuf::from));
    let (submission, most_failures) = match &flags.answers {
        Some(path) => (
            Submission::Answers(AnswerFile::new(shown_path(path), inputs.open_aside(path)?)?),
            u64::MAX,
        ),
        None => (
            Submission::Program(Arc::new(Program {
                command: flags.command,
                timeout: flags.timeout,
            })),
            10,
        ),
    };
    let (out, pool, mut console) = (common.destination(&inputs)?, common.pool()?, common.console());
    let failures = flags
        .failures
        .map(|path| Destination::open(Some(&path), &inputs.identities))
        .transpose()?;
    if failures.as_ref().is_some_and(|failures| failures.is_same_file_as(&out)) {
        return Err(Error::usage("--failures and the output are the same file"));
    }
    if !inputs.hint_if_typed(&console) {
        console.start_bar(Unit::Boards, count);
    }

    signals::finish_on_interrupt();
    let question = Question {
        judge: flags.judge,
        limit: flags.judge.map_or(flags.max_moves, |judge| judge.limit),
    };
    let trial = Trial {
        question,
        most_failures: flags.max_failures.unwrap_or(most_failures),
        failures_out: failures.as_ref(),
        is_interrupted: signals::is_interrupted,
        observer: &console,
    };
    let rules = ReadRules { only: flags.judge.map(|judge| judge.puzzle), ..ReadRules::default() };
    let pipeline = Pipeline { rules, ..Pipeline::new(&pool, &()) };
    let (report, totals) = trial.run(&pipeline, inputs.list.remove(0), submission)?;
    failures.map_or(Ok(()), Destination::finish)?;

    console.end_bar();
    console.note_text(&totals);
    let stopped = if report.cut_short { ", and the trial stopped there" } else { "" };
    let passed = report.failures == 0 && report.miscount.is_none();
    if !passed || !common.quiet {
        print(format_args!(
            "{} in {}{stopped}",
            counted(report.failures, "failure"),
            counted(report.checked, "board")
        ));
    }
    report.miscount.into_iter().for_each(print);
    if let Some(failure) = report.smallest {
        print(failure.report(&question));
        // A closed pipe must not turn a failed check into a passed one.
        out.put(failure.board.to_string().as_bytes())
            .or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })?;
    }
    out.finish()?;
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
