//! Runs the smallest failing board again and shrinks it, before it is reported.

use std::time::{Duration, Instant};

use super::report::{Attempt, Failure};
use super::shrink::shrink;
use super::{Checker, Program};
use crate::board::Board;
use crate::system::error::Result;
use crate::system::parallel::Flow;

const SHRINKING_TIME: Duration = Duration::from_secs(10);

impl Checker<'_> {
    /// Finds out whether the failure repeats, and then shrinks its board if asked to. An interrupt
    /// ends this early, and leaves the failure as far as it got.
    pub fn explain(&self, program: &Program, failure: &mut Failure, shrinks: bool) -> Result<()> {
        let Failure { attempt: first, notes, .. } = failure;
        let Some(second) = self.run_again(program, first)? else { return Ok(()) };
        notes.variation = first.difference(&second);
        // Shrinking by a failure that comes and goes would end at a board that means nothing.
        if !shrinks || second.fault.is_none() {
            return Ok(());
        }

        // There is no use in starting if not even one such timeout fits in the time.
        let is_hopeless = first.run.timed_out && program.timeout >= SHRINKING_TIME;
        let deadline = Instant::now() + if is_hopeless { Duration::ZERO } else { SHRINKING_TIME };
        let mut smallest = None;
        shrink(first.board.clone(), |boards: &[Board]| {
            let mut passed = 0;
            let mut first_failing = None;
            self.run_each(program, boards.iter().cloned(), Some(deadline), |attempt| {
                if attempt.fault.is_none() {
                    passed += 1;
                    return Ok(Flow::Continue);
                }
                first_failing = Some(passed);
                smallest = Some(attempt);
                Ok(Flow::Stop)
            })?;
            Ok(first_failing)
        })?;
        notes.shrinking_was_cut = Instant::now() >= deadline || self.monitor.check().is_err();

        let Some(smallest) = smallest else { return Ok(()) };
        let second = self.run_again(program, &smallest)?;
        if second.as_ref().is_some_and(|second| second.fault.is_none()) {
            notes.variation = Some("a smaller board failed, then passed".into());
        } else {
            notes.variation = second.and_then(|second| smallest.difference(&second));
            notes.shrunk_from = Some((first.board.rows(), first.board.cols()));
            *first = smallest;
        }
        Ok(())
    }

    /// Returns `None` if the run is interrupted.
    fn run_again(&self, program: &Program, first: &Attempt) -> Result<Option<Attempt>> {
        let mut second = None;
        self.run_each(program, [first.board.clone()], None, |attempt| {
            second = Some(attempt);
            Ok(Flow::Continue)
        })?;
        Ok(second)
    }
}
