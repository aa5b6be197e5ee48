//! `tiltmill generate`.

use std::process::ExitCode;

use super::console::{MONITOR, Unit};
use super::files::Inputs;
use super::{Common, values};
use crate::board::Puzzle;
use crate::output::Format;
use crate::system::{Result, counted};
use crate::tools::generate::{Generator, GeneratorOptions, Sizes, Walls, Wanted};

/// Write random boards, the same for a seed on every machine and in every release
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill generate --puzzle marbles --count 1M -o boards.tmb
  tiltmill generate --puzzle coins --count 100 --size 4..10x4..10 --walls 0..0.6 --seed 7
  tiltmill generate --puzzle marbles --count 5 --moves 20..
  tiltmill generate --puzzle marbles --count 40k --moves 1..40 --climb -o boards.tmb")]
pub(super) struct Flags {
    /// Which puzzle
    #[arg(long, value_parser = values::puzzle())]
    puzzle: Puzzle,
    /// How many boards, like 2500000 or 2.5M
    #[arg(long, value_name = "N", value_parser = values::count)]
    count: u64,
    /// The size, border included: 10, 8x12, or ranges like 5..10x5..10 [default: the judge's largest]
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Sizes>,
    /// The chance of a wall, 0 to 1, or a range from which each board draws its own
    #[arg(long, value_name = "CHANCE", default_value = "0.25")]
    walls: Walls,
    /// The random seed [default: a hash of --size, --walls, --moves and --climb]
    #[arg(long, value_name = "N", value_parser = values::whole_number)]
    seed: Option<u64>,
    /// The index of the first board
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::count)]
    start: u64,
    /// Draw each board again until its answer with no limit is in this range
    #[arg(long, value_name = "RANGE|unsolvable")]
    moves: Option<Wanted>,
    /// Reach each answer of --moves A..B in turn, by changing a board a little at a time
    #[arg(long, requires = "moves")]
    climb: bool,
    /// What to write [default: by the extension of -o, or else text]
    #[arg(long, value_parser = values::format(&Format::BOARDS, "text"))]
    format: Option<Format>,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let Flags { puzzle, count, size, walls, seed, start, moves, climb, format } = flags;
    let sizes = size.unwrap_or(GeneratorOptions::standard(puzzle).sizes);
    let options = GeneratorOptions {
        puzzle,
        sizes,
        walls: walls.0,
        named_seed: seed,
        wanted: moves,
        climbs: climb,
    };
    let generator = Generator { options, start, count, threads: None };
    let source = generator.source()?;
    let format = common.format(format, &Format::BOARDS)?;

    let out = common.destination(&Inputs::default())?;
    let mut console = common.console();
    // In a pipe, the command that reads the boards shows its own progress bar.
    let is_file = out.is_regular_file();
    if is_file {
        console.start_bar(Unit::Boards, Some(count));
    }
    source.write_boards(format, &out, &common.pool()?, &MONITOR)?;
    out.finish()?;
    if is_file {
        console.summary(format_args!("{} written", counted(count, "board")));
    }
    Ok(ExitCode::SUCCESS)
}
