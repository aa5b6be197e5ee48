//! Gives each board to a solution, and records the ones that it fails on.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::program::Execution;
use super::report::{Attempt, Report};
use super::{AnswerFile, Program, Question};
use crate::board::{Board, Boards};
use crate::columns::Solver;
use crate::pipeline::{Batch, KEEP_BOARDS, Source, Totals};
use crate::system::{Flow, Monitor, Result, WorkerPool, counted};

pub(crate) struct Checker<'a> {
    pub question: Question,
    pub pool: &'a WorkerPool,
    /// The check stops at this many failures.
    pub max_failures: u64,
    /// Is called with the index of every failing board, and the board as it was tried.
    pub on_failure: &'a dyn Fn(u64, &Board) -> Result<()>,
    /// Counts the boards that have been checked.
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
        let mut check_block = |boards: Boards, _| {
            let results = Batch {
                threads: NonZeroUsize::new(self.pool.threads()),
                ..Batch::new(self.question.limit)
            }
            .solve(&boards)?;
            for (grid, right) in boards.grids().zip(&results.answers) {
                let line = file.next_reply()?.unwrap_or_default();
                answered += u64::from(!line.is_empty());
                let number = report.checked + 1;
                let fault = self.question.judge_line(grid, right.moves(), number, &line).err();
                let failed = fault.is_some().then(|| {
                    let run = Execution { output: line.into(), ..Execution::default() };
                    Attempt { board: Board::from_grid(grid), run, fault }
                });
                if self.record(report, failed)? == Flow::Stop {
                    return Ok(Flow::Stop);
                }
            }
            Ok(Flow::Continue)
        };

        let totals = source.run(&KEEP_BOARDS, self.pool, self.monitor, &mut check_block)?;
        let boards = counted(report.checked, "board");
        let name = file.lines.name().to_owned();
        report.miscount = if report.stopped_early {
            None
        } else if answered < report.checked {
            Some(format!("{name} has {} for {boards}", counted(answered, "answer")))
        } else {
            file.next_reply()?.map(|_| format!("{name} has more answers than the {boards}"))
        };
        Ok(totals)
    }

    /// Runs a program on the boards of an input.
    pub fn check_input(
        &self,
        program: &Program,
        source: Source<'_>,
        report: &mut Report,
    ) -> Result<Totals> {
        let mut check_block = |boards: Boards, _| self.check_boards(program, boards, report);
        source.run(&KEEP_BOARDS, self.pool, self.monitor, &mut check_block)
    }

    /// Runs a program on each of these boards.
    pub fn check_boards(
        &self,
        program: &Program,
        boards: impl IntoIterator<Item = Board>,
        report: &mut Report,
    ) -> Result<Flow> {
        self.run_each(program, boards, None, |attempt| {
            report.slowest = report.slowest.max(attempt.run.elapsed);
            report.peak_memory = report.peak_memory.max(attempt.run.peak_memory);
            self.record(report, attempt.fault.is_some().then_some(attempt))
        })
    }

    /// Runs the program on several boards at once, and passes the attempts to `take` in order.
    /// An interrupt or the deadline stops all runs, and those that it cuts short do not count.
    pub(super) fn run_each(
        &self,
        program: &Program,
        boards: impl IntoIterator<Item = Board>,
        deadline: Option<Instant>,
        mut take: impl FnMut(Attempt) -> Result<Flow>,
    ) -> Result<Flow> {
        let Checker { question, monitor, .. } = *self;
        let done = AtomicBool::new(false);
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let should_stop = &|| done.load(Relaxed) || monitor.check().is_err() || is_late();
        let tasks = boards.into_iter().take_while(|_| !should_stop()).map(|board| {
            move || -> Result<Option<Attempt>> {
                let right = Solver::new(question.limit).solve(&board).moves();
                let run = program.run(board.to_string().as_bytes(), should_stop)?;
                let wrong_reply = question.judge(board.grid(), right, &run.output).err();
                let fault = run.failure.clone().or(wrong_reply);
                Ok((!should_stop()).then_some(Attempt { board, run, fault }))
            }
        });
        self.pool.in_order(tasks, |attempt| {
            let flow = attempt.and_then(|attempt| attempt.map_or(Ok(Flow::Stop), &mut take));
            done.store(!matches!(flow, Ok(Flow::Continue)), Relaxed);
            flow
        })
    }

    /// Counts one board. If it failed, it comes with the attempt.
    fn record(&self, report: &mut Report, failed: Option<Attempt>) -> Result<Flow> {
        if let Some(attempt) = failed {
            (self.on_failure)(report.checked, &attempt.board)?;
            report.add_failure(attempt);
        }
        report.checked += 1;
        self.monitor.advance(1);
        report.stopped_early =
            report.failures == self.max_failures || self.monitor.check().is_err();
        Ok(if report.stopped_early { Flow::Stop } else { Flow::Continue })
    }
}
