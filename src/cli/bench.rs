//! `tiltmill bench`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::console::{MONITOR, Unit};
use super::files::{Inputs, ReadFlags};
use super::values::List;
use super::{Common, values};
use crate::board::{Limit, Puzzle};
use crate::engine::EngineSpec;
use crate::output::Format;
use crate::pipeline::Source;
use crate::system::{Result, Simd};
use crate::tools::bench::{self, Bench, Race};
use crate::tools::generate::options::default_size;
use crate::tools::sweep::Sweep;

/// Time the engines on your own boards or on random ones, and say which wins
#[derive(clap::Args)]
#[command(after_help = "\
A LIST is values and stepped ranges, separated by commas.

Examples:
  tiltmill bench boards.txt
  tiltmill bench --puzzle marbles --size 8..32:8 --max-moves 10,none -o race.csv
  tiltmill bench boards.txt --engine 'packed/*' --engine auto
  tiltmill bench boards.txt --engine dense/bytes --baseline dense/bitset --count 20k
  tiltmill bench --list")]
pub(super) struct Flags {
    /// Board files, each raced on its own [default: standard input, also named by -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Race on random boards of this puzzle, in place of files
    #[arg(long, value_parser = values::puzzle())]
    #[arg(conflicts_with_all = ["files", "extract", "board_column"])]
    puzzle: Option<Puzzle>,
    /// Their sizes, like 8..64:8,10x30; a lone side is a square [default: the judge's largest]
    #[arg(long, value_name = "LIST", value_parser = Sweep::parse_sizes)]
    #[arg(requires = "puzzle", conflicts_with = "files")]
    size: Option<List<(usize, usize)>>,
    /// Their chances of a wall, like 0..0.5:0.1
    #[arg(long, value_name = "LIST", default_value = "0.25", value_parser = Sweep::parse_walls)]
    #[arg(requires = "puzzle", conflicts_with = "files")]
    walls: List<f64>,
    /// The seed of the random boards [default: as in generate], or of a file's sample [default: 0]
    #[arg(long, value_name = "N", value_parser = values::whole_number)]
    seed: Option<u64>,
    /// Time every engine on this many boards [default: enough for a verdict, usually 4,096]
    #[arg(long, value_name = "N", value_parser = values::count)]
    count: Option<u64>,
    /// An engine to race; a * stands for any text [default: each distinct engine]
    #[arg(long = "engine", value_name = "NAME")]
    engines: Vec<String>,
    /// The engine that the others are compared with [default: bitset if it runs, else the first]
    #[arg(long, value_name = "ENGINE")]
    baseline: Option<String>,
    /// The most moves that a win may take, or several limits, like 10,none
    #[arg(long, value_name = "N|none", default_value = "10", value_parser = values::limit)]
    #[arg(value_delimiter = ',')]
    max_moves: Vec<Limit>,
    /// The widest vector instructions to use
    #[arg(long, value_name = "SET", default_value = "auto", value_parser = values::simd())]
    simd: Simd,
    /// What to write [default: by the extension of -o, or else table]
    #[arg(long, value_parser = values::format(&Format::TEXT_OR_TABLES, "table"))]
    format: Option<Format>,
    /// Print the names that --engine takes
    #[arg(long, conflicts_with_all = ["files", "puzzle", "count", "engines", "baseline", "format"])]
    list: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    if flags.list {
        let names: String =
            EngineSpec::all().into_iter().map(|engine| engine.name + "\n").collect();
        return common.write_text(names.as_bytes());
    }
    let format = common.format(flags.format, &Format::TEXT_OR_TABLES)?;
    let mut bench = Bench::new(flags.race(common)?);
    let inputs =
        if flags.puzzle.is_some() { Inputs::default() } else { Inputs::named(&flags.files)? };
    let out = common.destination(&inputs)?;
    let mut console = common.console();
    if let Some(puzzle) = flags.puzzle {
        let sizes = flags.size.unwrap_or(vec![default_size(puzzle)]);
        bench = bench.random(puzzle, &sizes, &flags.walls, flags.seed)?;
    }
    inputs.hint_if_typed(&console);
    let pool = common.pool()?;
    for input in inputs.list {
        let name = input.name();
        let mut source = Source::inputs(vec![input], flags.reading.options());
        source.settings.rules.simd = flags.simd;
        console.note_text(&bench.read(&name, source, flags.seed.unwrap_or(0), &pool, &MONITOR)?);
    }

    console.start_bar(Unit::Share, Some(bench.steps()));
    let standings = bench.run_under(&MONITOR)?;
    console.end_bar();
    bench::write_as(&standings, format, &out)?;
    out.finish()?;
    if standings.iter().any(|standing| standing.caution.is_some()) && format != Format::Text {
        console.note("some rows have a caution, which says why their ratios give no verdict");
    }
    console.summary("the engines followed the rules, and were timed");
    Ok(ExitCode::SUCCESS)
}

impl Flags {
    /// Checks the race at once, so that a mistake is found before a long input is read.
    fn race(&self, common: &Common) -> Result<Race> {
        let mut race =
            self.max_moves.iter().copied().fold(Race::new(self.max_moves[0]), Race::also_with);
        race.simd = self.simd;
        if !self.engines.is_empty() {
            race = race.engines(&self.engines);
        }
        race = self.baseline.iter().fold(race, |race, name| race.baseline(name));
        race = self.count.into_iter().fold(race, Race::count);
        race = common.threads.into_iter().fold(race, Race::threads);
        race.checked()
    }
}
