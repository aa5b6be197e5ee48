//! Who solves which boards when, so that an interval covers all that could have been otherwise.
//!
//! ```text
//! deal the boards at random into shares
//! for each share, which makes one repeat:         the choice of boards is then part of the noise,
//!     build the engines anew                      and so is where their memory lies
//!     run one cycle off the clock
//!     run one or more cycles on the clock
//! ```
//! A share is cut into slices of a fraction of a millisecond. In a *turn* each engine solves one
//! slice, in a random order, and in a *cycle* of turns each solves them all:
//! ```text
//!          turn 1    turn 2    turn 3     A slow moment hits all engines alike. They are at
//! cycle    B1 A0 C2  C0 A1 B2  A2 C1 B0   different slices, so that none primes another.
//! ```
//! An engine that is several times faster than the baseline takes as many slices at once, and
//! skips turns, so that its times are no shorter.
//!
//! A processor learns the branches of boards that it soon sees again. So an engine for which the
//! share is short begins each timed cycle with some *other* boards, off the clock.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::Duration;

use super::Race;
use super::interval::Sorted;
use super::plan::{MOST_REPEATS, Plan, Speeds};
use super::timed::{Cases, TimedEngine};
use crate::board::{Answer, Block, Boards, Grid};
use crate::system::error::Result;
use crate::system::progress::Monitor;
use crate::tools::generate::Random;

/// What one repeat measured of one engine.
#[derive(Clone, Copy, Default)]
pub(super) struct Timing {
    pub seconds_per_board: f64,
    pub boards: usize,
}

pub(super) struct Schedule<'a> {
    race: &'a Race,
    plan: Plan,
    boards: Boards,
    /// The boards' indices, shuffled. A share is a stretch of these.
    dealt: Vec<usize>,
    /// By index, or invalid until the board is first needed.
    right: Vec<Answer>,
    random: Random,
}

/// An engine in one repeat.
struct Runner {
    number: usize,
    engine: TimedEngine,
    first_slice: usize,
    /// Whether it has yet to solve other boards in this cycle.
    remembers: bool,
}

impl Schedule<'_> {
    pub fn new<'a>(
        race: &'a Race,
        boards: Boards,
        speeds: &Speeds,
        baseline: usize,
        budget: Duration,
    ) -> Schedule<'a> {
        let plan = Plan::new(boards.len(), speeds, baseline, race.threads, budget);
        // With a fixed seed, an order that favours an engine would do so in every run.
        let mut random = Random::new(RandomState::new().hash_one(()), 0);
        let mut dealt: Vec<usize> = (0..boards.len()).collect();
        shuffle(&mut dealt, &mut random);
        let right = vec![Answer::INVALID; boards.len()];
        Schedule { race, plan, boards, dealt, right, random }
    }

    /// How many repeats there are to be. A race that is late stops early, unless that would leave
    /// out some of a fixed count of boards.
    pub fn repeats(&self, is_late: bool) -> usize {
        match self.plan.shares {
            1 if is_late => Sorted::FEWEST,
            1 => MOST_REPEATS,
            _ if is_late && self.race.count.is_none() => Sorted::FEWEST,
            shares => shares,
        }
    }

    /// The boards of the first so many repeats, in the order of their input.
    pub fn timed_boards(&self, repeats: usize) -> impl Iterator<Item = Grid<'_>> {
        let mut indices = self.dealt[..self.share(repeats - 1).end].to_vec();
        indices.sort_unstable();
        indices.into_iter().map(|index| self.boards.grid(index))
    }

    /// Runs one repeat, and gives each engine's timing.
    pub fn repeat(&mut self, repeat: usize, monitor: &Monitor) -> Result<Vec<Timing>> {
        let share = self.share(repeat);
        let own = self.dealt[share.clone()].repeat(self.plan.copies);
        let most_others = self.plan.others.iter().copied().max().unwrap_or(0);
        let others = self.dealt[share.end..].iter().chain(&self.dealt[..share.start]);
        let others: Vec<usize> = others.copied().take(most_others).collect();
        let own_cases = self.cases(&own, monitor)?;
        let other_cases = self.cases(&others, monitor)?;

        let mut runners = self.runners()?;
        self.cycle(&mut runners, &own_cases, &[], monitor)?;
        let mut timings = vec![Timing { boards: own.len(), ..Timing::default() }; runners.len()];
        for _ in 0..self.plan.cycles {
            let times = self.cycle(&mut runners, &own_cases, &other_cases, monitor)?;
            for (timing, time) in timings.iter_mut().zip(times) {
                timing.seconds_per_board +=
                    time.as_secs_f64() / (own.len() * self.plan.cycles) as f64;
            }
        }
        Ok(timings)
    }

    /// A repeat's places in `dealt`.
    fn share(&self, repeat: usize) -> Range<usize> {
        let edge = |share: usize| share * self.dealt.len() / self.plan.shares;
        let share = repeat % self.plan.shares;
        edge(share)..edge(share + 1)
    }

    fn cases(&mut self, indices: &[usize], monitor: &Monitor) -> Result<Vec<Cases>> {
        let limit = self.race.limit;
        let mut all = Vec::new();
        for indices in indices.chunks(self.plan.block_len) {
            monitor.check()?;
            let mut block = Block::new();
            indices.iter().for_each(|&index| block.push(self.boards.grid(index)));
            let right: Vec<Answer> = indices.iter().map(|&index| self.right[index]).collect();
            let cases = match right.contains(&Answer::INVALID) {
                true => Cases::by_the_rules(block, limit),
                false => Cases { block, limit, right },
            };
            indices.iter().zip(&cases.right).for_each(|(&index, &right)| self.right[index] = right);
            all.push(cases);
        }
        Ok(all)
    }

    /// Who follows whom through the slices is drawn too, since a close follower gains a little.
    fn runners(&mut self) -> Result<Vec<Runner>> {
        let race = self.race;
        let mut order: Vec<usize> = (0..race.engines.len()).collect();
        shuffle(&mut order, &mut self.random);
        let runner = |(place, number): (usize, usize)| {
            let engine = TimedEngine::new(&race.engines[number], race.simd, race.threads)?;
            let first_slice = place * self.plan.slices / race.engines.len();
            Ok(Runner { number, engine, first_slice, remembers: true })
        };
        order.into_iter().enumerate().map(runner).collect()
    }

    /// Each engine's time for the `own` cases.
    fn cycle(
        &mut self,
        runners: &mut [Runner],
        own: &[Cases],
        others: &[Cases],
        monitor: &Monitor,
    ) -> Result<Vec<Duration>> {
        let Plan { slices, block_len, .. } = self.plan;
        // A slice has as many blocks for each thread.
        let threads = self.race.threads;
        let groups = own.len().div_ceil(threads);
        let edge = |slice: usize| (slice * groups / slices * threads).min(own.len());

        let mut times = vec![Duration::ZERO; runners.len()];
        runners.iter_mut().for_each(|runner| runner.remembers = true);
        for turn in 0..slices {
            shuffle(runners, &mut self.random);
            for Runner { number, engine, first_slice, remembers } in &mut *runners {
                monitor.check()?;
                let slice = (turn + *first_slice) % slices;
                let stride = self.plan.strides[*number];
                if !slice.is_multiple_of(stride) {
                    continue;
                }
                if std::mem::take(remembers) {
                    let blocks = self.plan.others[*number].div_ceil(block_len);
                    engine.solve(&others[..blocks.min(others.len())])?;
                }
                times[*number] +=
                    engine.solve(&own[edge(slice)..edge(slices.min(slice + stride))])?;
            }
        }
        Ok(times)
    }
}

fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for last in 1..items.len() {
        items.swap(last, random.between(0, last as u64) as usize);
    }
}
