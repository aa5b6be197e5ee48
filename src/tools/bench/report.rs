//! The report for people, which says on one screen for each race which pairing wins.
//!
//! ```text
//! time    bitset  bytes  hash    KiB  bitset  bytes  hash    A grid of the pairings' times,
//! packed  1.00    0.91*  1.52         0.31    0.61   0.42    and of the memory that they touch.
//! dense   1.30    0.92~  1.80         0.25    0.55   0.42
//!
//! engine  time  95% interval  ns a board                     The other engines, by speed.
//! auto    0.12  0.11 to 0.13  42
//!
//! * fastest: packed/bytes at 0.91; ~ tied with dense/bytes
//! ```
//! Two engines are *tied* if their intervals overlap, so that the race cannot tell them apart.

use itertools::Itertools;

use super::workload::limit_in_words;
use super::{Queue, Standing};
use crate::engine::search::queue::Ring;
use crate::output::aligned;
use crate::system::{counted, shown};

/// More would not fit the screen. The marks beside the times still show them all.
const MOST_CAUTIONS: usize = 2;

/// Formats the standings as `tiltmill bench` prints them: a screen for each race, and then a list
/// of the winners if there are several races.
pub fn report(standings: &[Standing]) -> String {
    let races = standings.chunk_by(|a, b| (&a.input, &a.workload) == (&b.input, &b.workload));
    let (mut screens, winners): (Vec<_>, Vec<_>) = races.map(screen).unzip();
    if screens.len() > 1 {
        screens.push(aligned(&["race", "fastest", "time", "next", "time"], winners));
    }
    screens.join("\n")
}

/// Returns a race's screen, and its line in the list of winners.
fn screen(race: &[Standing]) -> (String, Vec<String>) {
    let with_ring = race.iter().filter(|row| row.queue == Some(Ring::NAME));
    let pairings = with_ring.unique_by(|row| (row.encoding, row.visited)).collect_vec();
    let has_grid = pairings.len() > 1;
    let by_speed = race.iter().sorted_by(|a, b| a.ratio.total_cmp(&b.ratio));
    let (in_grid, others): (Vec<_>, Vec<_>) =
        by_speed.partition(|row| has_grid && pairings.iter().any(|own| own.engine == row.engine));
    let ranked = if has_grid { &in_grid } else { &others };

    let best = ranked[0];
    let is_tied = |row: &&Standing| row.ratio_low <= best.ratio_high;
    let tied: Vec<String> = ranked[1..].iter().copied().filter(is_tied).map(name).collect();
    let marked = |row: &Standing| match short(row.ratio) {
        time if row.caution.is_some() => time + "?",
        time if row.engine == best.engine => time + "*",
        time if tied.contains(&name(row)) => time + "~",
        time => time,
    };

    let mut parts = vec![heading(race)];
    parts.extend(has_grid.then(|| grid(&pairings, marked)));
    let lines = others.iter().map(|row| {
        let interval = format!("{} to {}", short(row.ratio_low), short(row.ratio_high));
        vec![name(row), marked(row), interval, short(row.ns_per_board)]
    });
    let header = ["engine", "time", "95% interval", "ns a board"];
    parts.extend((!others.is_empty()).then(|| aligned(&header, lines)));
    parts.push(closing_line(ranked, &tied));
    let first_two = ranked.iter().take(2).flat_map(|row| [name(row), marked(row)]);
    (parts.join("\n"), [title(best)].into_iter().chain(first_two).collect())
}

fn title(row: &Standing) -> String {
    let facts = [
        row.wall_chance.is_none().then(|| row.input.clone()),
        row.puzzle.map(|puzzle| puzzle.to_string()),
        row.rows.zip(row.cols).map(|(rows, cols)| format!("{rows}x{cols}")),
        row.wall_chance.map(|chance| format!("walls {chance}")),
        Some(limit_in_words(row.limit)),
    ];
    facts.into_iter().flatten().join(", ")
}

fn heading(race: &[Standing]) -> String {
    let baseline = race.iter().find(|row| row.is_baseline).unwrap_or(&race[0]);
    let Standing { version, cpu, .. } = baseline;
    let boards = counted(baseline.boards as u64, "board");
    let threads = counted(baseline.threads as u64, "thread");
    let time = short(baseline.ns_per_board);
    let mut text = format!("{}: {boards}\ntiltmill {version}, {cpu}, {threads}\n", title(baseline));
    text += &format!("time is over that of {}, which takes {time} ns a board\n", name(baseline));
    let cautions = race.iter().flat_map(|row| &row.caution).unique();
    text.extend(cautions.take(MOST_CAUTIONS).map(|text| format!("? caution: {text}\n")));
    text
}

fn grid(pairings: &[&Standing], marked: impl Fn(&Standing) -> String) -> String {
    let tables = pairings.iter().filter_map(|row| row.visited).unique().collect_vec();
    let encodings = pairings.iter().filter_map(|row| row.encoding).unique();
    let lines = encodings.map(|encoding| {
        let mut times = vec![encoding.into()];
        let mut touched = vec![String::new()];
        for &table in &tables {
            let place = (Some(encoding), Some(table));
            let cell = pairings.iter().find(|row| (row.encoding, row.visited) == place);
            times.push(cell.map_or("-".into(), |row| marked(row)));
            let bytes = cell.and_then(|row| row.touched_bytes);
            touched.push(bytes.map_or("-".into(), |bytes| short(bytes / 1024.0)));
        }
        [times, touched].concat()
    });
    aligned(&[&["time"], &tables[..], &["KiB touched"], &tables].concat(), lines)
}

fn closing_line(ranked: &[&Standing], tied: &[String]) -> String {
    let best = ranked[0];
    if best.caution.is_some() {
        return "no verdict\n".into();
    }
    let lead = match (ranked.get(1), tied) {
        (None, _) => String::new(),
        (Some(next), []) => {
            let saved = 1.0 - best.ratio / next.ratio;
            format!(", in {:.0}% less time than {}", 100.0 * saved, name(next))
        }
        (_, [first, second, _, _, ..]) => format!("; ~ tied with {first}, {second} and more"),
        _ => format!("; ~ tied with {}", tied.join(", ")),
    };
    format!("* fastest: {} at {}{lead}\n", name(best), short(best.ratio))
}

fn name(row: &Standing) -> String {
    shown(row.engine.as_bytes())
}

/// Formats a number with three digits, or with two if it is below 1.
fn short(number: f64) -> String {
    let magnitude = number.log10().floor().max(-9.0);
    let decimals = if number < 1.0 { 1.0 } else { 2.0 } - magnitude;
    format!("{number:.0$}", decimals as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Limit;
    use crate::engine::EngineSpec;
    use crate::tools::bench::tests::standing;

    /// Makes a race of these engines, whose intervals are 2% either way.
    fn race<'a>(times: impl IntoIterator<Item = (&'a str, f64)>) -> Vec<Standing> {
        let template = standing();
        let row = |(engine, ratio): (&str, f64)| {
            let parts = EngineSpec::named(engine).unwrap().parts;
            let margin = if engine == "bitset" { 0.0 } else { 0.02 };
            Standing {
                engine: engine.into(),
                encoding: parts.map(|parts| parts.encoding),
                visited: parts.map(|parts| parts.visited),
                queue: parts.map(|parts| parts.queue),
                touched_bytes: parts.map(|_| 512.0),
                ns_per_board: 400.0 * ratio,
                ratio,
                ratio_low: ratio * (1.0 - margin),
                ratio_high: ratio * (1.0 + margin),
                is_baseline: engine == "bitset",
                caution: None,
                boards: 4096,
                version: "1.2.3",
                cpu: "Intel(R) Xeon(R) Platinum 8375C CPU @ 2.90GHz",
                ..template.clone()
            }
        };
        times.into_iter().map(row).collect()
    }

    #[test]
    fn a_screen_has_the_grid_the_others_by_speed_and_the_winner() {
        let pairings = [("bitset", 1.0), ("packed/hash", 1.5), ("dense/hash", 0.8)];
        let mut race = race([("textbook", 12.0), ("auto", 0.071)].into_iter().chain(pairings));
        race[0].caution = Some("too slow".into());
        let expected = "\
<boards>, coins, 2x2, limit 10: 4,096 boards
tiltmill 1.2.3, Intel(R) Xeon(R) Platinum 8375C CPU @ 2.90GHz, 1 thread
time is over that of bitset, which takes 400 ns a board
? caution: too slow

time    bitset  hash   KiB touched  bitset  hash
packed  1.00    1.50                0.50    0.50
dense   -       0.80*               -       0.50

engine    time   95% interval    ns a board
auto      0.071  0.070 to 0.072  28.4
textbook  12.0?  11.8 to 12.2    4800

* fastest: dense/hash at 0.80, in 20% less time than bitset
";
        assert_eq!(report(&race), expected);
    }

    #[test]
    fn the_closing_line_names_ties_and_a_caution_withholds_it() {
        let last_line = |race: &[Standing]| report(race).lines().last().unwrap().to_owned();
        let mut close = race([("bitset", 1.0), ("cells/bytes", 0.9), ("dense/bytes", 0.92)]);
        assert_eq!(last_line(&close), "* fastest: cells/bytes at 0.90; ~ tied with dense/bytes");
        close[1].caution = Some("few boards".into());
        assert_eq!(last_line(&close), "no verdict");

        // One engine under two names is no grid, and no rival to itself in one.
        let no_grid = race([("bitset", 1.0), ("auto", 0.1)]);
        assert_eq!(last_line(&no_grid), "* fastest: auto at 0.10, in 90% less time than bitset");
        let twins = race([("bitset", 1.0), ("packed/bitset", 1.0), ("cells/hash", 2.0)]);
        assert_eq!(
            last_line(&twins),
            "* fastest: bitset at 1.00, in 50% less time than cells/hash"
        );
    }

    #[test]
    fn all_engines_fit_a_screen_and_several_races_end_with_their_winners() {
        let names: Vec<String> = EngineSpec::all().into_iter().map(|spec| spec.name).collect();
        let names = names.iter().map(String::as_str).filter(|&name| name != "packed/bitset");
        let mut all =
            race(names.map(|name| (name, if name.starts_with("unord") { 0.051 } else { 1.0 })));
        all[0].caution = Some("one".into());
        all[2].caution = Some("another".into());
        let screen = report(&all);
        assert!(screen.lines().count() <= 24, "{screen}");
        assert!(screen.lines().all(|line| line.len() <= 100), "{screen}");

        let alone = race([("bitset", 1.0)]).remove(0);
        all.push(Standing { limit: Limit::NONE, workload: "other".into(), ..alone });
        let winners = "\
race                            fastest           time    next             time
<boards>, coins, 2x2, limit 10  unordered/bitset  0.051*  unordered/bytes  0.051~
<boards>, coins, 2x2, no limit  bitset            1.00*   -                -
";
        assert!(report(&all).ends_with(winners), "{}", report(&all));
    }
}
