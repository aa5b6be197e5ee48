//! Who solves which boards when, so that noise hits every engine alike.
//!
//! The boards are cut into slices of a fraction of a millisecond. In a *turn* each engine solves
//! one slice, in a random order, and in a *cycle* of turns each solves them all:
//! ```text
//!          turn 1    turn 2    turn 3     Engines are at different slices, so that none finds
//! cycle    B1 A0 C2  C0 A1 B2  A2 C1 B0   the cache or the branch predictor primed by another.
//! ```
//! An engine that is several times faster than the baseline takes as many slices at once, and
//! skips turns, so that its times are no shorter.
//!
//! A *repeat* builds the engines anew, warms them up, and times one or more cycles. Where an
//! engine's memory happens to lie is then noise among the repeats, and no bias in all of them.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::interval::Sorted;
use super::timed::TimedEngine;
use crate::board::Block;
use crate::explore::Random;

pub(super) struct Schedule {
    pub repeats: usize,
    /// How many slices each engine takes at once.
    strides: Vec<usize>,
    threads: usize,
    slices: usize,
    /// How often a slice is solved in a row: once, unless all the boards are too few to time.
    passes: u32,
    cycles: u32,
    random: Random,
}

impl Schedule {
    const MOST_REPEATS: usize = 24;
    /// Reading the clock and refilling the caches are small beside it.
    const SHORTEST_SLICE: Duration = Duration::from_micros(200);
    /// For each engine in a repeat. More would only make a race on few boards slow.
    const ENOUGH: Duration = Duration::from_millis(10);

    /// The time for all engines to solve the boards once. A repeat does so twice.
    pub fn cycle_time(budget: Duration) -> Duration {
        budget / (2 * Schedule::MOST_REPEATS as u32 + 6)
    }

    /// From each engine's time for all the boards when warm, and the time to get them all warm.
    pub fn new(
        budget: Duration,
        times: &[Duration],
        baseline: usize,
        warm_up: Duration,
        blocks: usize,
        threads: usize,
    ) -> Schedule {
        let all = times.iter().sum::<Duration>();
        let fastest = times.iter().copied().min().unwrap_or(all);
        let quotient = |one: Duration, other| (one.div_duration_f64(other) as u32).max(1);

        let timed = Schedule::cycle_time(budget).min(Schedule::ENOUGH * times.len() as u32);
        // A slice must also outlast the starting of its threads.
        let shortest = Schedule::SHORTEST_SLICE * threads as u32;
        let slices = (quotient(times[baseline], shortest) as usize).min(blocks.div_ceil(threads));
        let strides = times.iter().map(|&time| quotient(times[baseline], time) as usize).collect();
        let passes = quotient(shortest, fastest).min(quotient(timed, all));
        let cycles = quotient(timed, all * passes);
        let repeats = quotient(budget, warm_up + all * passes * cycles) as usize;
        let repeats = repeats.clamp(Sorted::FEWEST, Schedule::MOST_REPEATS);
        // With a fixed seed, an order that favours an engine would do so in every run.
        let random = Random::new(RandomState::new().hash_one(()), 0);
        Schedule { repeats, strides, threads, slices, passes, cycles, random }
    }

    /// Each engine's seconds for all the blocks.
    pub fn repeat(&mut self, blocks: &[Block], build: impl Fn(usize) -> TimedEngine) -> Vec<f64> {
        let mut order: Vec<usize> = (0..self.strides.len()).collect();
        self.shuffle(&mut order);
        // Who follows whom through the slices is drawn too, since a close follower gains a little.
        let warmed = |(place, number)| {
            let mut engine = build(number);
            engine.solve(blocks, 1);
            (number, place * self.slices / self.strides.len(), engine)
        };
        let mut engines: Vec<_> = order.into_iter().enumerate().map(warmed).collect();

        // A slice has as many blocks for each thread.
        let (threads, groups) = (self.threads, blocks.len().div_ceil(self.threads));
        let (slices, mut seconds) = (self.slices, vec![0.0; self.strides.len()]);
        let edge = |slice: usize| (slice * groups / slices * threads).min(blocks.len());
        for turn in 0..slices * self.cycles as usize {
            self.shuffle(&mut engines);
            for (number, first_slice, engine) in &mut engines {
                let (slice, stride) = ((turn + *first_slice) % slices, self.strides[*number]);
                if slice % stride == 0 {
                    let blocks = &blocks[edge(slice)..edge(slices.min(slice + stride))];
                    seconds[*number] += engine.solve(blocks, self.passes).as_secs_f64();
                }
            }
        }
        let rounds = f64::from(self.passes) * f64::from(self.cycles);
        seconds.into_iter().map(|seconds| seconds / rounds).collect()
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.random.between(0, last as u64) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::board::{Answer, Limit, Texts};
    use crate::engine::{Engine, EngineSpec};
    use crate::simd::Simd;
    use crate::testing::board;

    #[test]
    fn slices_are_short_and_the_repeats_fit_the_budget() {
        let plan = |micros: [u64; 2], blocks| {
            let times = micros.map(Duration::from_micros);
            let warm_up = times.iter().sum();
            let Schedule { repeats, slices, passes, cycles, .. } =
                Schedule::new(Duration::from_secs(10), &times, 0, warm_up, blocks, 1);
            [repeats, slices, passes as usize, cycles as usize]
        };
        assert_eq!(plan([10_100, 90_000], 256), [24, 50, 1, 1]);
        assert_eq!(plan([10_100, 90_000], 3), [24, 3, 1, 1]);
        assert_eq!(plan([9, 40], 1), [24, 1, 22, 18]);
        assert_eq!(plan([200_000, 280_000], 1), [10, 1, 1, 1]);
        assert_eq!(plan([9, 9_000_000], 1), [6, 1, 1, 1]);
    }

    #[test]
    fn each_engine_solves_every_board_as_often_whatever_its_stride() {
        static SOLVED: [AtomicUsize; 3] = [const { AtomicUsize::new(0) }; 3];
        struct Counting<const NUMBER: usize>;
        impl<const NUMBER: usize> Engine for Counting<NUMBER> {
            fn solve(&mut self, block: &Block, _: Limit, _: &mut [Answer]) {
                SOLVED[NUMBER].fetch_add(block.len(), Relaxed);
            }
            fn solve_with_paths(&mut self, _: &Block, _: Limit, _: &mut [Answer], _: &mut Texts) {}
        }
        let builds: [fn(Simd) -> Box<dyn Engine>; 3] =
            [|_| Box::new(Counting::<0>), |_| Box::new(Counting::<1>), |_| Box::new(Counting::<2>)];
        let build = |number: usize| {
            let spec = EngineSpec { build: builds[number], ..EngineSpec::auto() };
            TimedEngine::new(&spec, Simd::OFF, 2, Limit::JUDGE)
        };
        let blocks: Vec<_> = (1..=21).map(|count| Block::of(&vec![board("oo"); count])).collect();
        let times = [3_000, 900, 30_000].map(Duration::from_micros);
        let mut schedule = Schedule::new(Duration::ZERO, &times, 0, times[2], blocks.len(), 2);
        assert_eq!((schedule.slices, &schedule.strides[..]), (7, &[1, 3, 1][..]));
        schedule.repeat(&blocks, build);
        // Once to warm up, and once on the clock.
        assert_eq!(SOLVED.each_ref().map(|solved| solved.load(Relaxed)), [2 * 231; 3]);
    }
}
