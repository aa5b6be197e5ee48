//! Holds what a check found, and puts it into words.

use std::time::Duration;

use super::Question;
use super::program::Execution;
use crate::board::{Board, Judge, Move};
use crate::columns::Solver;
use crate::system::{counted, shown};

#[derive(Default)]
pub(crate) struct Report {
    pub checked: u64,
    pub(super) failures: u64,
    /// The failure whose board has the fewest cells, or the first such.
    pub smallest: Option<Failure>,
    /// The check was interrupted, or reached the most failures allowed.
    pub stopped_early: bool,
    /// Says that a file has too few or too many answers.
    pub(super) miscount: Option<String>,
    pub(super) slowest: Duration,
    /// The most bytes that any run had resident.
    pub(super) peak_memory: u64,
}

/// A solution's reply to one board.
pub(crate) struct Attempt {
    pub board: Board,
    pub(super) run: Execution,
    /// Says what is wrong with the reply, if anything is.
    pub fault: Option<String>,
}

pub(crate) struct Failure {
    index: u64,
    pub attempt: Attempt,
    /// The rows and columns of the board as it was tried, if it has been shrunk since.
    pub(super) shrunk_from: Option<(usize, usize)>,
    /// Says what running the board again and shrinking it have shown.
    pub(super) notes: Vec<String>,
}

impl Report {
    pub fn passed(&self) -> bool {
        self.failures == 0 && self.miscount.is_none()
    }

    pub(super) fn add_failure(&mut self, attempt: Attempt) {
        self.failures += 1;
        let cells = |attempt: &Attempt| attempt.board.rows() * attempt.board.cols();
        if self.smallest.as_ref().is_none_or(|kept| cells(&attempt) < cells(&kept.attempt)) {
            let index = self.checked;
            self.smallest = Some(Failure { index, attempt, shrunk_from: None, notes: Vec::new() });
        }
    }

    /// Says how many boards failed. `source` names where the boards came from.
    pub fn summary(&self, source: &str) -> String {
        let failures = counted(self.failures, "failure");
        let boards = counted(self.checked, "board");
        let stop = if self.stopped_early { ", and the check stopped there" } else { "" };
        format!("{failures} in {boards} from {source}{stop}")
    }

    /// Gives the lines that follow the summary.
    pub fn details(&self, question: &Question, is_program: bool) -> Vec<String> {
        let mut lines = Vec::from_iter(self.miscount.clone());
        if is_program && question.judge.is_some() {
            lines.extend(self.resource_lines());
        }
        lines.extend(self.smallest.iter().flat_map(|failure| failure.lines(question)));
        lines
    }

    /// Gives a program's time and memory, and a note for each that is over the judge's limit.
    fn resource_lines(&self) -> Vec<String> {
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
    /// Describes the failure. The board itself goes to another output.
    fn lines(&self, question: &Question) -> Vec<String> {
        let Attempt { board, run, fault } = &self.attempt;
        let mut lines = Vec::new();
        if run.ignored_input {
            lines.push(IGNORED_INPUT.into());
        }
        let shrunk = self.shrunk_from.map(|(rows, cols)| format!(", shrunk from {rows}x{cols}"));
        let shrunk = shrunk.unwrap_or_default();
        let fault = fault.as_deref().unwrap_or_default();
        lines.push(format!("the smallest is board {}{shrunk}: {fault}", self.index));

        let path = Solver::new(question.limit).path(board);
        let right = question.right_number(path.as_ref().map(|path| path.len() as u32));
        let by_path = path.map(|path| format!(", by the path {}", Move::letters(&path)));
        lines.push(format!("  expected: {right}{}", by_path.unwrap_or_default()));
        lines.push(format!("  got:      {}", excerpt(run)));

        let stderr = run.stderr.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let last_lines: Vec<_> = stderr.rev().filter(|line| !line.is_empty()).take(5).collect();
        lines.extend(last_lines.iter().rev().map(|line| format!("  stderr: {}", shown(line))));
        lines.extend(self.notes.iter().map(|note| format!("  {note}")));
        if question.judge.is_some_and(|judge| !judge.admits(board.grid())) {
            let (least, most) = board.puzzle().judge_sides().into_inner();
            lines.push(format!(
                "  this board is outside the judge's sizes, {least} to {most} a side"
            ));
        }
        lines
    }
}

const IGNORED_INPUT: &str = "\
the program never read its standard input, so the board below is not the cause
  usually it reads a file instead: remove freopen(...) or open(\"input.txt\")";

/// Shows the start of a run's output.
pub(super) fn excerpt(run: &Execution) -> String {
    match run.output.trim_ascii() {
        [] => "nothing".into(),
        output if output.len() > 200 => format!("{}…", shown(&output[..200])),
        output => shown(output),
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
