//! `tiltmill census`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::Common;
use super::console::Unit;
use super::files::Inputs;
use super::values::{self, Parsed};
use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::explore::records::census::Census;
use crate::output::Destination;
use crate::output::report::{Layout, report};
use crate::text::counted;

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
    /// Write one board with the longest answer to FILE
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

pub(super) fn run(
    Flags { puzzle, size, shard, hardest }: Flags,
    common: &Common,
) -> Result<ExitCode> {
    values::require_room(puzzle, size)?;
    common.refuse_false_extension(".csv")?;
    let census = Census::new(puzzle, size[0], size[1])?;
    let (out, mut console) = (common.destination(&Inputs::default())?, common.console());
    let hardest_out = hardest.map(|path| Destination::open(Some(&path), &[])).transpose()?;
    if hardest_out.as_ref().is_some_and(|other| other.is_same_file_as(&out)) {
        return Err(Error::usage("--hardest and the output are the same file"));
    }
    let turns = census.shard(shard.0, shard.1);
    console.start_bar(Unit::Share, Some(turns.end - turns.start));
    let tally = census.run(&common.pool()?, turns, &console)?;
    console.end_bar();

    let row = |(moves, &boards): (usize, &u64)| match moves {
        0 => Some(vec![json!("unsolvable"), json!(null), json!(boards)]),
        _ => (boards > 0).then(|| vec![json!("solved"), json!(moves), json!(boards)]),
    };
    let rows: Vec<_> = tally.boards.iter().enumerate().filter_map(row).collect();
    out.put(report(Layout::Csv, &["status", "moves", "boards"], &rows).as_bytes())?;
    if let Some(hardest_out) = hardest_out {
        let mut text = Vec::new();
        match &tally.hardest {
            Some((_, board)) => board.write_clean(&mut text),
            None => console.note("no board here can be won, so --hardest has none"),
        }
        hardest_out.put(&text)?;
        hardest_out.finish()?;
    }
    out.finish()?;
    let longest = counted(tally.boards.len() as u64 - 1, "move");
    console.summary(format_args!(
        "{}, of up to {longest}, counted",
        counted(tally.boards.iter().sum(), "board")
    ));
    Ok(ExitCode::SUCCESS)
}
