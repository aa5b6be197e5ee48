//! Turns a sweep's results into its table, and into a summary for people.

use serde_json::json;

use super::{SweepPoint, SweepResults};
use crate::output::aligned;
use crate::table::{Kind, Table};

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

impl SweepResults {
    /// Builds the table that `tiltmill sweep` writes.
    #[doc(hidden)]
    pub fn table(&self) -> Table {
        let mut table = Vec::new();
        for SweepPoint { rows, cols, wall_chance, counts } in &self.points {
            let point = [json!(self.puzzle.name()), json!(rows), json!(cols), json!(wall_chance)];
            for (outcome, boards) in counts {
                let count = [json!(outcome.status()), json!(outcome.moves()), json!(boards)];
                table.push([&point[..], &[json!(self.limit.get())], &count].concat());
            }
        }
        Table::from_rows(&COLUMNS, &table)
    }

    /// Lays out a line for each point that has boards.
    pub(crate) fn summary(&self) -> String {
        let limit = self.limit.get();
        let solved = limit.map_or("solvable".into(), |moves| format!("solved within {moves}"));
        let names = ["size", "walls", &solved, "95% interval", "mean moves", "longest"];
        aligned(&names, self.points.iter().filter_map(summary_row))
    }
}

fn summary_row(SweepPoint { rows, cols, wall_chance, counts }: &SweepPoint) -> Option<Vec<String>> {
    let longest = counts.last()?.0.moves();
    let wins =
        counts.iter().filter_map(|(outcome, boards)| Some((outcome.moves()?, *boards as f64)));
    let boards: f64 = counts.iter().map(|(_, boards)| *boards as f64).sum();
    let solved = wins.clone().fold(0.0, |sum, (_, boards)| sum + boards);
    let all_moves: f64 = wins.map(|(moves, boards)| f64::from(moves) * boards).sum();
    // A share gets as many decimals as the count of boards can support.
    let decimals = (boards.log10() / 2.0).round().max(2.0) as usize - 1;
    let percent = |share: f64| format!("{:1$.decimals$}%", 100.0 * share, decimals + 4);
    let interval = wilson_interval(solved, boards).map(percent).join(" to ");
    let mut row =
        vec![format!("{rows}x{cols}"), wall_chance.to_string(), percent(solved / boards), interval];
    if let Some(longest) = longest {
        row.extend([format!("{:10.2}", all_moves / solved), format!("{longest:7}")]);
    }
    Some(row)
}

/// Returns Wilson's 95% confidence interval for a share, which holds near 0 and 1 too.
fn wilson_interval(hits: f64, trials: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let reach = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
    [-reach, reach].map(|side| ((hits + Z * Z / 2.0 + side) / (trials + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Outcome::{Solved, Unsolved};
    use crate::{Limit, Puzzle, Sweep};

    #[test]
    fn the_summary_has_the_share_its_interval_the_mean_and_the_longest() {
        let point = |rows, counts| SweepPoint { rows, cols: 8, wall_chance: 0.3, counts };
        let points = vec![
            point(6, vec![(Unsolved, 182), (Solved(1), 54), (Solved(4), 27)]),
            point(12, vec![(Unsolved, 20)]),
            point(14, vec![]),
        ];
        let results = Sweep::new(Puzzle::Coins, 0).limit(Limit::JUDGE).run().unwrap();
        assert_eq!(
            SweepResults { points, ..results }.summary(),
            "size  walls  solved within 10  95% interval      mean moves  longest\n\
             6x8   0.3     30.8%             25.5% to  36.6%        2.00        4\n\
             12x8  0.3      0.0%              0.0% to  16.1%  -           -\n"
        );
    }
}
