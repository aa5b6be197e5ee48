//! `tiltmill solve`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use super::console::{self, MONITOR};
use super::files::{Inputs, ReadFlags};
use super::values::{self, Parsed};
use super::{Common, exit};
use crate::board::{Judge, Limit};
use crate::columns::{Column, Columns, Results};
use crate::engine::EngineSpec;
use crate::input::{ReadOptions, ReadReport, ReadRules};
use crate::output::Format;
use crate::pipeline::{Batch, Output, Source, Tag, Written};
use crate::system::os::cleanup;
use crate::system::{Error, Result, Simd, counted, shown};
use crate::table::KeptColumns;

/// Solve boards: a line a board, the fewest moves or -1, or a table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill solve boards.txt --path
  tiltmill solve boards.txt --max-moves none --stats -o results.parquet
  tiltmill solve boards.tmb --max-moves none --board --move-values --folds 10 -o set.parquet
  tiltmill solve replies.jsonl --grade reply --free-text --keep-column id -o grades.parquet
  tiltmill solve boards.txt --judge 15644")]
pub(super) struct Flags {
    /// Board files, tables or folders of Parquet, in order [default: standard input, also named by -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to write [default: by the extension of -o, or else answers]
    #[arg(long, value_parser = values::format(&Format::TEXT_OR_TABLES, "answers"))]
    format: Option<Format>,
    /// The most moves that a win may take [default: 10; with --grade, none]
    #[arg(long, value_name = "N|none", value_parser = values::limit)]
    max_moves: Option<Limit>,
    /// Add the alphabetically first shortest path
    #[arg(long)]
    path: bool,
    /// In a table, add the counts of states and of shortest solutions
    #[arg(long)]
    stats: bool,
    /// In a table, add the board, its rows joined by /
    #[arg(long)]
    board: bool,
    /// In a table, add the first moves of all shortest wins
    #[arg(long)]
    best_moves: bool,
    /// In a table, add the one of the board's turns and mirror images that sorts first
    #[arg(long)]
    canonical: bool,
    /// In a table, add a verdict on the moves in this column of the input, and their first mistake
    #[arg(long, value_name = "COLUMN", conflicts_with_all = ["extract", "judge"])]
    grade: Option<String>,
    /// Read the column of --grade as a model's replies, and add the moves that were read
    #[arg(long, requires = "grade")]
    free_text: bool,
    /// In a table, add the fewest moves of a win that begins with each move
    #[arg(long)]
    move_values: bool,
    /// In a table, add the unlimited answer with the other piece taken off
    #[arg(long)]
    solo: bool,
    /// In a table, add a fold from 0 to N-1, which boards with the same walls share
    #[arg(long, value_name = "N", value_parser = folds)]
    folds: Option<NonZeroU32>,
    /// In a table, add this column of the input
    #[arg(long = "keep-column", value_name = "NAME", conflicts_with_all = ["extract", "judge"])]
    kept_columns: Vec<String>,
    /// In a table, add a column with this text in every row
    #[arg(long = "tag", value_name = "NAME=VALUE", value_parser = tag)]
    tags: Vec<Tag>,
    /// In a table, the first board's index [default: 0]
    #[arg(long, value_name = "N", value_parser = values::count)]
    first_index: Option<u64>,
    /// Print what this Baekjoon problem's judge expects
    #[arg(long, value_name = "PROBLEM", value_parser = values::judge())]
    #[arg(conflicts_with_all = ["max_moves", "path"])]
    judge: Option<Judge>,
    /// Give a bad board the line `error`, and go on
    #[arg(long)]
    keep_going: bool,
    /// auto, bitset, textbook, or any other in `tiltmill bench --list`
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = values::engine)]
    engine: EngineSpec,
    /// The widest vector instructions to use
    #[arg(long, value_name = "SET", default_value = "auto", value_parser = values::simd())]
    simd: Simd,
    #[command(flatten)]
    reading: ReadFlags,
}

fn folds(text: &str) -> Parsed<NonZeroU32> {
    let folds = values::within(text, 1..=u32::MAX.into())?;
    Ok(NonZeroU32::new(folds as u32).expect("1 or more"))
}

fn tag(text: &str) -> Parsed<Tag> {
    let (name, value) =
        text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=VALUE")?;
    Ok(Tag { name: name.into(), value: value.into() })
}

impl Flags {
    fn format(&self, common: &Common) -> Result<Format> {
        let format = common.format(self.format, &Format::TEXT_OR_TABLES)?;
        let table_options = [
            ("--stats", self.stats),
            ("--board", self.board),
            ("--best-moves", self.best_moves),
            ("--canonical", self.canonical),
            ("--grade", self.grade.is_some()),
            ("--move-values", self.move_values),
            ("--solo", self.solo),
            ("--folds", self.folds.is_some()),
            ("--keep-column", !self.kept_columns.is_empty()),
            ("--tag", !self.tags.is_empty()),
            ("--first-index", self.first_index.is_some()),
        ];
        match (format, self.judge, table_options.into_iter().find(|(_, given)| *given)) {
            (Format::Text, _, Some((option, _))) => Err(Error::usage(format!(
                "{option} is for tables: add --format csv, jsonl or parquet"
            ))),
            (_, Some(_), _) if format.is_table() => {
                Err(Error::usage("--judge prints what a judge expects, not a table"))
            }
            _ => Ok(format),
        }
    }

    fn limit(&self) -> Result<Limit> {
        match (self.judge, &self.grade, self.max_moves) {
            (Some(judge), ..) => Ok(judge.limit),
            (None, None, limit) => Ok(limit.unwrap_or_default()),
            (None, Some(_), None | Some(Limit::NONE)) => Ok(Limit::NONE),
            (None, Some(_), Some(_)) => {
                Err(Error::usage("--grade works with no limit: leave out --max-moves"))
            }
        }
    }

    fn batch(&self, common: &Common) -> Result<Batch> {
        let columns = Columns {
            table: true,
            path: self.judge.map_or(self.path, |judge| judge.wants_path),
            stats: self.stats,
            board: self.board,
            best_moves: self.best_moves,
            canonical: self.canonical,
            grade: self.grade.is_some(),
            free_text: self.free_text,
            move_values: self.move_values,
            solo: self.solo,
            folds: self.folds,
        };
        let Flags { simd, keep_going, .. } = *self;

        let rules = ReadRules { simd, keep_going, only: self.judge.map(|judge| judge.puzzle) };
        Ok(Batch {
            engine: self.engine.clone(),
            limit: self.limit()?,
            columns,
            rules,
            threads: common.threads,
        })
    }
}

/// Refuses a tag whose name is taken. Letter case makes no difference, since to SQL it makes none.
fn check_tags<'a>(tags: &'a [Tag], mut taken: Vec<&'a str>) -> Result<()> {
    for Tag { name, .. } in tags {
        if taken.iter().any(|other| other.eq_ignore_ascii_case(name)) {
            let name = shown(name.as_bytes());
            return Err(Error::usage(format!("--tag: a column has the name `{name}` already")));
        }
        taken.push(name);
    }
    Ok(())
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let format = flags.format(common)?;
    let batch = flags.batch(common)?;
    let mut names: Vec<&str> =
        Results::new(batch.limit, batch.columns).columns().into_iter().map(Column::name).collect();
    let kept = KeptColumns::new(&flags.kept_columns, &names);
    names.extend(kept.output_names.iter().map(String::as_str));
    check_tags(&flags.tags, names)?;
    let inputs = Inputs::named(&flags.files)?;
    let out = common.destination(&inputs)?;
    let mut console = common.console();
    inputs.announce(&mut console, &out);

    let options = ReadOptions { guess_column: flags.grade, ..flags.reading.options() };
    let on_bad_board = |error: &Error| {
        // The board may have been cut short by the Ctrl-C that is ending us too.
        cleanup::wait_if_ending();
        exit::record_failure();
        console.error(error);
    };
    let source = Source::inputs(inputs.list, options);
    let output = Output {
        destination: &out,
        format,
        judge: flags.judge,
        first_index: flags.first_index.unwrap_or(0),
        kept: &kept,
        tags: &flags.tags,
        monitor: &MONITOR,
        on_bad_board: &on_bad_board,
    };
    let Written { totals, solved, unreadable } = batch.write(source, &output)?;
    out.finish()?;

    console.note_text(&totals);
    if unreadable > 0 {
        let hint =
            if flags.free_text { "" } else { "\n  = --free-text finds the moves in a reply" };
        console.note(format_args!("{unreadable} of the guesses are unreadable{hint}"));
    }
    let share = 100.0 * solved as f64 / totals.boards.max(1) as f64;
    let within = batch
        .limit
        .get()
        .map_or(String::new(), |moves| format!(" within {}", counted(moves, "move")));
    console
        .summary(format_args!("{}, {share:.1}% solved{within},", counted(totals.boards, "board")));
    if totals.bad_boards == 0 {
        return Ok(ExitCode::SUCCESS);
    }
    let untold = totals.bad_boards.saturating_sub(ReadReport::REPORTED as u64);
    let rest = if untold > 0 { format!(", {untold} of them not shown") } else { String::new() };
    console::print(format_args!("tiltmill: {}{rest}", counted(totals.bad_boards, "bad board")));
    Ok(ExitCode::FAILURE)
}
