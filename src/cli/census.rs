//! `tiltmill census`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Common;
use super::console::{MONITOR, Unit};
use super::count_outputs::CountOutputs;
use super::values::{self, Parsed};
use crate::output::Format;
use crate::system::{Result, counted};
use crate::{Census, Puzzle};

const FORMATS: [Format; 2] = [Format::Csv, Format::Parquet];

/// Count every valid board of a size by its answer with no limit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill census --puzzle marbles --size 6x6 --hardest hardest.txt
  tiltmill census --puzzle coins --size 5x5 --shard 3/16 -o part-3.csv")]
pub(super) struct Flags {
    /// Which puzzle
    #[arg(long, value_parser = values::puzzle())]
    puzzle: Puzzle,
    /// The size, border included
    #[arg(long, value_name = "ROWSxCOLS", value_parser = values::size)]
    size: [usize; 2],
    /// Count only this part, and add the column `shard`; 0/N to N-1/N add up to the whole
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Write one board with the longest answer to FILE, in the format of its extension
    #[arg(long, value_name = "FILE")]
    hardest: Option<PathBuf>,
    /// What to write [default: by the extension of -o, or else csv]
    #[arg(long, value_parser = values::format(&FORMATS, ""))]
    format: Option<Format>,
}

fn shard(text: &str) -> Parsed<(u64, u64)> {
    let (index, count) = text.split_once('/').ok_or("expected I/N, like 3/16")?;
    Ok((values::count(index)?, values::count(count)?))
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let Flags { puzzle, size: [rows, cols], shard, hardest, format } = flags;
    let census = Census { puzzle, rows, cols, shard, threads: common.threads };
    let total = census.checked_total()?;
    let outputs = CountOutputs::open(common, common.format(format, &FORMATS)?, hardest)?;
    let mut console = common.console();

    console.start_bar(Unit::Share, Some(total));
    let results = census.count_all(&MONITOR)?;
    outputs.write(&console, results.table(), &results.hardest, 0..)?;
    let boards = counted(results.counts.iter().map(|(_, boards)| boards).sum(), "board");
    let longest = results.counts.last().and_then(|(outcome, _)| outcome.moves()).unwrap_or(0);
    let longest = counted(longest.into(), "move");
    console.summary(format_args!("{boards}, of up to {longest}, counted"));
    Ok(ExitCode::SUCCESS)
}
