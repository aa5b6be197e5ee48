//! How one engine did in a race, and what it ran on.

use std::sync::LazyLock;

use sysinfo::{CpuRefreshKind, System};

use super::Race;
use super::board_set::BoardSet;
use super::interval::Summary;
use super::rounds::Turns;
use super::workload::Workload;
use crate::board::{Limit, Puzzle};
use crate::engine::search::Effort;
use crate::system::shown;

/// Two runs of one race differ by about this share, because the program lies elsewhere in memory
/// and the machine does other things. No repeat within a run can show that. The vector kernels,
/// whose turns are the shortest, differ by twice as much.
const BETWEEN_RUNS: f64 = 0.02;

/// An engine's turns are averaged in this many groups, or *repeats*, if it took so many.
const MOST_REPEATS: usize = 24;

/// How one engine did: a row of the table that `tiltmill bench` writes. What does not apply to it
/// is `None`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// The engine's name, as `--engine` takes it.
    pub engine: String,
    /// The engine's [`Encoding::NAME`](super::Encoding::NAME).
    pub encoding: Option<&'static str>,
    /// The engine's [`Visited::NAME`](super::Visited::NAME).
    pub visited: Option<&'static str>,
    /// The engine's [`Queue::NAME`](super::Queue::NAME).
    pub queue: Option<&'static str>,
    /// The vector instructions that its kernels used.
    pub simd: Option<&'static str>,
    /// How many threads ran.
    pub threads: usize,

    /// The name of the boards' input.
    pub input: String,
    /// The puzzle, where all the boards share it.
    pub puzzle: Option<Puzzle>,
    /// The height, where all the boards share it.
    pub rows: Option<usize>,
    /// The width, where all the boards share it.
    pub cols: Option<usize>,
    /// The chance of a wall, for boards that the race drew itself.
    pub wall_chance: Option<f64>,
    /// The most moves that a win could take.
    pub limit: Limit,
    /// How many boards there were to choose from, unless the race drew them itself.
    pub available: Option<u64>,
    /// How many of the boards this engine was timed on.
    pub boards: usize,
    /// A short digest of the race's boards and its limit.
    pub workload: String,

    /// The CPU time of a board, as the median of the repeats, over the number of threads.
    pub ns_per_board: f64,
    /// The slowest repeat less the fastest, over the median.
    pub spread: f64,
    /// The mean number of states taken from the queue.
    pub expanded_per_board: Option<f64>,
    /// The width of the widest state.
    pub state_bits: Option<u32>,
    /// The size of the largest visited table.
    pub visited_bytes: Option<usize>,
    /// The time of a board over the states taken from the queue.
    pub ns_per_state: Option<f64>,
    /// The mean, over the boards, of [`Visited::touched_bytes`](super::Visited::touched_bytes).
    pub touched_bytes: Option<f64>,

    /// Whether the others are compared with this engine.
    pub is_baseline: bool,
    /// The engine's time over the baseline's: the median of the repeats. The baseline's own is 1.
    pub ratio: f64,
    /// The low end of the ratio's 95% interval. If the interval holds 1, the race could not tell
    /// this engine from the baseline.
    pub ratio_low: f64,
    /// The high end of that interval.
    pub ratio_high: f64,
    /// Why the ratio may not carry over to other boards of the kind.
    pub caution: Option<String>,

    /// The version of tiltmill.
    pub version: &'static str,
    /// The processor's name.
    pub cpu: &'static str,
}

impl Standing {
    pub(super) fn new(
        race: &Race,
        set: &BoardSet,
        workload: &Workload,
        turns: &Turns<'_>,
        baseline: &Turns<'_>,
        effort: Option<Effort>,
    ) -> Standing {
        let spec = turns.engine;
        let is_baseline = std::ptr::eq(turns, baseline);
        // Only the rounds that both took part in are compared.
        let own = &turns.seconds[..];
        let base = &baseline.seconds[..own.len()];
        let times = Summary::of(repeats(own));
        let ratios = Summary::of(repeats(own).zip(repeats(base)).map(|(own, base)| own / base));
        let margin = match spec.vectorized || baseline.engine.vectorized {
            _ if is_baseline => 0.0,
            true => 2.0 * BETWEEN_RUNS,
            false => BETWEEN_RUNS,
        };
        let ratio_low = ratios.low.min(ratios.median * (1.0 - margin));
        let ratio_high = ratios.high.max(ratios.median * (1.0 + margin));

        let boards = turns.total_boards().min(workload.boards);
        let totals = [own, base].map(|seconds| seconds.iter().sum::<f64>() * turns.boards as f64);
        let caution = workload.caution(boards).or_else(|| uneven(totals, [ratio_low, ratio_high]));
        let per_board = |total: usize| total as f64 / boards as f64;
        let expanded_per_board = effort.map(|effort| per_board(effort.expanded));
        let ns_per_board = times.median * 1e9 / race.threads as f64;
        let ns_per_state = expanded_per_board.map(|states| ns_per_board / states);

        Standing {
            engine: spec.name.clone(),
            encoding: spec.parts.map(|parts| parts.encoding),
            visited: spec.parts.map(|parts| parts.visited),
            queue: spec.parts.map(|parts| parts.queue),
            simd: spec.vectorized.then(|| race.simd.name()),
            threads: race.threads,
            input: set.input.clone(),
            puzzle: (set.puzzles.len() == 1).then(|| set.puzzles[0]),
            rows: workload.rows,
            cols: workload.cols,
            wall_chance: set.wall_chance,
            limit: workload.limit,
            available: set.available,
            boards,
            workload: workload.digest.clone(),
            ns_per_board,
            spread: times.spread,
            expanded_per_board,
            ns_per_state: ns_per_state.filter(|ns| ns.is_finite()),
            touched_bytes: effort.and_then(|effort| effort.touched_bytes).map(per_board),
            state_bits: effort.map(|effort| effort.state_bits),
            visited_bytes: effort.map(|effort| effort.visited_bytes),
            is_baseline,
            ratio: ratios.median,
            ratio_low,
            ratio_high,
            caution,
            version: env!("CARGO_PKG_VERSION"),
            cpu: CPU.as_str(),
        }
    }
}

/// Cuts the turns into groups of about one size, and returns each group's mean.
fn repeats(seconds: &[f64]) -> impl Iterator<Item = f64> {
    let count = seconds.len().min(MOST_REPEATS);
    (0..count).map(move |repeat| {
        let group = &seconds[repeat * seconds.len() / count..(repeat + 1) * seconds.len() / count];
        group.iter().sum::<f64>() / group.len() as f64
    })
}

/// Returns a caution if the total times disagree with the interval. A median ignores the few
/// repeats that hold a very slow board, but a user must wait for them.
///
/// `own` and `baseline` are the two engines' seconds for all the boards.
fn uneven([own, baseline]: [f64; 2], [low, high]: [f64; 2]) -> Option<String> {
    /// A disturbance of the machine explains no more than this factor, or these seconds.
    const FACTOR: f64 = 1.25;
    const SECONDS: f64 = 0.02;
    let expected = own.clamp(baseline * low / FACTOR, baseline * high * FACTOR);
    let cause = "a few boards take much of the time; over all boards the ratio is";
    ((own - expected).abs() > SECONDS).then(|| format!("{cause} {:.3}", own / baseline))
}

/// The system's name for the processor, or else its architecture.
static CPU: LazyLock<String> = LazyLock::new(|| {
    let mut system = System::new();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let name = system.cpus().iter().map(|cpu| cpu.brand().trim()).find(|name| !name.is_empty());
    shown(name.unwrap_or(std::env::consts::ARCH).as_bytes())
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_far_outside_the_interval_gets_a_caution() {
        assert!(uneven([2.0, 1.0], [0.8, 0.9]).unwrap().ends_with("the ratio is 2.000"));
        assert!(uneven([0.5, 1.0], [0.8, 0.9]).unwrap().ends_with("the ratio is 0.500"));
        assert_eq!(uneven([1.0, 1.0], [0.8, 0.9]), None);
        assert_eq!(uneven([0.002, 0.001], [0.8, 0.9]), None);
    }
}
