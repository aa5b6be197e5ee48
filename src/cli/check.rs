//! `tiltmill check`.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::console::{MONITOR, Unit, print};
use super::files::{Inputs, ReadFlags};
use super::values::{self, Parsed};
use super::{Common, exit, signals};
use crate::board::{Board, Judge, Limit};
use crate::output::Format;
use crate::pipeline::Source;
use crate::system::error::{Error, Result};
use crate::system::os::{self, cleanup};
use crate::system::parallel::WorkerPool;
use crate::system::text::{counted, shown_path};
use crate::tools::check::{
    AnswerFile, Checker, FailureWriter, Program, Question, Report, built_in_boards, fresh_boards,
};

/// Find the board that breaks a solution; the smallest goes to standard output
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("submission").required(true).args(["answers", "command"]))]
#[command(after_help = "\
Examples:
  tiltmill check --judge 13460 -- python3 solution.py
  tiltmill check --judge 15653 --seconds 60 -- ./a.out
  tiltmill check boards.txt --max-moves none --failures failing.txt -- ./a.out
  tiltmill check boards.txt --answers answers.txt")]
pub(super) struct Flags {
    /// A board file, or - [default: with --judge and a command, a built-in set; else standard input]
    boards: Option<PathBuf>,
    /// A file with a line a board: perhaps its number (#1), the moves or -1, and perhaps a path
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Ask what this Baekjoon problem asks
    #[arg(long, value_name = "PROBLEM", value_parser = values::judge())]
    #[arg(conflicts_with = "max_moves")]
    judge: Option<Judge>,
    /// The most moves that a win may take
    #[arg(long, value_name = "N|none", default_value = "10", value_parser = values::limit)]
    max_moves: Limit,
    /// After the built-in set, try fresh boards of the same kinds for this long
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    seconds: Option<Duration>,
    /// Chooses the fresh boards of --seconds
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::seed)]
    seed: u64,
    /// Take rows, columns and open cells from the failing board [default: unless it is yours]
    #[arg(long, conflicts_with_all = ["no_shrink", "answers"])]
    shrink: bool,
    /// Report the failing board as it was tried
    #[arg(long)]
    no_shrink: bool,
    /// The time that the command has for each board
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    #[arg(conflicts_with = "answers")]
    timeout: Duration,
    /// Stop at this many failures [default: 10 for a command, 1 with --seconds, none for a file]
    #[arg(long, value_name = "N|none", value_parser = max_failures)]
    max_failures: Option<u64>,
    /// Write every failing board to FILE, as it was tried, in the format of its extension
    #[arg(long, value_name = "FILE")]
    failures: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
    /// Run once a board, with the board on its standard input, and with no shell
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

fn max_failures(text: &str) -> Parsed<u64> {
    if text == "none" { Ok(u64::MAX) } else { values::positive(text) }
}

impl Flags {
    /// The judge whose built-in set is to be used, if one is.
    fn built_in(&self) -> Option<Judge> {
        self.judge.filter(|_| self.boards.is_none() && self.answers.is_none())
    }

    fn question(&self) -> Question {
        Question {
            judge: self.judge,
            limit: self.judge.map_or(self.max_moves, |judge| judge.limit),
        }
    }

    fn max_failures(&self) -> u64 {
        self.max_failures.unwrap_or(match (&self.answers, self.seconds) {
            (Some(_), _) => u64::MAX,
            (None, Some(_)) => 1,
            (None, None) => 10,
        })
    }
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    // Until a failure is found there is nothing to report, and no reason to wait for input.
    signals::exit_on_interrupt(|| {
        let boards = counted(MONITOR.done(), "board");
        format!("interrupted with no failure in {boards}, which is not a pass")
    });
    let suite = flags.built_in().map(built_in_boards);
    if flags.seconds.is_some() && suite.is_none() {
        return Err(Error::usage(
            "--seconds goes on past the built-in set, so it needs --judge, a command and no file",
        ));
    }
    let mut inputs =
        if suite.is_some() { Inputs::default() } else { Inputs::named(flags.boards.as_slice())? };
    inputs.protect(flags.command.iter().map(PathBuf::from));
    let open_answers = |path: &PathBuf| AnswerFile::new(shown_path(path), inputs.open_aside(path)?);
    let answers = flags.answers.as_ref().map(open_answers).transpose()?;
    let program = Program::new(flags.command.clone(), flags.timeout);
    let pool = if answers.is_some() { common.pool() } else { common.pool_for_programs() }?;
    // The smallest board is text under any name. One that promises a format gets a note.
    common.format(Some(Format::Text), &[])?;
    let out = common.destination(&inputs)?;
    let mut console = common.console();
    let failures = common.side_output("--failures", flags.failures.as_deref(), &inputs, &out)?;
    // The pool's workers may all be waiting for programs.
    let this_thread = WorkerPool::new(1)?;
    let format = Format::by_name(flags.failures.as_deref(), &Format::BOARDS)?;
    let failure_writer = RefCell::new(FailureWriter::create(format, &failures, &this_thread)?);
    if flags.seed != 0 && flags.seconds.is_none() {
        console.note("--seed has no effect without --seconds");
    }
    if !inputs.hint_if_typed(&console) {
        let total = suite.as_ref().filter(|_| flags.seconds.is_none()).map(|set| set.len() as u64);
        console.start_bar(Unit::Boards, total);
    }

    let checker = Checker {
        question: flags.question(),
        pool: &pool,
        max_failures: flags.max_failures(),
        on_failure: &|index: u64, board: &Board| {
            exit::record_failure();
            signals::finish_on_interrupt();
            if failures.is_wanted() {
                failure_writer.borrow_mut().add(index, board)?;
            }
            Ok(())
        },
        monitor: &MONITOR,
    };
    let mut report = Report::default();
    let checked = if let Some((set, judge)) = suite.as_ref().zip(flags.judge) {
        let mut started = None;
        let time = flags.seconds.unwrap_or_default();
        let fresh = fresh_boards(set, judge, flags.seed)
            .take_while(|_| started.get_or_insert_with(Instant::now).elapsed() < time);
        checker.check_boards(&program, set.iter().cloned().chain(fresh), &mut report).map(drop)
    } else {
        let mut source = Source::inputs(inputs.list, flags.reading.options());
        source.settings.rules.only = flags.judge.map(|judge| judge.puzzle);
        let totals = match answers {
            Some(file) => checker.check_answers(file, source, &mut report),
            None => checker.check_program(&program, source, &mut report),
        };
        totals.map(|totals| console.note_text(&totals))
    };
    // The Ctrl-C that ends the producer of the boards makes them look complete, or broken.
    cleanup::wait_if_ending();
    match signals::is_interrupted() {
        true => report.stopped_early = true,
        false => checked?,
    }
    if report.checked == 0 {
        return Err(Error::failed("no board was checked"));
    }

    console.end_bar();
    if !report.passed() || !common.quiet {
        print(summary(&report, &flags, suite.as_deref()));
    }
    if let Some(failure) = report.smallest.as_mut().filter(|_| flags.answers.is_none()) {
        checker.explain(&program, failure, flags.shrink || suite.is_some() && !flags.no_shrink)?;
    }
    if !report.passed() || !common.quiet {
        details(&report, &flags).into_iter().for_each(print);
    }
    if suite.is_some() && os::stdin_has_data() {
        print(
            "warning: what waits on standard input was not read; to check it, name - as the file",
        );
    }
    failure_writer.into_inner().finish()?;
    let board = report.smallest.as_ref().map(|failure| failure.board().to_string());
    failures
        .finish_after(out.put(board.unwrap_or_default().as_bytes()).and_then(|()| out.finish()))?;
    Ok(if report.passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// How many failures, and in which boards.
fn summary(report: &Report, flags: &Flags, suite: Option<&[Board]>) -> String {
    let source = match (suite.map(|set| set.len() as u64), &flags.boards) {
        (Some(len), _) if report.checked > len => {
            format!("the built-in set, then fresh ones of seed {}", flags.seed)
        }
        (Some(_), _) => "the built-in set".into(),
        (None, Some(path)) if path.as_os_str() != "-" => shown_path(path),
        (None, _) => "standard input".into(),
    };
    format!(
        "{} in {} from {source}{}",
        counted(report.failures, "failure"),
        counted(report.checked, "board"),
        if report.stopped_early { ", and the check stopped there" } else { "" },
    )
}

fn details(report: &Report, flags: &Flags) -> Vec<String> {
    let is_program = flags.answers.is_none();
    let mut lines = Vec::from_iter(report.miscount.clone());
    if is_program && flags.judge.is_some() {
        lines.extend(report.resource_lines());
    }
    let advice = match (&report.smallest, flags.seconds) {
        (Some(failure), _) => {
            return [lines, failure.lines(&flags.question())].concat();
        }
        _ if !is_program => return lines,
        (None, Some(_)) => "raise --seconds, or change --seed",
        (None, None) if flags.built_in().is_some() => "add --seconds 60",
        (None, None) => "use --judge and --seconds 60, with no file",
    };
    lines.push(format!("to try harder, {advice}"));
    lines
}
