//! `tiltmill bench`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::{Value, json};

use super::console::Unit;
use super::files::Inputs;
use super::{Common, values};
use crate::batch::{KeepBoards, Pipeline};
use crate::board::{Boards, Limit, Puzzle};
use crate::engine::EngineSpec;
use crate::error::{Error, Result};
use crate::input::ReadRules;
use crate::lab::{Race, Sample};
use crate::output::report::{Layout, report};
use crate::parallel::{Flow, Observer};
use crate::simd::Simd;

/// Race the engines on your own boards, and fail if two disagree
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill bench boards.txt
  tiltmill bench boards.txt --engine packed/bitset --engine dense/stamps -o bench.csv
  tiltmill bench --list")]
pub(super) struct Flags {
    /// Board files, each raced on its own [default: standard input, also named by -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// An engine to race [default: all]
    #[arg(long = "engine", value_name = "NAME", value_parser = values::engine)]
    engines: Vec<EngineSpec>,
    /// The most moves that a win may take
    #[arg(long, value_name = "N|none", default_value = "10", value_parser = values::limit)]
    max_moves: Limit,
    /// The widest vector instructions to use
    #[arg(long, value_name = "SET", default_value = "auto", value_parser = values::simd())]
    simd: Simd,
    /// What to write [default: by the extension of -o, or else table]
    #[arg(long, value_parser = values::one_of(LAYOUTS.into()))]
    format: Option<Layout>,
    /// Print the names that --engine takes
    #[arg(long, conflicts_with_all = ["files", "engines", "format"])]
    list: bool,
}

const LAYOUTS: [(&str, Layout); 3] =
    [("table", Layout::Table), ("csv", Layout::Csv), ("jsonl", Layout::Jsonl)];

const COLUMNS: [&str; 14] = [
    "input",
    "puzzle",
    "engine",
    "encoding",
    "visited",
    "simd",
    "threads",
    "max_moves",
    "boards",
    "ns_per_board",
    "spread",
    "expanded_per_board",
    "state_bits",
    "visited_bytes",
];

/// For all the races of a run together.
const BUDGET: Duration = Duration::from_secs(25);

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let (text, out) = if flags.list {
        let names = EngineSpec::all().into_iter().map(|engine| engine.name + "\n");
        (names.collect(), common.destination(&Inputs::default())?)
    } else {
        let by_extension =
            LAYOUTS.into_iter().find(|(name, _)| common.extension().as_deref() == Some(name));
        let layout = match flags.format.or(by_extension.map(|(_, layout)| layout)) {
            Some(layout) => layout,
            None => common.refuse_false_extension(".csv or .jsonl").map(|()| Layout::Table)?,
        };
        let inputs = Inputs::named(&flags.files)?;
        let out = common.destination(&inputs)?;
        (report(layout, &COLUMNS, &race_all(flags, inputs, common)?), out)
    };
    out.put(String::as_bytes(&text))?;
    out.finish().map(|()| ExitCode::SUCCESS)
}

fn race_all(flags: Flags, inputs: Inputs, common: &Common) -> Result<Vec<Vec<Value>>> {
    let (pool, mut console) = (common.pool()?, common.console());
    inputs.hint_if_typed(&console);
    let rules = ReadRules { simd: flags.simd, ..ReadRules::default() };
    let mut heats = Vec::new();
    for input in inputs.list {
        let (name, mut samples) = (input.name(), Puzzle::ALL.map(|_| Sample::default()));
        let mut keep = |(kept, ()): (Boards, ()), _| {
            kept.grids().for_each(|grid| samples[grid.puzzle() as usize].offer(grid));
            Ok(Flow::Continue)
        };
        console.note_text(&Pipeline { rules, ..Pipeline::new(&pool, &()) }.run(
            vec![input],
            KeepBoards(()),
            &mut keep,
        )?);
        heats.extend(
            samples
                .into_iter()
                .filter(|sample| !sample.boards.is_empty())
                .map(|sample| (name.clone(), sample.boards)),
        );
    }
    if heats.is_empty() {
        return Err(Error::failed("there is no board to race on"));
    }

    let mut race = Race::new(flags.max_moves).budget(BUDGET / heats.len() as u32);
    (race.simd, race.threads) = (flags.simd, common.threads.unwrap_or(1));
    if !flags.engines.is_empty() {
        race.engines = flags.engines;
    }
    console.start_bar(Unit::Share, Some(heats.len() as u64));
    let mut rows = Vec::new();
    for (input, boards) in heats {
        let rounded = |value: f64, scale: f64| (value * scale).round() / scale;
        rows.extend(race.run(&boards)?.into_iter().map(|standing| {
            vec![
                json!(input),
                json!(boards[0].puzzle().name()),
                json!(standing.engine),
                json!(standing.encoding),
                json!(standing.visited),
                json!(standing.simd),
                json!(race.threads),
                json!(flags.max_moves.get()),
                json!(standing.boards),
                json!(rounded(standing.ns_per_board, 10.0)),
                json!(rounded(standing.spread, 1000.0)),
                json!(standing.expanded_per_board.map(|expanded| rounded(expanded, 100.0))),
                json!(standing.state_bits),
                json!(standing.visited_bytes),
            ]
        }));
        console.advance(1);
    }
    console.summary("the engines agreed, and were timed");
    Ok(rows)
}
