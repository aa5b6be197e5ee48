//! Fits a race to its budget: how many boards are timed, and how the `schedule` cuts them up.

use std::time::Duration;

use super::Race;
use super::board_set::BoardSet;
use super::interval::Sorted;
use super::timed::{Cases, TimedEngine};
use super::workload::Workload;
use crate::board::Block;
use crate::system::error::Result;
use crate::system::os::thread_time;
use crate::system::progress::Monitor;

pub(super) const MOST_REPEATS: usize = 24;

/// In seconds, as are the two below. Reading the clock and refilling the caches are small beside it.
const SHORTEST_SLICE: f64 = 0.000_2;
/// After so much other work, a processor remembers nothing of a board's branches.
const TIME_TO_FORGET: f64 = 0.002;
/// For each engine in a repeat. A shared machine has slow spells of seconds, in which ratios move
/// too, so a race must last long enough to meet several.
const ENOUGH_TIME: f64 = 0.15;
/// The same, where the boards are too few for a verdict anyway.
const TIME_FOR_FEW: f64 = 0.01;

/// Roughly the seconds that a board takes on one thread.
pub(super) struct Speeds {
    engines: Vec<f64>,
    /// To find its right answer.
    rules: f64,
}

impl Speeds {
    /// Tries ever more boards, until they take a hundredth of the budget.
    pub fn measure(
        race: &Race,
        set: &BoardSet,
        budget: Duration,
        monitor: &Monitor,
    ) -> Result<Speeds> {
        let build = |spec| TimedEngine::new(spec, race.simd, 1);
        let mut engines = race.engines.iter().map(build).collect::<Result<Vec<_>>>()?;
        let mut count = Block::CAPACITY / 64;
        loop {
            let mut block = Block::new();
            set.take(count, monitor)?.grids().for_each(|grid| block.push(grid));
            let boards = block.len() as f64;
            let started = thread_time();
            let cases = [Cases::by_the_rules(block, race.limit)];
            let rules = thread_time().saturating_sub(started).as_secs_f64() / boards;

            let mut speeds = Speeds { engines: Vec::new(), rules };
            for engine in &mut engines {
                monitor.check()?;
                // The first pass touches memory for the first time.
                engine.solve(&cases)?;
                speeds.engines.push(engine.solve(&cases)?.as_secs_f64() / boards);
            }
            if count == Block::CAPACITY || speeds.boards_within(budget) < 100 * count {
                return Ok(speeds);
            }
            count *= 2;
        }
    }

    /// How many boards a race can time in this budget.
    pub fn boards_within(&self, budget: Duration) -> usize {
        (self.affordable(budget) as usize).clamp(Sorted::FEWEST, BoardSet::MOST)
    }

    /// Each engine solves a board twice. A third of the time is left for all else.
    fn affordable(&self, budget: Duration) -> f64 {
        budget.as_secs_f64() / 1.5 / (2.0 * self.engines.iter().sum::<f64>() + self.rules)
    }
}

/// The numbers that shape a race's repeats.
#[derive(Debug, PartialEq)]
pub(super) struct Plan {
    /// 1 if the boards are too few to deal out. Every repeat then takes them all.
    pub shares: usize,
    /// How often a share's boards are laid end to end: once, unless they are too quick to time.
    pub copies: usize,
    pub block_len: usize,
    pub slices: usize,
    pub cycles: usize,
    /// For each engine, how many slices it takes at once.
    pub strides: Vec<usize>,
    /// For each engine, how many other boards it solves before a timed cycle.
    pub others: Vec<usize>,
}

impl Plan {
    pub fn new(
        boards: usize,
        speeds: &Speeds,
        baseline: usize,
        threads: usize,
        budget: Duration,
    ) -> Plan {
        let times = |long: f64, short: f64| ((long / short) as usize).max(1);
        let fastest = speeds.engines.iter().copied().fold(f64::MAX, f64::min);

        // A share gives each thread a block that is long enough to time, if the budget allows.
        let affordable = (speeds.affordable(budget) as usize).max(boards);
        let longest = (affordable / MOST_REPEATS / threads).clamp(1, Block::CAPACITY);
        let least_share = times(SHORTEST_SLICE, fastest).min(longest) * threads;
        let shares = match boards / least_share {
            ..Sorted::FEWEST => 1,
            shares => shares.min(MOST_REPEATS),
        };
        let copies = least_share.div_ceil(boards / shares);
        let share_len = boards.div_ceil(shares) * copies;

        // Blocks are equal, and no more than a few hundred unless they are full.
        let fewest_blocks = share_len.div_ceil(Block::CAPACITY * threads);
        let blocks_per_thread = (share_len / least_share).min(256).max(fewest_blocks);
        let block_len = share_len.div_ceil(blocks_per_thread * threads);

        let share_time = |speed: f64| speed * share_len as f64 / threads as f64;
        let others = speeds.engines.iter().map(|&speed| {
            let to_forget = ((TIME_TO_FORGET / speed) as usize).min(Workload::ENOUGH) * threads;
            to_forget.min(boards).saturating_sub(share_len)
        });
        let others: Vec<usize> = others.collect();
        let cycle_times = speeds.engines.iter().zip(&others);
        let cycle_time: f64 =
            cycle_times.map(|(speed, &others)| speed * (share_len + others) as f64).sum();
        let repeat_time = budget.as_secs_f64() / (2 * MOST_REPEATS) as f64;

        let enough_time = if boards < Workload::ENOUGH { TIME_FOR_FEW } else { ENOUGH_TIME };

        // A slice must also outlast the starting of its threads.
        let baseline = speeds.engines[baseline];
        let slices = times(share_time(baseline), SHORTEST_SLICE * threads as f64);
        Plan {
            shares,
            copies,
            block_len,
            slices: slices.min(share_len.div_ceil(block_len * threads)),
            cycles: times(repeat_time.min(enough_time * others.len() as f64), cycle_time),
            strides: speeds.engines.iter().map(|&speed| times(baseline, speed)).collect(),
            others,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For two engines with these microseconds a board, and ten seconds.
    fn plan(boards: usize, micros: [f64; 2]) -> Plan {
        let speeds = Speeds { engines: micros.map(|time| time / 1e6).into(), rules: 1e-5 };
        Plan::new(boards, &speeds, 0, 1, Duration::from_secs(10))
    }

    #[test]
    fn boards_are_dealt_out_if_each_share_is_long_enough_to_time() {
        let cut = |plan: Plan| [plan.shares, plan.copies, plan.block_len, plan.slices];
        assert_eq!(cut(plan(60_000, [0.7, 0.04])), [24, 1, 250, 8]);
        assert_eq!(cut(plan(2000, [0.7, 0.04])), [7, 1, 143, 1]);
        assert_eq!(cut(plan(50, [0.7, 0.04])), [1, 6, 150, 1]);
        assert_eq!(cut(plan(50, [900.0, 300.0])), [24, 1, 1, 3]);
        // The slow engine leaves no time for shares that would suit the fast one.
        assert_eq!(cut(plan(300, [10_000.0, 0.1])), [23, 1, 14, 1]);
    }

    #[test]
    fn only_an_engine_with_a_short_share_solves_other_boards() {
        assert_eq!(plan(24_000, [3.0, 0.04]).others, [0, Workload::ENOUGH - 1000]);
        assert_eq!(plan(50, [3.0, 0.04]).others, [0, 0]);
    }
}
