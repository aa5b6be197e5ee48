//! What a check found, and how it is put to a person.

use std::time::Duration;

use super::Question;
use super::program::Execution;
use crate::board::{Board, Judge, Move};
use crate::columns::Solver;
use crate::system::text::shown;

#[derive(Default)]
pub(crate) struct Report {
    pub checked: u64,
    pub failures: u64,
    pub smallest: Option<Failure>,
    /// It reached the most failures allowed.
    pub stopped_early: bool,
    /// What is wrong with a file of answers as a whole.
    pub miscount: Option<String>,
    pub(super) slowest: Duration,
    /// In bytes.
    pub(super) peak_memory: u64,
}

/// A solution's reply to one board.
pub(super) struct Attempt {
    pub board: Board,
    pub run: Execution,
    /// What is wrong with it.
    pub fault: Option<String>,
}

pub(crate) struct Failure {
    index: u64,
    pub(super) attempt: Attempt,
    /// A second run on the same board, if it came to something else.
    pub(super) other_outcome: Option<Attempt>,
    pub(super) shrinking: Option<Shrinking>,
    /// A shrunk board failed and then passed, so the board as it was tried is kept.
    pub(super) varies_when_smaller: bool,
}

pub(super) struct Shrinking {
    /// The rows and columns of the board as it was tried, if anything was taken from it.
    pub from: Option<(usize, usize)>,
    pub is_minimal: bool,
}

impl Report {
    pub fn passed(&self) -> bool {
        self.failures == 0 && self.miscount.is_none()
    }

    /// A program's time and memory, and a note for each that is over the judge's limit.
    pub fn resource_lines(&self) -> Vec<String> {
        let seconds = self.slowest.as_secs_f64();
        let megabytes = self.peak_memory.div_ceil(1 << 20);
        let mut lines = vec![format!("slowest time {seconds:.3} s, peak memory {megabytes} MB")];
        if self.slowest > Judge::TIME_LIMIT {
            let limit = Judge::TIME_LIMIT.as_secs();
            lines.push(format!("note: that time is over the judge's limit of {limit} s"));
        }
        if self.peak_memory > Judge::MEMORY_LIMIT {
            let limit = Judge::MEMORY_LIMIT >> 20;
            lines.push(format!("note: that memory is over the judge's limit of {limit} MB"));
        }
        lines
    }
}

impl Failure {
    pub(super) fn new(index: u64, attempt: Attempt) -> Failure {
        Failure { index, attempt, other_outcome: None, shrinking: None, varies_when_smaller: false }
    }

    pub fn board(&self) -> &Board {
        &self.attempt.board
    }

    /// All but the board itself.
    pub fn lines(&self, question: &Question) -> Vec<String> {
        let Attempt { board, run, fault } = &self.attempt;
        let mut lines = Vec::new();
        if run.ignored_input {
            lines.push(
                "the program never read its standard input, so the board below is not the cause\n  \
                 usually it reads a file instead: remove freopen(...) or open(\"input.txt\")"
                    .into(),
            );
        }
        let from = self.shrinking.as_ref().and_then(|shrinking| shrinking.from);
        let shrunk = from.map(|(rows, cols)| format!(", shrunk from {rows}x{cols}"));
        let shrunk = shrunk.unwrap_or_default();
        let fault = fault.as_deref().unwrap_or_default();
        lines.push(format!("the smallest is board {}{shrunk}: {fault}", self.index));

        let path = Solver::new(question.limit).path(board);
        let right = question.right_number(path.as_ref().map(|path| path.len() as u32));
        let letters = path.map(|path| path.iter().map(Move::to_string).collect::<String>());
        let by_path = letters.map(|letters| format!(", by the path {letters}"));
        lines.push(format!("  right: {right}{}", by_path.unwrap_or_default()));
        lines.push(format!("  came:  {}", excerpt(&run.output)));

        let stderr = run.stderr.trim_ascii().split(|&byte| byte == b'\n');
        let last_lines: Vec<_> = stderr.rev().filter(|line| !line.is_empty()).take(5).collect();
        for line in last_lines.into_iter().rev() {
            lines.push(format!("  stderr: {}", shown(line.trim_ascii_end())));
        }
        lines.extend(self.notes(question).map(|note| format!("  {note}")));
        lines
    }

    fn notes(&self, question: &Question) -> impl Iterator<Item = String> {
        let variation = match &self.other_outcome {
            Some(Attempt { fault: None, .. }) => Some("a second run passed".into()),
            Some(Attempt { fault: Some(fault), run, .. }) => {
                Some(format!("a second run gave {} ({fault})", excerpt(&run.output)))
            }
            None => self.varies_when_smaller.then(|| "a smaller board failed, then passed".into()),
        };
        let variation = variation.map(|how| {
            format!(
                "the outcome varies: {how}\n  look for unset variables and indices out of range"
            )
        });
        let unfinished = self.shrinking.as_ref().filter(|shrinking| !shrinking.is_minimal);
        let outside = question.judge.filter(|judge| !judge.admits(self.board().grid()));
        let outside = outside.map(|judge| {
            let (least, most) = judge.puzzle.judge_sides().into_inner();
            format!("this board is outside the judge's sizes, {least} to {most} a side")
        });
        let unfinished =
            unfinished.map(|_| "shrinking ran out of time: a smaller board may fail too");
        [variation, unfinished.map(String::from), outside].into_iter().flatten()
    }
}

fn excerpt(output: &[u8]) -> String {
    let output = output.trim_ascii();
    match output.get(..200) {
        _ if output.is_empty() => "nothing".into(),
        Some(start) => format!("{}…", shown(start)),
        None => shown(output),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_and_memory_over_the_judges_limits_get_a_note_and_no_failure() {
        let report = |milliseconds, peak_memory| Report {
            slowest: Duration::from_millis(milliseconds),
            peak_memory,
            ..Report::default()
        };
        let at_the_limits = report(2000, 512 << 20);
        assert_eq!(at_the_limits.resource_lines(), ["slowest time 2.000 s, peak memory 512 MB"]);
        let over = report(2001, (512 << 20) + 1);
        let lines = [
            "slowest time 2.001 s, peak memory 513 MB",
            "note: that time is over the judge's limit of 2 s",
            "note: that memory is over the judge's limit of 512 MB",
        ];
        assert_eq!(over.resource_lines(), lines);
        assert!(over.passed());
    }
}
