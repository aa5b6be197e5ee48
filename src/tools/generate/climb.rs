//! `generate --climb`: each board is changed, by a [`Climber`] of its own, until it has exactly
//! its target answer.
//!
//! A climb sees only its own random stream and exact answers. So many can run side by side, which
//! fills a block for the vector kernels, and each still ends as it would alone.
//!
//! A seed stands for its boards for good, so the rule for starting again may never change, and
//! `max_steps` may only grow.

use std::collections::VecDeque;
use std::ops::Range;

use super::spelling::MAX_INDEX;
use super::{Climber, GeneratorOptions, Random, Strategy, Trials, Wanted};
use crate::board::{Answer, Block, Limit, Puzzle};
use crate::engine::Engine;
use crate::system::{Error, Monitor, Result, counted};

/// More climbs at once than this are no faster.
const SIDE_BY_SIDE: usize = 32;

/// Returns the answer that the board with this index must have.
pub(super) fn target(options: &GeneratorOptions, index: u64) -> Result<u64> {
    match &options.wanted {
        // A range with no start begins at 0, and one with no end goes on to `MAX_INDEX`.
        Some(Wanted::Moves(moves)) if *moves.start() > 0 && *moves.end() < MAX_INDEX => {
            Ok(moves.start() + index % (moves.end() - moves.start() + 1))
        }
        _ => Err(Error::usage(
            "a climb needs the moves as one answer or a range with both ends, from 1 on, \
             like 30 or 1..40",
        )),
    }
}

/// Returns the number of steps after which one board is given up, which takes a few seconds.
pub(super) fn max_steps(options: &GeneratorOptions) -> u64 {
    let (rows, cols) = options.sizes.largest();
    let cells = (options.puzzle.inner(rows) * options.puzzle.inner(cols)) as u64;
    let steps = match options.puzzle {
        Puzzle::Marbles => 1_000_000_000 / (cells * cells.isqrt()),
        Puzzle::Coins => 300_000_000 / cells,
    };
    steps.min(2_000_000)
}

/// Adds the boards of these indices to the block, or those before the first that is given up.
pub(super) fn fill(
    options: &GeneratorOptions,
    max_steps: u64,
    indices: Range<u64>,
    (trials, engine): &mut Trials,
    block: &mut Block,
    monitor: &Monitor,
) -> Result<()> {
    let mut climbs: VecDeque<_> =
        indices.map(|index| Climb::new(options, index)).collect::<Result<_>>()?;
    while let Some(first) = climbs.front() {
        monitor.check()?;
        if first.has_arrived() {
            block.push_unpacked(&first.climber.trial);
            climbs.pop_front();
            continue;
        }
        if first.steps >= max_steps {
            return Err(first.out_of_reach());
        }
        // A long climb goes on alone, or giving it up would take as long as giving up them all.
        let width = if first.steps < max_steps / 64 { SIDE_BY_SIDE } else { 1 };
        let mut stepping = Vec::with_capacity(width);
        stepping.extend(climbs.iter_mut().filter(|climb| !climb.has_arrived()).take(width));

        trials.clear();
        stepping.iter().for_each(|climb| trials.push_unpacked(&climb.climber.trial));
        let limit = Limit::moves(stepping.iter().map(|climb| climb.target).fold(0, u64::max));
        for (climb, answer) in stepping.into_iter().zip(engine.answers(trials, limit)) {
            climb.step(answer, options);
        }
    }
    Ok(())
}

/// The search for one board.
struct Climb {
    index: u64,
    target: u64,
    climber: Climber,
    steps: u64,
    /// The longest answer since the climb last started again, and the step that reached it.
    peak: u32,
    peak_step: u64,
    /// The longest answer of all, up to the target.
    longest: u32,
}

impl Climb {
    fn new(options: &GeneratorOptions, index: u64) -> Result<Climb> {
        let target = target(options, index)?;
        // Each index and target has its own stream, so no other run's board lies along this walk.
        let climber =
            start(options, Random::new(Random::new(options.seed(), index).word(), target));
        Ok(Climb { index, target, climber, steps: 0, peak: 0, peak_step: 0, longest: 0 })
    }

    /// Says whether the climber's trial has the target for its answer.
    fn has_arrived(&self) -> bool {
        u64::from(self.longest) == self.target
    }

    /// Takes the answer of the trial, and makes the next trial.
    fn step(&mut self, answer: Answer, options: &GeneratorOptions) {
        self.steps += 1;
        // A trial with no win, or with one past the target, is never accepted.
        if let Some(moves) = answer.moves().filter(|&moves| u64::from(moves) <= self.target) {
            self.longest = self.longest.max(moves);
            if self.has_arrived() {
                return;
            }
            self.climber.consider(moves);
            if moves > self.peak {
                (self.peak, self.peak_step) = (moves, self.steps);
            }
        }
        // A walk that goes this long without a new peak is stuck, and starts again.
        let board = &self.climber.trial;
        let cells = board.puzzle.inner(board.rows) * board.puzzle.inner(board.cols);
        if self.steps - self.peak_step > cells as u64 * u64::from(self.peak.max(1)) {
            self.climber = start(options, self.climber.random.clone());
            (self.peak, self.peak_step) = (0, self.steps);
        } else {
            self.climber.propose();
        }
    }

    fn out_of_reach(&self) -> Error {
        let Climb { index, steps, target, longest, .. } = *self;
        let (steps, target) = (counted(steps, "step"), counted(target, "move"));
        Error::failed(format!(
            "board {index}: a climb of {steps} did not reach {target}; the longest answer that it \
             reached was {longest}. Try a larger size, or `tiltmill mine`"
        ))
    }
}

fn start(options: &GeneratorOptions, mut random: Random) -> Climber {
    Climber::new(options.draw(&mut random), Strategy::for_boards(options.puzzle), random)
}
