//! What is done with the smallest failure before it is reported: a second run, and shrinking.

use std::time::{Duration, Instant};

use super::report::{Attempt, Failure, Shrinking};
use super::shrink::{Search, shrink};
use super::{Checker, Program};
use crate::board::Board;
use crate::system::error::Result;
use crate::system::parallel::Flow;

const SHRINKING_TIME: Duration = Duration::from_secs(10);

impl Checker<'_> {
    /// An interrupt ends this early, and leaves the failure as far as it got.
    pub fn explain(&self, program: &Program, failure: &mut Failure, shrinks: bool) -> Result<()> {
        let Some(again) = self.run_again(program, &failure.attempt)? else { return Ok(()) };
        // Shrinking by failures that come and go would end at a board that means nothing.
        let fails_again = again.fault.is_some();
        failure.other_outcome = differing(again, &failure.attempt);
        if !shrinks || !fails_again {
            return Ok(());
        }

        let (smaller, is_minimal) = self.smaller_failure(program, &failure.attempt)?;
        let from = (failure.attempt.board.rows(), failure.attempt.board.cols());
        failure.shrinking = Some(Shrinking { from: None, is_minimal });
        let Some(smaller) = smaller else { return Ok(()) };
        match self.run_again(program, &smaller)? {
            Some(again) if again.fault.is_none() => {
                failure.shrinking = None;
                failure.varies_when_smaller = true;
            }
            again => {
                failure.other_outcome = again.and_then(|again| differing(again, &smaller));
                failure.shrinking = Some(Shrinking { from: Some(from), is_minimal });
                failure.attempt = smaller;
            }
        }
        Ok(())
    }

    fn run_again(&self, program: &Program, first: &Attempt) -> Result<Option<Attempt>> {
        let question = self.question;
        let mut again = None;
        let case = || question.case(first.board.clone());
        self.run_each(program, [case].into_iter(), None, |attempt| {
            again = Some(attempt);
            Ok(Flow::Continue)
        })?;
        Ok(again)
    }

    /// The failure on the smallest board found, and whether the search came to its end.
    fn smaller_failure(
        &self,
        program: &Program,
        first: &Attempt,
    ) -> Result<(Option<Attempt>, bool)> {
        // Not even one such timeout would fit in the time.
        if first.run.timed_out && program.timeout >= SHRINKING_TIME {
            return Ok((None, false));
        }
        let question = self.question;
        let deadline = Instant::now() + SHRINKING_TIME;
        let mut smallest = None;
        let is_minimal = shrink(first.board.clone(), |boards: &[Board]| {
            let cases = boards.iter().map(|board| move || question.case(board.clone()));
            let mut passed = 0;
            let mut failed = false;
            let flow = self.run_each(program, cases, Some(deadline), |attempt| {
                if attempt.fault.is_some() {
                    smallest = Some(attempt);
                    failed = true;
                    return Ok(Flow::Stop);
                }
                passed += 1;
                Ok(Flow::Continue)
            })?;
            Ok(match flow {
                Flow::Continue => Search::AllPass,
                Flow::Stop if failed => Search::Fails(passed),
                Flow::Stop => Search::Stopped,
            })
        })?;
        Ok((smallest, is_minimal))
    }
}

/// The second attempt, if it came to something else than the first.
fn differing(second: Attempt, first: &Attempt) -> Option<Attempt> {
    // What a program printed before it was stopped is a matter of chance.
    let same_output = first.run.failure.is_some() || second.run.output == first.run.output;
    (second.fault != first.fault || !same_output).then_some(second)
}
