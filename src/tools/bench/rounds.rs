//! Times the engines in shuffled rounds.
//!
//! ```text
//!            round 0     round 1     round 2
//! turns      B  A  C     C  A  B     A  C  B      A slow moment hits all engines alike.
//! boards     0..512      512..1024   1024..1536   After the last board comes the first again.
//! ```
//! A turn has three steps, of which only the last is on the clock:
//!
//! 1. The engine is built anew, since an unlucky place in memory can cost it a fifth of its speed.
//!    It solves the turn's boards once, so that it has touched every page that it needs.
//! 2. It solves other boards, as a *warm-up*, so that the processor forgets the turn's branches.
//! 3. It solves the turn's boards.
//!
//! The length of a turn depends only on the engines' speed, so a ratio does not depend on the
//! number of boards.

use std::time::{Duration, Instant};

use super::Race;
use super::answer_key::AnswerKey;
use super::interval::FEWEST_VALUES;
use super::timed::TimedEngine;
use super::workload::Workload;
use crate::board::Block;
use crate::engine::EngineSpec;
use crate::system::{Monitor, Result};
use crate::tools::generate::Random;

/// A race advances its monitor this far.
pub(super) const STEPS: u64 = 100;

/// The baseline's turn takes about this long, unless one block takes longer.
const TURN_SECONDS: f64 = 0.002;
const MOST_TURN_BOARDS: usize = 12 * Block::CAPACITY;
const WARM_UP_SECONDS: f64 = 0.001;
/// A longer turn skips the first step, which would double the time of a race of large boards.
const LONGEST_REBUILT_TURN: f64 = 0.01;
/// An engine that is not too slow takes at least this many turns.
const ENOUGH_TURNS: usize = 16;

/// What was measured of one engine.
pub(super) struct Turns<'a> {
    pub engine: &'a EngineSpec,
    /// The number of boards in each turn.
    pub boards: usize,
    /// The seconds that a board took, in each turn.
    pub seconds: Vec<f64>,
}

impl Turns<'_> {
    /// Counts the boards of all turns, of which some may be the same.
    pub fn total_boards(&self) -> usize {
        self.boards * self.seconds.len()
    }

    /// Says whether the boards for a verdict would take more than the budget. An engine is given a
    /// tenth of the budget before it is judged so, and enough turns for an interval.
    fn is_too_slow(&self, budget: f64) -> bool {
        let spent = self.boards as f64 * self.seconds.iter().sum::<f64>();
        let needed = spent * Workload::ENOUGH as f64 / self.total_boards() as f64;
        self.seconds.len() >= FEWEST_VALUES && spent > budget / 10.0 && needed > budget
    }
}

/// Runs rounds until every engine has had all the boards, and for no less than `least_time`. An
/// engine that is too slow stops early, but the baseline stays for as long as any other does.
pub(super) fn run<'a>(
    race: &Race,
    specs: &[&'a EngineSpec],
    baseline: usize,
    key: &mut AnswerKey,
    least_time: Duration,
    monitor: &Monitor,
) -> Result<Vec<Turns<'a>>> {
    let started = Instant::now();
    let budget = race.budget.as_secs_f64();
    let mut engines = Vec::new();
    let mut speeds = Vec::new();
    for spec in specs {
        let mut engine = TimedEngine::new(spec, race.simd, race.threads)?;
        speeds.push(rough_speed(&mut engine, key, budget / 1000.0, monitor)?);
        engines.push(engine);
    }
    // Engines have the same boards in a round, but a slow one takes fewer, so that its turn is
    // about a hundredth of the budget. It still takes a block, unless it is too slow for a verdict.
    let within = |seconds: f64, engine: usize| (seconds / speeds[engine]) as usize;
    let shared = (within(TURN_SECONDS, baseline) + 1).next_multiple_of(Block::CAPACITY);
    let no_turns = |at: usize| {
        let least = if within(budget, at) < Workload::ENOUGH { 1 } else { Block::CAPACITY };
        let boards = within(budget / 100.0, at).clamp(least, shared.min(MOST_TURN_BOARDS));
        Turns { engine: specs[at], boards, seconds: Vec::new() }
    };
    let mut all: Vec<_> = (0..specs.len()).map(no_turns).collect();

    let count = key.boards.len();
    let mut running: Vec<usize> = (0..specs.len()).collect();
    let mut random = Random::new(0, 0);
    let mut steps = 0;
    while !running.is_empty() {
        running.extend((!running.contains(&baseline)).then_some(baseline));
        running.sort_by_cached_key(|_| random.word());
        for &engine in &running {
            let turns = &mut all[engine];
            let warm_up = within(WARM_UP_SECONDS, engine).min(Workload::ENOUGH - turns.boards);
            // Whole laps are added, so that the first warm-up begins at no negative index.
            let first = turns.total_boards() + warm_up.next_multiple_of(count);
            let end = first + turns.boards;
            if turns.boards < within(LONGEST_REBUILT_TURN, engine) {
                engines[engine] = TimedEngine::new(turns.engine, race.simd, race.threads)?;
                engines[engine].solve(key, first..end, 0, monitor)?;
            }
            let seconds = engines[engine].solve(key, first - warm_up..end, warm_up, monitor)?;
            turns.seconds.push(seconds);
        }

        let time_used = started.elapsed().div_duration_f64(least_time);
        running.retain(|&engine| {
            let turns = &all[engine];
            let has_boards_left = turns.total_boards() < count;
            match turns.is_too_slow(budget) {
                true => has_boards_left && race.count.is_some(),
                false => has_boards_left || turns.seconds.len() < ENOUGH_TURNS || time_used < 1.0,
            }
        });
        let boards_used = all[baseline].total_boards() as f64 / count as f64;
        let reached = (time_used.min(boards_used).min(1.0) * STEPS as f64) as u64;
        monitor.advance(reached - std::mem::replace(&mut steps, reached));
    }
    monitor.advance(STEPS - steps);
    Ok(all)
}

/// Tries ever more boards until they take this long, and returns the seconds for one.
fn rough_speed(
    engine: &mut TimedEngine,
    key: &mut AnswerKey,
    seconds: f64,
    monitor: &Monitor,
) -> Result<f64> {
    let mut boards = 1;
    loop {
        let speed = engine.solve(key, 0..boards, 0, monitor)?;
        if speed * boards as f64 > seconds || boards > MOST_TURN_BOARDS / 2 {
            return Ok(speed);
        }
        boards *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_engine_is_too_slow_only_after_a_fair_trial() {
        let is_too_slow = |turns: usize, boards, seconds| {
            Turns { engine: &EngineSpec::auto(), boards, seconds: vec![seconds; turns] }
                .is_too_slow(25.0)
        };
        assert!(is_too_slow(6, 50, 0.01));
        assert!(!is_too_slow(5, 500, 0.01), "too few turns for an interval");
        assert!(!is_too_slow(6, 40, 0.01), "under a tenth of the budget");
        assert!(!is_too_slow(6, 256, 0.006), "4,000 boards fit the budget");
    }
}
