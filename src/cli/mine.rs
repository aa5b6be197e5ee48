//! `tiltmill mine`.

use std::process::ExitCode;
use std::time::Duration;

use super::console::Unit;
use super::files::Inputs;
use super::{Common, signals, values};
use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::explore::records::mine::{HardestBoards, Mine};
use crate::parallel::Flow;
use crate::text::counted;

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
    /// Border included [default: the judge's largest]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = values::size)]
    size: Option<[usize; 2]>,
    /// Search for this long
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    seconds: Option<Duration>,
    /// Try this many layouts, which gives the same boards on every run
    #[arg(long, value_name = "N", value_parser = values::positive)]
    steps: Option<u64>,
    /// Names the search
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::seed)]
    seed: u64,
    /// How many boards to write, hardest first
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = |text: &str| values::within(text, 1..=100_000))]
    top: u64,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let Flags { puzzle, size, seconds, steps, seed, top } = flags;
    let [rows, cols] = size.unwrap_or([*puzzle.judge_sides().end(); 2]);
    values::require_room(puzzle, [rows, cols])?;
    common.refuse_false_extension(".txt")?;
    signals::finish_on_interrupt();
    let (out, mut console) = (common.destination(&Inputs::default())?, common.console());
    console.start_bar(Unit::Share, steps.or(seconds.map(|seconds| seconds.as_millis() as u64)));

    let pool = common.pool()?;
    let walkers = if steps.is_some() {
        Mine::WALKERS
    } else {
        Mine::WALKERS.next_multiple_of(pool.threads())
    };
    let (mine, mut tried) = (Mine { puzzle, rows, cols, seed, top: top as usize, walkers }, 0);
    let best = |finds: &HardestBoards| {
        counted(finds.boards().next().map_or(0, |(moves, _)| moves.into()), "move")
    };
    let finds = mine.run(&pool, steps.unwrap_or(u64::MAX), |taken, finds| {
        tried = taken;
        let done = if steps.is_some() { taken } else { console.elapsed().as_millis() as u64 };
        console.set_progress(done, format!("best so far: {}", best(finds)));
        let is_late = seconds.is_some_and(|seconds| console.elapsed() >= seconds);
        if is_late || signals::is_interrupted() { Flow::Stop } else { Flow::Continue }
    })?;
    console.end_bar();

    let found = finds.boards().count() as u64;
    if found == 0 {
        return Err(Error::failed("no board that can be won was found; search for longer"));
    } else if found < top {
        console.note(format_args!("found only {}", counted(found, "board")));
    }
    finds.boards().try_for_each(|(_, text)| out.put(text))?;
    out.finish()?;
    console.summary(format_args!(
        "the best needs {}; {} tried",
        best(&finds),
        counted(tried, "layout")
    ));
    Ok(ExitCode::SUCCESS)
}
