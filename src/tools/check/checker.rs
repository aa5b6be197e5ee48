//! Puts each board to a solution, and keeps the smallest that fails.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::program::Execution;
use super::report::{Attempt, Failure, Report};
use super::{AnswerFile, Program, Question};
use crate::board::{Answer, Board, Boards};
use crate::columns::Results;
use crate::pipeline::{KeepBoards, Solve, Source, Totals};
use crate::system::error::Result;
use crate::system::parallel::{Flow, WorkerPool};
use crate::system::progress::Monitor;
use crate::system::text::counted;

pub(crate) struct Checker<'a> {
    pub question: Question,
    pub pool: &'a WorkerPool,
    /// The check ends at this many failures.
    pub max_failures: u64,
    /// Hears of every failing board, as it was tried, with its index.
    pub on_failure: &'a dyn Fn(u64, &Board) -> Result<()>,
    /// Advances by boards.
    pub monitor: &'a Monitor,
}

impl Checker<'_> {
    /// Checks a file's answers to the boards of an input.
    pub fn check_answers(
        &self,
        mut file: AnswerFile,
        source: Source<'_>,
        report: &mut Report,
    ) -> Result<Totals> {
        let mut answered = 0;
        let totals = self.read(source, |kept, answers| {
            for (grid, &right) in kept.grids().zip(answers) {
                let line = file.next_reply()?.unwrap_or_default().into_bytes();
                answered += u64::from(!line.is_empty());
                let fault = self.question.judge_line(grid, right, report.checked + 1, &line).err();
                let failed = fault.map(|fault| Attempt {
                    board: Board::from_grid(grid),
                    run: Execution { output: line, ..Execution::default() },
                    fault: Some(fault),
                });
                if self.record(report, failed)? == Flow::Stop {
                    return Ok(Flow::Stop);
                }
            }
            Ok(Flow::Continue)
        })?;
        if !report.stopped_early && self.monitor.check().is_ok() {
            let name = file.name().to_string();
            let boards = counted(report.checked, "board");
            if answered < report.checked {
                let answers = counted(answered, "answer");
                report.miscount = Some(format!("{name} has {answers} for {boards}"));
            } else if file.next_reply()?.is_some() {
                report.miscount = Some(format!("{name} has more answers than the {boards}"));
            }
        }
        Ok(totals)
    }

    /// Runs a program on the boards of an input.
    pub fn check_program(
        &self,
        program: &Program,
        source: Source<'_>,
        report: &mut Report,
    ) -> Result<Totals> {
        self.read(source, |kept, answers| {
            let cases = kept.grids().zip(answers);
            let cases = cases.map(|(grid, &right)| move || (Board::from_grid(grid), right));
            self.run_each(program, cases, None, |attempt| self.record_run(report, attempt))
        })
    }

    /// Runs a program on each of these boards.
    pub fn check_boards(
        &self,
        program: &Program,
        boards: impl Iterator<Item = Board>,
        report: &mut Report,
    ) -> Result<Flow> {
        let question = self.question;
        let cases = boards.map(|board| move || question.case(board));
        self.run_each(program, cases, None, |attempt| self.record_run(report, attempt))
    }

    /// Runs the program on each case, several at once, and gives `take` the attempts in order.
    /// Runs that an interrupt or the deadline cuts short are no attempts, and stop the rest.
    pub(super) fn run_each(
        &self,
        program: &Program,
        cases: impl Iterator<Item = impl FnOnce() -> (Board, Answer) + Send>,
        deadline: Option<Instant>,
        mut take: impl FnMut(Attempt) -> Result<Flow>,
    ) -> Result<Flow> {
        let Checker { question, monitor, .. } = *self;
        let done = AtomicBool::new(false);
        let should_stop = &|| {
            done.load(Relaxed)
                || monitor.check().is_err()
                || deadline.is_some_and(|deadline| Instant::now() >= deadline)
        };
        let tasks = cases.map(|case| {
            move || -> Result<Option<Attempt>> {
                let (board, right) = case();
                let run = program.run(board.to_string().as_bytes(), should_stop)?;
                let judged = || question.judge(board.grid(), right, &run.output).err();
                let fault = run.failure.clone().or_else(judged);
                Ok((!should_stop()).then_some(Attempt { board, run, fault }))
            }
        });
        self.pool.in_order(tasks, |attempt| {
            let flow = attempt.and_then(|attempt| attempt.map_or(Ok(Flow::Stop), &mut take));
            done.store(!matches!(flow, Ok(Flow::Continue)), Relaxed);
            flow
        })
    }

    fn read(
        &self,
        source: Source<'_>,
        mut take: impl FnMut(&Boards, &[Answer]) -> Result<Flow>,
    ) -> Result<Totals> {
        let job = (KeepBoards, Solve::within(self.question.limit));
        let mut consumer = |(kept, results): (Boards, Results), _| take(&kept, &results.answers);
        source.run(&job, self.pool, self.monitor, &mut consumer)
    }

    fn record_run(&self, report: &mut Report, attempt: Attempt) -> Result<Flow> {
        report.slowest = report.slowest.max(attempt.run.elapsed);
        report.peak_memory = report.peak_memory.max(attempt.run.peak_memory);
        self.record(report, attempt.fault.is_some().then_some(attempt))
    }

    /// Counts a board, which comes with its attempt if that failed.
    fn record(&self, report: &mut Report, failed: Option<Attempt>) -> Result<Flow> {
        if let Some(attempt) = failed {
            (self.on_failure)(report.checked, &attempt.board)?;
            report.failures += 1;
            let cells = |attempt: &Attempt| attempt.board.rows() * attempt.board.cols();
            if report.smallest.as_ref().is_none_or(|kept| cells(&attempt) < cells(&kept.attempt)) {
                report.smallest = Some(Failure::new(report.checked, attempt));
            }
        }
        report.checked += 1;
        self.monitor.advance(1);
        report.stopped_early = report.failures == self.max_failures;
        let stops = report.stopped_early || self.monitor.check().is_err();
        Ok(if stops { Flow::Stop } else { Flow::Continue })
    }
}
