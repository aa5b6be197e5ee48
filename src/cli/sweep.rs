//! `tiltmill sweep`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::console::{Console, MONITOR, Unit};
use super::files::Inputs;
use super::{Common, values};
use crate::board::{Boards, Limit, Puzzle};
use crate::output::{Destination, Format, SideOutput};
use crate::system::error::{Error, Result};
use crate::system::text::counted;
use crate::table::{Kind, Table};
use crate::tools::sweep::{Sweep, SweepPoint};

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
    #[arg(long, value_name = "N", value_parser = values::seed)]
    seed: Option<u64>,
    /// Begin each point with this board of the stream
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

/// One value that is a list. Clap would take a `Vec` for a flag that is given many times.
type List<T> = Vec<T>;

const COLUMNS: [(&str, Kind); 8] = [
    ("puzzle", Kind::Text),
    ("rows", Kind::Integer),
    ("cols", Kind::Integer),
    ("wall_chance", Kind::Float),
    ("max_moves", Kind::Integer),
    ("status", Kind::Text),
    ("moves", Kind::Integer),
    ("boards", Kind::Integer),
];

impl Flags {
    fn sweep(&self, common: &Common) -> Sweep {
        let top = if self.hardest.is_some() { self.top as usize } else { 0 };
        let mut sweep = Sweep::new(self.puzzle, self.count).walls(self.walls.clone());
        sweep = self.size.clone().into_iter().fold(sweep, Sweep::sizes);
        sweep = common.threads.into_iter().fold(sweep, Sweep::threads);
        sweep = self.seed.into_iter().fold(sweep, Sweep::seed);
        sweep.start(self.start).limit(self.max_moves).top(top)
    }

    fn rows(&self, points: &[SweepPoint]) -> Vec<Vec<Value>> {
        let counts =
            points.iter().flat_map(|point| point.counts.iter().map(move |count| (point, count)));
        let rows = counts.map(|(point, (outcome, boards))| {
            vec![
                json!(self.puzzle.name()),
                json!(point.rows),
                json!(point.cols),
                json!(point.wall_chance),
                json!(self.max_moves.get()),
                json!(outcome.status()),
                json!(outcome.moves()),
                json!(boards),
            ]
        });
        rows.collect()
    }
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let sweep = flags.sweep(common);
    let total = sweep.checked_total()?;
    let format = common.format(flags.format, &Format::TABLES)?;
    let outputs = CountOutputs::open(common, format, flags.hardest.clone())?;
    let mut console = common.console();

    console.start_bar(Unit::Boards, Some(total));
    let results = sweep.count_all(&MONITOR)?;
    let table = Table::from_rows(&COLUMNS, &flags.rows(&results.points));
    outputs.write(&console, table, &results.hardest, results.hardest_indices)?;
    let table = summary_table(&results.points, flags.max_moves);
    console.summary(format_args!("{table}{} counted", counted(total, "board")));
    Ok(ExitCode::SUCCESS)
}

/// The outputs of `sweep` and `census`: a table of counts, and perhaps the hardest boards. They are
/// opened before the counting, so that a bad name costs no time.
pub(super) struct CountOutputs {
    table: Destination,
    table_format: Format,
    hardest: SideOutput,
    hardest_format: Format,
}

impl CountOutputs {
    pub fn open(common: &Common, table_format: Format, hardest: Option<PathBuf>) -> Result<Self> {
        let is_shared = common.is_standard_output() && hardest == Some("-".into());
        if is_shared && table_format == Format::Parquet {
            return Err(Error::usage("boards after Parquet would spoil it: give --hardest a file"));
        }
        let hardest_format = Format::by_name(hardest.as_deref(), &Format::BOARDS)?;
        let inputs = Inputs::default();
        let table = common.destination(&inputs)?;
        let hardest = common.side_output("--hardest", hardest.as_deref(), &inputs, &table)?;
        Ok(CountOutputs { table, table_format, hardest, hardest_format })
    }

    pub fn write(
        self,
        console: &Console,
        table: Table,
        hardest: &Boards,
        indices: impl IntoIterator<Item = u64>,
    ) -> Result<()> {
        console.end_bar();
        let written = table.write(self.table_format, &self.table);
        hardest.write_as(self.hardest_format, indices, &self.hardest)?;
        if self.hardest.is_wanted() && hardest.is_empty() {
            console.note("no board was solved, so --hardest has none");
        }
        self.hardest.finish_after(written.and_then(|()| self.table.finish()))
    }
}

/// For people: a line for each point.
fn summary_table(points: &[SweepPoint], limit: Limit) -> String {
    let solved = limit.get().map_or("solvable".into(), |moves| format!("solved within {moves}"));
    let texts =
        ["size", "walls", &solved, "95% interval", "mean moves"].map(|name| (name, Kind::Text));
    let columns = [&texts[..], &[("longest", Kind::Integer)]].concat();
    let rows: Vec<_> = points.iter().filter_map(summary_row).collect();
    Table::from_rows(&columns, &rows).aligned()
}

/// `None` for a point with no boards.
fn summary_row(SweepPoint { rows, cols, wall_chance, counts }: &SweepPoint) -> Option<Vec<Value>> {
    let longest = counts.last()?.0.moves();
    let mut boards = 0.0;
    let mut solved = 0.0;
    let mut all_moves = 0.0;
    for &(outcome, count) in counts {
        boards += count as f64;
        if let Some(moves) = outcome.moves() {
            solved += count as f64;
            all_moves += f64::from(moves) * count as f64;
        }
    }
    // As many decimals as the count can support.
    let decimals = (boards.log10() / 2.0).round().max(2.0) as usize - 1;
    let percent = |share: f64| format!("{:1$.decimals$}%", 100.0 * share, decimals + 4);
    let [low, high] = wilson_interval(solved, boards).map(percent);
    Some(vec![
        json!(format!("{rows}x{cols}")),
        json!(wall_chance.to_string()),
        json!(percent(solved / boards)),
        json!(format!("{low} to {high}")),
        json!(longest.map(|_| format!("{:10.2}", all_moves / solved))),
        json!(longest),
    ])
}

/// The 95% interval of a share. Wilson's holds near 0 and 1 too.
fn wilson_interval(hits: f64, trials: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let reach = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
    [-reach, reach].map(|side| ((hits + Z * Z / 2.0 + side) / (trials + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Outcome::{Solved, Unsolved};

    #[test]
    fn the_summary_has_the_share_its_interval_the_mean_and_the_longest() {
        let point = |rows, counts| SweepPoint { rows, cols: 8, wall_chance: 0.3, counts };
        let points = [
            point(6, vec![(Unsolved, 182), (Solved(1), 54), (Solved(4), 27)]),
            point(12, vec![(Unsolved, 20)]),
            point(14, vec![]),
        ];
        assert_eq!(
            summary_table(&points, Limit::JUDGE),
            "size  walls  solved within 10  95% interval      mean moves  longest\n\
             6x8   0.3     30.8%             25.5% to  36.6%        2.00        4\n\
             12x8  0.3      0.0%              0.0% to  16.1%  -                 -\n"
        );
    }
}
