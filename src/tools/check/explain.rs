//! Runs the smallest failing board again and shrinks it, before it is reported.

use std::time::{Duration, Instant};

use super::report::{Attempt, Failure, excerpt};
use super::shrink::shrink;
use super::{Checker, Program};
use crate::board::Board;
use crate::system::{Flow, Result};

const SHRINKING_TIME: Duration = Duration::from_secs(10);

impl Checker<'_> {
    /// Finds out whether the failure repeats, and then shrinks its board if asked to. An interrupt
    /// ends this early, and leaves the failure as far as it got.
    pub fn explain(&self, program: &Program, failure: &mut Failure, shrinks: bool) -> Result<()> {
        let Failure { attempt: first, shrunk_from, notes, .. } = failure;
        // Shrinking by a failure that comes and goes would end at a board that means nothing.
        if self.passes_second_run(program, first, "a second run passed", notes)? || !shrinks {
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
        if Instant::now() >= deadline || self.monitor.check().is_err() {
            notes.push("shrinking ran out of time: a smaller board may fail too".into());
        }

        if let Some(smallest) = smallest
            && !self.passes_second_run(
                program,
                &smallest,
                "a smaller board failed, then passed",
                notes,
            )?
        {
            *shrunk_from = Some((first.board.rows(), first.board.cols()));
            *first = smallest;
        }
        Ok(())
    }

    /// Runs a failed board again, and says whether it passes now. If the outcome differs in any
    /// way, that goes into the notes, and a pass is described as `if_passed`.
    fn passes_second_run(
        &self,
        program: &Program,
        first: &Attempt,
        if_passed: &str,
        notes: &mut Vec<String>,
    ) -> Result<bool> {
        let mut passes = false;
        self.run_each(program, [first.board.clone()], None, |second| {
            passes = second.fault.is_none();
            // What a program printed before it was stopped is a matter of chance.
            let same_output = first.run.failure.is_some() || second.run.output == first.run.output;
            let how = match &second.fault {
                None => if_passed.into(),
                Some(_) if second.fault == first.fault && same_output => return Ok(Flow::Stop),
                Some(fault) => format!("a second run gave {} ({fault})", excerpt(&second.run)),
            };
            notes.push(format!(
                "the outcome varies: {how}; look for unset variables and bad indices"
            ));
            Ok(Flow::Stop)
        })?;
        Ok(passes)
    }
}
