//! `tiltmill check`.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::console::{MONITOR, Unit, print};
use super::files::{Inputs, ReadFlags};
use super::values::{self, Parsed};
use super::{Common, exit, signals};
use crate::board::{Board, Boards, Judge, Limit};
use crate::output::{Format, Put, Writer};
use crate::pipeline::Source;
use crate::system::os::{self, cleanup};
use crate::system::{Error, Result, WorkerPool, counted, shown_path};
use crate::table::Table;
use crate::tools::check::{self, AnswerFile, Checker, Program, Question, Report};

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
    /// A file with a line for each board: the moves or -1, and perhaps a path
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Ask what this Baekjoon problem asks
    #[arg(long, value_name = "PROBLEM", value_parser = values::judge())]
    #[arg(conflicts_with = "max_moves")]
    judge: Option<Judge>,
    /// The most moves that a win may take
    #[arg(long, value_name = "N|none", default_value = "10", value_parser = values::limit)]
    max_moves: Limit,
    /// After the built-in set, try variations of its boards for this long
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    #[arg(requires = "judge", conflicts_with_all = ["boards", "answers"])]
    seconds: Option<Duration>,
    /// The random seed of --seconds
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::whole_number)]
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

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    // Until a failure is found there is nothing to report, and no reason to wait for input.
    signals::exit_on_interrupt(|| {
        let boards = counted(MONITOR.done(), "board");
        format!("interrupted with no failure in {boards}, which is not a pass")
    });
    let is_program = flags.answers.is_none();
    let built_in = flags.judge.filter(|_| is_program && flags.boards.is_none());
    let set = built_in.map(check::built_in_boards).unwrap_or_default();
    let mut inputs = if built_in.is_some() {
        Inputs::default()
    } else {
        Inputs::named(flags.boards.as_slice())?
    };
    inputs.protect(flags.command.iter().map(PathBuf::from));
    let open_answers = |path: &PathBuf| AnswerFile::new(shown_path(path), inputs.open_aside(path)?);
    let answers = flags.answers.as_ref().map(open_answers).transpose()?;
    let program = Program::new(flags.command.clone(), flags.timeout);
    let pool = if is_program { common.pool_for_programs() } else { common.pool() }?;

    common.format(None, &[Format::Text])?;
    let format = Format::by_name(flags.failures.as_deref(), &Format::BOARDS)?;
    let out = common.destination(&inputs)?;
    let failures = common.side_output("--failures", flags.failures.as_deref(), &inputs, &out)?;
    // The workers of the other pool may all be waiting for programs.
    let this_thread = WorkerPool::new(1)?;
    let failure_writer =
        RefCell::new(Writer::create(format, &Table::board_header(), &failures, &this_thread)?);
    let on_failure = |index: u64, board: &Board| {
        exit::record_failure();
        signals::finish_on_interrupt();
        if failures.is_wanted() {
            let mut writer = failure_writer.borrow_mut();
            writer.write_boards(&Boards::from_iter([board.clone()]), [index], Table::default())?;
            writer.flush()?;
        }
        Ok(())
    };
    let mut console = common.console();
    if flags.seed != 0 && flags.seconds.is_none() {
        console.note("--seed has no effect without --seconds");
    }
    if !inputs.hint_if_typed(&console) {
        let total = built_in.filter(|_| flags.seconds.is_none()).map(|_| set.len() as u64);
        console.start_bar(Unit::Boards, total);
    }

    let limit = flags.judge.map_or(flags.max_moves, |judge| judge.limit);
    let question = Question { judge: flags.judge, limit };
    let max_failures = flags.max_failures.unwrap_or(match flags.seconds {
        Some(_) => 1,
        None if is_program => 10,
        None => u64::MAX,
    });
    let checker =
        Checker { question, pool: &pool, max_failures, on_failure: &on_failure, monitor: &MONITOR };
    let mut report = Report::default();
    let checked = if let Some(judge) = built_in {
        let fresh = check::fresh_boards(&set, judge, flags.seed, flags.seconds.unwrap_or_default());
        checker.check_boards(&program, set.iter().cloned().chain(fresh), &mut report).map(drop)
    } else {
        let mut source = Source::inputs(inputs.list, flags.reading.options());
        source.settings.rules.only = flags.judge.map(|judge| judge.puzzle);
        let totals = match answers {
            Some(file) => checker.check_answers(file, source, &mut report),
            None => checker.check_input(&program, source, &mut report),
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
        print(report.summary(&source_name(&flags, set.len() as u64, report.checked)));
        if let Some(failure) = report.smallest.as_mut().filter(|_| is_program) {
            let shrinks = flags.shrink || built_in.is_some() && !flags.no_shrink;
            checker.explain(&program, failure, shrinks)?;
        }
        report.details(&question, is_program).into_iter().for_each(print);
        if is_program && report.passed() {
            print(format_args!("to try harder, {}", advice(&flags)));
        }
    }
    if built_in.is_some() && os::stdin_has_data() {
        print("warning: standard input was not read; to check its boards, name - as the file");
    }
    failure_writer.into_inner().finish()?;
    let board = report.smallest.as_ref().map(|failure| failure.attempt.board.to_string());
    let written = out.put(board.unwrap_or_default().as_bytes()).and_then(|()| out.finish());
    failures.finish_after(written)?;
    Ok(if report.passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Says where the boards came from. `built_in` is the size of the built-in set, or 0 without one.
fn source_name(flags: &Flags, built_in: u64, checked: u64) -> String {
    match &flags.boards {
        Some(path) if path.as_os_str() != "-" => shown_path(path),
        _ if built_in == 0 => "standard input".into(),
        _ if checked <= built_in => "the built-in set".into(),
        _ => format!("the built-in set, then fresh ones of seed {}", flags.seed),
    }
}

fn advice(flags: &Flags) -> &'static str {
    match (flags.seconds, flags.judge, &flags.boards) {
        (Some(_), ..) => "raise --seconds, or change --seed",
        (None, Some(_), None) => "add --seconds 60",
        _ => "use --judge and --seconds 60, with no file",
    }
}
