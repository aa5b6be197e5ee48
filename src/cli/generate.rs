//! `tiltmill generate`.

use std::ops::RangeInclusive;
use std::process::ExitCode;

use super::Common;
use super::console::Unit;
use super::files::Inputs;
use super::values::{self, MAX_INDEX, Parsed, Sizes};
use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::explore::Chance;
use crate::explore::generate::{GeneratorOptions, Wanted, generate};
use crate::parallel::Observer;
use crate::text::counted;

/// Write random boards, the same for a seed on every machine and in every release
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill generate --puzzle marbles --count 1M -o boards.txt
  tiltmill generate --puzzle coins --count 100 --size 4..10x4..10 --walls 0..0.6 --seed 7
  tiltmill generate --puzzle marbles --count 5 --moves 20..")]
pub(super) struct Flags {
    /// Which puzzle
    #[arg(long, value_parser = values::puzzle())]
    puzzle: Puzzle,
    /// How many boards, like 2500000 or 2.5M
    #[arg(long, value_name = "N", value_parser = values::count)]
    count: u64,
    /// Border included; either may be a range [default: the judge's largest]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = values::sizes)]
    size: Option<Sizes>,
    /// The chance of a wall, 0 to 1, or a range from which each board draws its own
    #[arg(long, value_name = "CHANCE", default_value = "0.25", value_parser = walls)]
    walls: RangeInclusive<Chance>,
    /// Names the stream of boards
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::seed)]
    seed: u64,
    /// Begin with this board of the stream
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::count)]
    start: u64,
    /// Draw each board anew until its unlimited answer fits
    #[arg(long, value_name = "RANGE|unsolvable", value_parser = wanted)]
    moves: Option<Wanted>,
}

fn walls(text: &str) -> Parsed<RangeInclusive<Chance>> {
    let chance = |text: &str| {
        text.parse().ok().and_then(Chance::new).ok_or("expected a chance from 0 to 1".into())
    };
    values::range(text, Chance::percent(0)..=Chance::percent(100), chance)
}

fn wanted(text: &str) -> Parsed<Wanted> {
    if text == "unsolvable" {
        return Ok(Wanted::Unsolvable);
    }
    match values::range(text, 0..=MAX_INDEX, values::count)? {
        moves if *moves.end() == 0 => Err("no board is won in 0 moves".into()),
        moves => Ok(Wanted::Moves(moves)),
    }
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let Flags { puzzle, count, size, walls, seed, start, moves } = flags;
    let standard = GeneratorOptions::standard(puzzle);
    let [rows, cols] = size.unwrap_or([standard.rows, standard.cols]);
    values::require_room(puzzle, [*rows.end(), *cols.end()])?;
    common.refuse_false_extension(".txt")?;
    if start + count > MAX_INDEX + 1 {
        return Err(Error::usage("with this --start and --count, an index is past 2^63 - 1"));
    }

    let (out, mut console) = (common.destination(&Inputs::default())?, common.console());
    // The far end of a pipe has the terminal for its own bar.
    let is_file = out.is_regular_file();
    if is_file {
        console.start_bar(Unit::Boards, Some(count));
    }
    let options = GeneratorOptions { puzzle, rows, cols, walls, seed, wanted: moves };
    generate(&common.pool()?, &options, start..start + count, |text, boards| {
        console.advance(boards);
        out.put(text)
    })?;
    out.finish()?;
    if is_file {
        console.summary(format_args!("{} written", counted(count, "board")));
    }
    Ok(ExitCode::SUCCESS)
}
