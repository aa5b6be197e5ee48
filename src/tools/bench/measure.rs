//! Runs one race: chooses its boards, times the engines, and counts their work.

use std::time::Duration;

use super::answer_key::AnswerKey;
use super::board_set::BoardSet;
use super::workload::Workload;
use super::{Race, Standing, rounds};
use crate::board::Limit;
use crate::system::{Flow, Monitor, Result, WorkerPool};
use crate::tools::generate::Random;

/// With no count, a race takes this many boards, or more if too many of them are the same. Speed
/// has no part in that choice, so two runs of one race can be compared.
const USUAL_COUNT: usize = 4096;

pub(super) fn measure(
    race: &Race,
    set: &BoardSet,
    limit: Limit,
    least_time: Duration,
    monitor: &Monitor,
) -> Result<Vec<Standing>> {
    let mut count = race.count.unwrap_or(USUAL_COUNT);
    let (boards, workload) = loop {
        let boards = set.take(count)?;
        let workload = Workload::of(&boards, limit);
        if workload.is_enough() || count >= race.count.unwrap_or(BoardSet::MOST) {
            break (boards, workload);
        }
        count *= 2;
    };
    // A file may be sorted, and a slow engine takes only the first boards.
    let mut order: Vec<usize> = (0..boards.len()).collect();
    order.sort_by_cached_key(|&index| Random::new(1, index as u64).word());
    let time_for_rules = race.count.map_or(race.budget / 10, |_| Duration::MAX);
    let mut key = AnswerKey::new(boards.select(order), limit, time_for_rules);

    let (engines, baseline) = race.entrants(&set.puzzles);
    let least_time = if workload.is_enough() { least_time } else { Duration::ZERO };
    let all_turns = rounds::run(race, &engines, baseline, &mut key, least_time, monitor)?;

    // The work is counted off the clock, so all cores can share it.
    let tasks = all_turns.iter().map(|turns| {
        || {
            let timed = key.boards.grids().take(turns.total_boards());
            let mut grids = timed.take_while(|_| monitor.check().is_ok());
            let effort =
                turns.engine.parts.map(|parts| (parts.count)(race.simd, &mut grids, limit));
            Standing::new(race, set, &workload, turns, &all_turns[baseline], effort)
        }
    });
    let mut standings = Vec::new();
    WorkerPool::up_to(None)?.in_order(tasks, |standing| {
        standings.push(standing);
        monitor.check().map(|()| Flow::Continue)
    })?;
    Ok(standings)
}
