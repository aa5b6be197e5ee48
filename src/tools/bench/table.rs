//! Standings as the table that `tiltmill bench` writes, for programs and for people.

use std::path::Path;

use serde_json::{Value, json};

use super::Standing;
use crate::output::{Destination, Format};
use crate::system::error::{Error, Result};
use crate::system::text::{counted, shown};
use crate::table::Kind::{self, Float, Integer, Text};
use crate::table::Table;

/// A column's name, its kind, and its value in a row.
type Definition = (&'static str, Kind, fn(&Standing) -> Value);

const COLUMNS: [Definition; 28] = [
    ("input", Text, |row| json!(row.input)),
    ("puzzle", Text, |row| json!(row.puzzle.map(|puzzle| puzzle.name()))),
    ("engine", Text, |row| json!(row.engine)),
    ("encoding", Text, |row| json!(row.encoding)),
    ("visited", Text, |row| json!(row.visited)),
    ("simd", Text, |row| json!(row.simd)),
    ("threads", Integer, |row| json!(row.threads)),
    ("max_moves", Integer, |row| json!(row.limit.get())),
    ("boards", Integer, |row| json!(row.boards)),
    ("ns_per_board", Float, |row| json!(rounded(row.ns_per_board, 1))),
    ("spread", Float, |row| json!(rounded(row.spread, 3))),
    ("expanded_per_board", Float, |row| json!(row.expanded_per_board.map(|n| rounded(n, 2)))),
    ("state_bits", Integer, |row| json!(row.state_bits)),
    ("visited_bytes", Integer, |row| json!(row.visited_bytes)),
    ("ratio", Float, |row| json!(rounded_ratios(row)[1])),
    ("ratio_low", Float, |row| json!(rounded_ratios(row)[0])),
    ("ratio_high", Float, |row| json!(rounded_ratios(row)[2])),
    ("rows", Integer, |row| json!(row.rows)),
    ("cols", Integer, |row| json!(row.cols)),
    ("wall_chance", Float, |row| json!(row.wall_chance)),
    ("queue", Text, |row| json!(row.queue)),
    ("available", Integer, |row| json!(row.available)),
    ("workload", Text, |row| json!(row.workload)),
    ("caution", Text, |row| json!(row.caution)),
    ("version", Text, |row| json!(row.version)),
    ("cpu", Text, |row| json!(row.cpu)),
    ("ns_per_state", Float, |row| json!(row.ns_per_state.map(|ns| rounded(ns, 2)))),
    ("touched_bytes", Float, |row| json!(row.touched_bytes.map(|bytes| rounded(bytes, 1)))),
];

/// Builds the table that `tiltmill bench` writes, for the Python package.
#[doc(hidden)]
pub fn columns(standings: &[Standing]) -> Table {
    table(standings, &COLUMNS)
}

/// Writes the standings to a file as `tiltmill bench -o` does: as CSV, JSONL or Parquet by its
/// extension, or else as the [`report`]. The file is replaced only once it is complete.
///
/// # Errors
/// A failed write, or an extension such as `.xlsx` that promises another format.
pub fn write_standings(standings: &[Standing], path: impl AsRef<Path>) -> Result<(), Error> {
    let format = Format::by_name(Some(path.as_ref()), &Format::TEXT_OR_TABLES)?;
    let out = Destination::open(Some(path.as_ref()), &[])?;
    write_as(standings, format, &out)?;
    out.finish()
}

pub(crate) fn write_as(standings: &[Standing], format: Format, out: &Destination) -> Result<()> {
    match format {
        Format::Text => out.put(report(standings).as_bytes()),
        _ => table(standings, &COLUMNS).write(format, out),
    }
}

fn table(standings: &[Standing], columns: &[Definition]) -> Table {
    let names: Vec<_> = columns.iter().map(|&(name, kind, _)| (name, kind)).collect();
    let row = |standing| columns.iter().map(|(_, _, value)| value(standing)).collect();
    Table::from_rows(&names, &standings.iter().map(row).collect::<Vec<_>>())
}

/// The standings for people, as `tiltmill bench` prints them: a table for each race, under a
/// heading that says what ran.
pub fn report(standings: &[Standing]) -> String {
    const FIGURES: [&str; 8] = [
        "simd",
        "ns_per_board",
        "expanded_per_board",
        "state_bits",
        "visited_bytes",
        "ratio",
        "ratio_low",
        "ratio_high",
    ];
    let mut columns: Vec<Definition> =
        vec![("engine", Text, |row| json!(shown(row.engine.as_bytes())))];
    columns.extend(COLUMNS.into_iter().filter(|(name, ..)| FIGURES.contains(name)));
    columns.push(("", Text, |row| json!(verdict(row))));

    let is_same_race = |one: &Standing, next: &Standing| {
        (&one.input, &one.workload) == (&next.input, &next.workload)
    };
    let section = |race: &[Standing]| heading(race) + &table(race, &columns).aligned();
    standings.chunk_by(is_same_race).map(section).collect::<Vec<_>>().join("\n")
}

fn heading(race: &[Standing]) -> String {
    let Standing { input, workload, version, cpu, .. } = &race[0];
    let &Standing { puzzle, rows, cols, wall_chance, available, boards, limit, threads, .. } =
        &race[0];
    let facts = [
        puzzle.map(|puzzle| puzzle.to_string()),
        rows.zip(cols).map(|(rows, cols)| format!("{rows}x{cols}")),
        wall_chance.map(|chance| format!("walls {chance}")),
        Some(limit.get().map_or("no limit".into(), |moves| format!("limit {moves}"))),
        Some(counted(boards as u64, "board") + " timed"),
        available.map(|available| counted(available, "board") + " read"),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let threads = counted(threads as u64, "thread");
    let mut text = format!("{input}: {facts}\n");
    text += &format!("workload {workload}, tiltmill {version}, {cpu}, {threads}\n");

    // A caution about the boards is on every row, the baseline's too.
    let of_all = race.iter().find(|row| row.is_baseline).and_then(|row| row.caution.as_ref());
    text.extend(of_all.map(|caution| format!("caution: {caution}\n")));
    for Standing { engine, caution, .. } in race.iter().filter(|row| row.caution.as_ref() != of_all)
    {
        let engine = shown(engine.as_bytes());
        text.extend(caution.iter().map(|caution| format!("caution for {engine}: {caution}\n")));
    }
    text
}

fn verdict(standing: &Standing) -> &'static str {
    match rounded_ratios(standing) {
        _ if standing.is_baseline => "baseline",
        _ if standing.caution.is_some() => "? no verdict",
        [_, _, high] if high < 1.0 => "faster",
        [low, _, _] if low > 1.0 => "slower",
        _ => "~ cannot be told from the baseline",
    }
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale
}

/// The ratio between the ends of its interval, which are rounded outward. Each has three decimals,
/// or more if it needs them for three digits.
fn rounded_ratios(&Standing { ratio, ratio_low, ratio_high, .. }: &Standing) -> [f64; 3] {
    let scale = 10f64.powi((2 - ratio_low.log10().floor() as i32).max(3));
    let scaled =
        [(ratio_low * scale).floor(), (ratio * scale).round(), (ratio_high * scale).ceil()];
    scaled.map(|value| value / scale)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::board::Limit;
    use crate::testing::board;
    use crate::tools::bench::Race;

    #[test]
    fn intervals_are_rounded_outward_and_a_caution_withholds_the_verdict() {
        let race = Race::new(Limit::moves(1)).engines(["bitset", "contest"]);
        let cautioned = race.budget(Duration::ZERO).run(&[board("oo")]).unwrap().remove(1);
        assert_eq!(verdict(&cautioned), "? no verdict");
        let shown = |ratio_low, ratio, ratio_high| {
            let row = Standing { ratio, ratio_low, ratio_high, caution: None, ..cautioned.clone() };
            (rounded_ratios(&row), verdict(&row).split(' ').next().unwrap())
        };
        assert_eq!(shown(1.0009, 1.0114, 1.0201), ([1.0, 1.011, 1.021], "~"));
        assert_eq!(shown(1.0019, 1.0114, 1.0201), ([1.001, 1.011, 1.021], "slower"));
        assert_eq!(shown(0.001239, 0.001244, 0.001251), ([0.00123, 0.00124, 0.00126], "faster"));
    }
}
