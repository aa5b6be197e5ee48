//! `generate --climb`: each board is changed, by a [`Climber`] of its own, until it has exactly
//! its answer.
//!
//! A climb sees only its own random stream and exact answers. So many can go side by side, which
//! fills a block for the vector kernels, and each still ends as it would alone.
//!
//! A seed stands for its boards for good: the strategies and the rule for starting again may never
//! change. `max_steps` may only grow.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

use super::climber::{Climber, Strategy};
use super::spelling::MAX_INDEX;
use super::{GeneratorOptions, Random, Trials, Wanted};
use crate::board::{Answer, Block, Limit, Puzzle};
use crate::system::error::{Error, Result};
use crate::system::progress::Monitor;
use crate::system::text::counted;

/// More are no faster.
const SIDE_BY_SIDE: usize = 32;

/// The answers that the boards take in turn.
pub(super) fn targets(options: &GeneratorOptions) -> Result<RangeInclusive<u64>> {
    match &options.wanted {
        // A range with no start begins at 0, and one with no end goes on to `MAX_INDEX`.
        Some(Wanted::Moves(moves)) if *moves.start() > 0 && *moves.end() < MAX_INDEX => {
            Ok(moves.clone())
        }
        _ => Err(Error::usage(
            "a climb needs the moves as one answer or a range with both ends, from 1 on, \
             like 30 or 1..40",
        )),
    }
}

/// The steps after which one board is given up: a few seconds' worth.
fn max_steps(options: &GeneratorOptions) -> u64 {
    let puzzle = options.puzzle;
    let cells = (puzzle.inner(*options.rows.end()) * puzzle.inner(*options.cols.end())) as u64;
    let steps = match puzzle {
        Puzzle::Marbles => 1_000_000_000 / (cells * cells.isqrt()),
        Puzzle::Coins => 300_000_000 / cells,
    };
    steps.min(2_000_000)
}

/// Adds the boards of these indices to the block, or those before the first that is given up.
pub(super) fn fill(
    options: &GeneratorOptions,
    indices: Range<u64>,
    trials: &mut Trials,
    block: &mut Block,
    monitor: &Monitor,
) -> Result<()> {
    fill_within(max_steps(options), options, indices, trials, block, monitor)
}

pub(super) fn fill_within(
    max_steps: u64,
    options: &GeneratorOptions,
    indices: Range<u64>,
    trials: &mut Trials,
    block: &mut Block,
    monitor: &Monitor,
) -> Result<()> {
    let targets = targets(options)?;
    let mut climbs: VecDeque<_> =
        indices.map(|index| Climb::new(options, &targets, index)).collect();
    let mut stepping = Vec::new();
    while let Some(first) = climbs.front() {
        monitor.check()?;
        if first.has_arrived {
            block.push_unpacked(&first.climber.trial);
            climbs.pop_front();
            continue;
        }
        if first.steps >= max_steps {
            return Err(first.out_of_reach());
        }
        // A long climb goes on alone, or giving it up would take as long as giving up them all.
        let width = if first.steps < max_steps / 64 { SIDE_BY_SIDE } else { 1 };
        stepping.clear();
        stepping.extend((0..climbs.len()).filter(|&at| !climbs[at].has_arrived).take(width));

        trials.block.clear();
        stepping.iter().for_each(|&at| trials.block.push_unpacked(&climbs[at].climber.trial));
        let farthest = stepping.iter().map(|&at| climbs[at].target).fold(0, u64::max);
        for (&at, &answer) in stepping.iter().zip(trials.solve(Limit::moves(farthest))) {
            climbs[at].step(answer, options);
        }
    }
    Ok(())
}

/// The search for one board.
struct Climb {
    index: u64,
    target: u64,
    climber: Climber,
    /// Whether the climber's trial has the target for its answer.
    has_arrived: bool,
    steps: u64,
    /// The longest answer since the last start, and the steps since that was reached.
    peak: u32,
    steps_since_peak: u64,
    /// The longest answer of all starts.
    longest: u32,
}

impl Climb {
    fn new(options: &GeneratorOptions, targets: &RangeInclusive<u64>, index: u64) -> Climb {
        let target = targets.start() + index % (targets.end() - targets.start() + 1);
        // A stream for each index and target, so that no other run's board lies along this walk.
        let random = Random::new(Random::new(options.seed(), index).word(), target);
        Climb {
            index,
            target,
            climber: Climb::start(options, random),
            has_arrived: false,
            steps: 0,
            peak: 0,
            steps_since_peak: 0,
            longest: 0,
        }
    }

    fn start(options: &GeneratorOptions, mut random: Random) -> Climber {
        Climber::new(options.draw(&mut random), Strategy::for_boards(options.puzzle), random)
    }

    /// Takes the answer of the trial, and makes the next one.
    fn step(&mut self, answer: Answer, options: &GeneratorOptions) {
        self.steps += 1;
        self.steps_since_peak += 1;
        // A trial with no win, or with one past the target, is never accepted.
        if let Some(moves) = answer.moves().filter(|&moves| u64::from(moves) <= self.target) {
            self.has_arrived = u64::from(moves) == self.target;
            if self.has_arrived {
                return;
            }
            self.climber.consider(moves);
            if moves > self.peak {
                self.peak = moves;
                self.steps_since_peak = 0;
                self.longest = self.longest.max(moves);
            }
        }
        if self.steps_since_peak > self.patience() {
            self.climber = Climb::start(options, self.climber.random.clone());
            self.peak = 0;
            self.steps_since_peak = 0;
        } else {
            self.climber.propose();
        }
    }

    /// The steps that a walk may take without a new peak before it starts again.
    fn patience(&self) -> u64 {
        let board = self.climber.board();
        let cells = board.puzzle.inner(board.rows) * board.puzzle.inner(board.cols);
        cells as u64 * u64::from(self.peak.max(1))
    }

    fn out_of_reach(&self) -> Error {
        Error::failed(format!(
            "board {}: a climb of {} did not reach {}; the longest answer that it reached was {}. \
             Try a larger size, or `tiltmill mine`, which searches for the hardest boards",
            self.index,
            counted(self.steps, "step"),
            counted(self.target, "move"),
            self.longest,
        ))
    }
}
