//! `tiltmill bench`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::{Value, json};

use super::console::{Console, MONITOR, Unit};
use super::files::{Inputs, ReadFlags};
use super::{Common, values};
use crate::batch::{KeepBoards, Source};
use crate::board::{Board, Boards, Limit, Puzzle};
use crate::engine::EngineSpec;
use crate::error::{Error, Result};
use crate::lab::{Race, Sample, Standing};
use crate::output::Format;
use crate::parallel::{Flow, WorkerPool};
use crate::simd::Simd;
use crate::table::{Kind, Table};

/// Race the engines on your own boards, and fail if two disagree
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill bench boards.txt
  tiltmill bench boards.txt --engine packed/bitset --engine dense/stamps -o bench.csv
  tiltmill bench boards.txt --engine dense/bytes --baseline dense/bitset
  tiltmill bench --list")]
pub(super) struct Flags {
    /// Board files, each raced on its own [default: standard input, also named by -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// An engine to race [default: all]
    #[arg(long = "engine", value_name = "NAME", value_parser = values::engine)]
    engines: Vec<EngineSpec>,
    /// The engine that the others are compared with [default: bitset if it runs, else the first]
    #[arg(long, value_name = "ENGINE", value_parser = values::engine)]
    baseline: Option<EngineSpec>,
    /// The most moves that a win may take
    #[arg(long, value_name = "N|none", default_value = "10", value_parser = values::limit)]
    max_moves: Limit,
    /// The widest vector instructions to use
    #[arg(long, value_name = "SET", default_value = "auto", value_parser = values::simd())]
    simd: Simd,
    /// What to write [default: by the extension of -o, or else table]
    #[arg(long, value_parser = values::format(&Format::TEXT_OR_TABLES, "table"))]
    format: Option<Format>,
    /// Print the names that --engine takes
    #[arg(long, conflicts_with_all = ["files", "engines", "baseline", "format"])]
    list: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

const COLUMNS: [(&str, Kind); 17] = [
    ("input", Kind::Text),
    ("puzzle", Kind::Text),
    ("engine", Kind::Text),
    ("encoding", Kind::Text),
    ("visited", Kind::Text),
    ("simd", Kind::Text),
    ("threads", Kind::Integer),
    ("max_moves", Kind::Integer),
    ("boards", Kind::Integer),
    ("ns_per_board", Kind::Float),
    ("spread", Kind::Float),
    ("expanded_per_board", Kind::Float),
    ("state_bits", Kind::Integer),
    ("visited_bytes", Kind::Integer),
    ("ratio", Kind::Float),
    ("ratio_low", Kind::Float),
    ("ratio_high", Kind::Float),
];

/// For all the races of a run together.
const BUDGET: Duration = Duration::from_secs(25);

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    if flags.list {
        let names: String =
            EngineSpec::all().into_iter().map(|engine| engine.name + "\n").collect();
        let out = common.destination(&Inputs::default())?;
        out.put(names.as_bytes())?;
        return out.finish().map(|()| ExitCode::SUCCESS);
    }
    let format = common.format(flags.format, &Format::TEXT_OR_TABLES)?;
    let inputs = Inputs::named(&flags.files)?;
    let out = common.destination(&inputs)?;
    race_all(&flags, format, inputs, common)?.write(format, &out)?;
    out.finish().map(|()| ExitCode::SUCCESS)
}

fn race_all(flags: &Flags, format: Format, inputs: Inputs, common: &Common) -> Result<Table> {
    let mut console = common.console();
    let samples = read_samples(flags, inputs, &common.pool()?, &console)?;
    if samples.is_empty() {
        return Err(Error::failed("there is no board to race on"));
    }

    let threads = common.threads.map_or(1, usize::from);
    let mut race = Race::new(flags.max_moves).budget(BUDGET / samples.len() as u32);
    (race.simd, race.threads) = (flags.simd, threads.min(WorkerPool::all_cores()));
    if !flags.engines.is_empty() {
        race.engines.clone_from(&flags.engines);
    }
    race = flags.baseline.iter().fold(race, |race, engine| race.baseline(&engine.name));
    let (race, baseline) = race.with_baseline()?;

    console.start_bar(Unit::Share, Some(samples.len() as u64));
    let (is_for_people, mut rows) = (format == Format::Text, Vec::new());
    for (input, boards) in samples {
        for (place, standing) in race.run(&boards)?.iter().enumerate() {
            let mut row = vec![json!(input), json!(boards[0].puzzle().name())];
            row.extend(values_of(standing, threads, flags.max_moves));
            row.extend(is_for_people.then(|| json!(mark(standing, place == baseline))));
            rows.push(row);
        }
        MONITOR.advance(1);
    }
    console.summary("the engines agreed, and were timed");
    let names: Vec<_> =
        COLUMNS.into_iter().chain(is_for_people.then_some(("", Kind::Text))).collect();
    Ok(Table::from_rows(&names, &rows))
}

/// A sample of each puzzle in each input, with the input's name.
fn read_samples(
    flags: &Flags,
    inputs: Inputs,
    pool: &WorkerPool,
    console: &Console,
) -> Result<Vec<(String, Vec<Board>)>> {
    inputs.hint_if_typed(console);
    let mut all = Vec::new();
    for input in inputs.list {
        let (name, mut samples) = (input.name(), Puzzle::ALL.map(|_| Sample::default()));
        let mut keep = |kept: Boards, _| {
            kept.grids().for_each(|grid| samples[grid.puzzle() as usize].offer(grid));
            Ok(Flow::Continue)
        };
        let mut source = Source::inputs(vec![input], flags.reading.options());
        source.settings.rules.simd = flags.simd;
        console.note_text(&source.run(&KeepBoards, pool, &MONITOR, &mut keep)?);
        let filled = samples.into_iter().filter(|sample| !sample.boards.is_empty());
        all.extend(filled.map(|sample| (name.clone(), sample.boards)));
    }
    Ok(all)
}

/// The columns from `engine` on.
fn values_of(standing: &Standing, threads: usize, limit: Limit) -> [Value; 15] {
    let rounded = |value: f64, scale: f64| (value * scale).round() / scale;
    let [ratio_low, ratio, ratio_high] = rounded_ratios(standing);
    [
        json!(standing.engine),
        json!(standing.encoding),
        json!(standing.visited),
        json!(standing.simd),
        json!(threads),
        json!(limit.get()),
        json!(standing.boards),
        json!(rounded(standing.ns_per_board, 10.0)),
        json!(rounded(standing.spread, 1000.0)),
        json!(standing.expanded_per_board.map(|expanded| rounded(expanded, 100.0))),
        json!(standing.state_bits),
        json!(standing.visited_bytes),
        json!(ratio),
        json!(ratio_low),
        json!(ratio_high),
    ]
}

/// The ratio between the ends of its interval, which are rounded outward. Each has three decimals,
/// or more if it needs them for three digits.
fn rounded_ratios(&Standing { ratio, ratio_low, ratio_high, .. }: &Standing) -> [f64; 3] {
    let scale = 10f64.powi((2 - ratio_low.log10().floor() as i32).max(3));
    let scaled =
        [(ratio_low * scale).floor(), (ratio * scale).round(), (ratio_high * scale).ceil()];
    scaled.map(|value| value / scale)
}

fn mark(standing: &Standing, is_baseline: bool) -> &'static str {
    match rounded_ratios(standing) {
        _ if is_baseline => "baseline",
        [low, _, high] if low <= 1.0 && 1.0 <= high => "~ cannot be told from the baseline",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_rounded_outward_and_marked_if_they_hold_one() {
        let race = Race::new(Limit::JUDGE).only(|name| name == "auto").budget(Duration::ZERO);
        let blank = race.run(&Board::parse_all("oo").unwrap()).unwrap().remove(0);
        let shown = |ratio_low, ratio, ratio_high| {
            let standing = Standing { ratio, ratio_low, ratio_high, ..blank.clone() };
            (rounded_ratios(&standing), !mark(&standing, false).is_empty())
        };
        assert_eq!(shown(1.0009, 1.0114, 1.0201), ([1.0, 1.011, 1.021], true));
        assert_eq!(shown(1.0019, 1.0114, 1.0201), ([1.001, 1.011, 1.021], false));
        assert_eq!(shown(0.001239, 0.001244, 0.001251), ([0.00123, 0.00124, 0.00126], false));
    }
}
