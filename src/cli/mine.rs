//! `tiltmill mine`.

use std::process::ExitCode;
use std::time::Duration;

use super::console::{MONITOR, Unit};
use super::files::Inputs;
use super::{Common, signals, values};
use crate::board::Puzzle;
use crate::output::Format;
use crate::system::{Result, counted};
use crate::tools::generate::options::default_size;
use crate::tools::mine::Mine;

/// Search for the boards whose shortest solution is longest
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("effort").required(true).args(["seconds", "steps"]))]
#[command(after_help = "\
Examples:
  tiltmill mine --puzzle marbles --seconds 20
  tiltmill mine --puzzle coins --size 8x8 --steps 100k --top 5 -o hard.txt

Ctrl-C ends the search early, and still writes what was found.")]
pub(super) struct Flags {
    /// Which puzzle
    #[arg(long, value_parser = values::puzzle())]
    puzzle: Puzzle,
    /// The size, border included [default: the judge's largest]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = values::size)]
    size: Option<[usize; 2]>,
    /// Search for this long
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    seconds: Option<Duration>,
    /// Try this many layouts, which gives the same boards on every run
    #[arg(long, value_name = "N", value_parser = values::positive)]
    steps: Option<u64>,
    /// The random seed
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::whole_number)]
    seed: u64,
    /// How many boards to write, hardest first
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive)]
    top: u64,
    /// What to write [default: by the extension of -o, or else text]
    #[arg(long, value_parser = values::format(&Format::BOARDS, "text"))]
    format: Option<Format>,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let Flags { puzzle, size, seconds: time, steps, seed, top, format } = flags;
    let steps = steps.unwrap_or(u64::MAX);
    let size = size.map_or(default_size(puzzle), Into::into);
    let mine = Mine { puzzle, steps, time, size, seed, top: top as usize, threads: common.threads };
    let total = mine.checked_total()?;
    let format = common.format(format, &Format::BOARDS)?;
    signals::finish_on_interrupt();
    let out = common.destination(&Inputs::default())?;
    let mut console = common.console();

    console.start_bar(Unit::Share, Some(total));
    let found = mine.search(&MONITOR, |longest| {
        console.set_message(format!("best so far: {}", counted(longest.into(), "move")));
        MONITOR.check()
    })?;
    console.end_bar();

    if (found.hardest.len() as u64) < top {
        console.note(format_args!("found only {}", counted(found.hardest.len() as u64, "board")));
    }
    found.hardest.write_as(format, 0.., &out)?;
    out.finish()?;
    let best = counted(found.moves[0].into(), "move");
    let tried = counted(found.steps, "layout");
    console.summary(format_args!("the best needs {best}; {tried} tried"));
    Ok(ExitCode::SUCCESS)
}
