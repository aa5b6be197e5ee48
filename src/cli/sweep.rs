//! `tiltmill sweep`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::console::{MONITOR, Unit};
use super::count_outputs::CountOutputs;
use super::values::List;
use super::{Common, values};
use crate::board::{Limit, Puzzle};
use crate::output::Format;
use crate::system::{Result, counted};
use crate::tools::generate::options::default_size;
use crate::tools::sweep::Sweep;

/// Count random boards by their answer, over a grid of sizes and wall chances
#[derive(clap::Args)]
#[command(after_help = "\
A LIST is values and stepped ranges, separated by commas.

Examples:
  tiltmill sweep --puzzle marbles --count 100k --size 6..24:2 --walls 0..0.5:0.05 -o sweep.csv
  tiltmill sweep --puzzle coins --count 1M --size 20,10x30 --hardest hard.txt --top 10")]
pub(super) struct Flags {
    /// Which puzzle
    #[arg(long, value_parser = values::puzzle())]
    puzzle: Puzzle,
    /// How many boards at each point, like 2500000 or 2.5M
    #[arg(long, value_name = "N", value_parser = values::count)]
    count: u64,
    /// Sizes, like 6..24:2,10x30; a lone side is a square [default: the judge's largest]
    #[arg(long, value_name = "LIST", value_parser = Sweep::parse_sizes)]
    size: Option<List<(usize, usize)>>,
    /// Chances of a wall, like 0..0.5:0.05
    #[arg(long, value_name = "LIST", default_value = "0.25", value_parser = Sweep::parse_walls)]
    walls: List<f64>,
    /// The random seed [default: for each point, the one that generate would use]
    #[arg(long, value_name = "N", value_parser = values::whole_number)]
    seed: Option<u64>,
    /// The index of each point's first board
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::count)]
    start: u64,
    /// The most moves that a win may take
    #[arg(long, value_name = "N|none", default_value = "none", value_parser = values::limit)]
    max_moves: Limit,
    /// Write the boards with the longest answers to FILE, hardest first, in the format of its extension
    #[arg(long, value_name = "FILE")]
    hardest: Option<PathBuf>,
    /// How many boards --hardest writes
    #[arg(long, value_name = "N", default_value = "1", requires = "hardest")]
    #[arg(value_parser = |text: &str| values::within(text, 1..=1_000_000))]
    top: u64,
    /// What to write [default: by the extension of -o, or else csv]
    #[arg(long, value_parser = values::format(&Format::TABLES, ""))]
    format: Option<Format>,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let Flags { puzzle, count, size, walls, seed, start, max_moves, hardest, top, format } = flags;
    let sizes = size.unwrap_or(vec![default_size(puzzle)]);
    let top = if hardest.is_some() { top as usize } else { 0 };
    let threads = common.threads;
    let sweep = Sweep { puzzle, count, sizes, walls, seed, start, limit: max_moves, top, threads };
    let total = sweep.checked_total()?;
    let outputs = CountOutputs::open(common, common.format(format, &Format::TABLES)?, hardest)?;
    let mut console = common.console();

    console.start_bar(Unit::Boards, Some(total));
    let results = sweep.count_all(&MONITOR)?;
    let indices = results.hardest_indices.iter().copied();
    outputs.write(&console, results.table(), &results.hardest, indices)?;
    console.summary(format_args!("{}{} counted", results.summary(), counted(total, "board")));
    Ok(ExitCode::SUCCESS)
}
