//! `tiltmill census`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::Common;
use super::console::{MONITOR, Unit};
use super::files::Inputs;
use super::values::{self, Parsed};
use crate::output::Format;
use crate::system::error::Result;
use crate::system::text::counted;
use crate::table::{Kind, Table};
use crate::{Census, CensusResults, Outcome, Puzzle};

/// Count every valid board of a size by its unlimited answer, as CSV
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill census --puzzle marbles --size 6x6 --hardest hardest.txt
  tiltmill census --puzzle coins --size 5x5 --shard 3/16 -o part-3.csv")]
pub(super) struct Flags {
    /// Which puzzle
    #[arg(long, value_parser = values::puzzle())]
    puzzle: Puzzle,
    /// Border included
    #[arg(long, value_name = "ROWSxCOLS", value_parser = values::size)]
    size: [usize; 2],
    /// Count only this part; shards 0/N to N-1/N add up to the whole
    #[arg(long, value_name = "I/N", default_value = "0/1", value_parser = shard)]
    shard: (u64, u64),
    /// Write one board with the longest answer to FILE, in the format of its extension
    #[arg(long, value_name = "FILE")]
    hardest: Option<PathBuf>,
}

fn shard(text: &str) -> Parsed<(u64, u64)> {
    let (shard, shards) = text.split_once('/').ok_or("expected I/N, like 3/16")?;
    match (values::count(shard)?, values::positive(shards)?) {
        (shard, shards) if shard < shards => Ok((shard, shards)),
        _ => Err("shards are numbered from 0 to N-1".into()),
    }
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let Flags { puzzle, size: [rows, cols], shard: (index, count), hardest } = flags;
    let mut census = Census::new(puzzle, rows, cols).shard(index, count);
    if let Some(threads) = common.threads {
        census = census.threads(threads);
    }
    let total = census.checked_total()?;
    let format = common.format(None, &[Format::Csv])?;
    let hardest_format = Format::by_name(hardest.as_deref(), &Format::BOARDS)?;
    let out = common.destination(&Inputs::default())?;
    let mut console = common.console();
    let side = common.side_output("--hardest", hardest.as_deref(), &Inputs::default(), &out)?;

    console.start_bar(Unit::Share, Some(total));
    let CensusResults { counts, hardest } = census.count_all(&MONITOR)?;
    console.end_bar();

    let written = table(&counts).write(format, &out);
    hardest.write_as(hardest_format, 0.., &side)?;
    if side.is_wanted() && hardest.is_empty() {
        console.note("no board here can be won, so --hardest has none");
    }
    side.finish_after(written.and_then(|()| out.finish()))?;
    let boards = counted(counts.iter().map(|(_, boards)| boards).sum(), "board");
    let longest = counts.last().and_then(|(outcome, _)| outcome.moves()).unwrap_or(0);
    console
        .summary(format_args!("{boards}, of up to {}, counted", counted(longest.into(), "move")));
    Ok(ExitCode::SUCCESS)
}

fn table(counts: &[(Outcome, u64)]) -> Table {
    let row = |&(outcome, boards): &(Outcome, u64)| {
        vec![json!(outcome.status()), json!(outcome.moves()), json!(boards)]
    };
    let columns = [("status", Kind::Text), ("moves", Kind::Integer), ("boards", Kind::Integer)];
    Table::from_rows(&columns, &counts.iter().map(row).collect::<Vec<_>>())
}
