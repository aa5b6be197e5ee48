//! Puts each board to the submission, and keeps the smallest that fails.

use std::fmt::Write;
use std::sync::Arc;

use super::program::Execution;
use super::{AnswerFile, Program, Question};
use crate::batch::{KeepBoards, Pipeline, Solve, Totals};
use crate::board::{Answer, Board, Boards, Grid, Move, Results};
use crate::engine::Solver;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::output::Destination;
use crate::parallel::{Flow, Observer};
use crate::text::{counted, shown};

pub(crate) enum Submission {
    Answers(AnswerFile),
    Program(Arc<Program>),
}

pub(crate) struct Trial<'a> {
    pub question: Question,
    /// The trial ends at this many failures.
    pub most_failures: u64,
    /// Takes every failing board.
    pub failures_out: Option<&'a Destination>,
    /// Asked between boards.
    pub is_interrupted: fn() -> bool,
    /// Advances by boards.
    pub observer: &'a dyn Observer,
}

#[derive(Default)]
pub(crate) struct CheckReport {
    pub checked: u64,
    pub failures: u64,
    pub smallest: Option<Failure>,
    /// Boards were left untried.
    pub cut_short: bool,
    /// What is wrong with the answers as a whole.
    pub miscount: Option<String>,
}

pub(crate) struct Failure {
    pub board: Board,
    index: u64,
    right: Answer,
    run: Execution,
}

impl Trial<'_> {
    pub fn run(
        &self,
        pipeline: &Pipeline<'_>,
        boards: Input,
        mut submission: Submission,
    ) -> Result<(CheckReport, Totals)> {
        let (mut report, mut answered) = (CheckReport::default(), 0);
        let mut consumer = |(kept, results): (Boards, Results), _| {
            let cases = kept.grids().zip(results.answers);
            match &mut submission {
                Submission::Program(program) => {
                    let tasks = cases.map(|(grid, right)| {
                        let (program, board) = (program.clone(), Board::from_grid(grid));
                        let is_interrupted = self.is_interrupted;
                        move || {
                            (
                                program.run(board.to_string().as_bytes(), &is_interrupted),
                                board,
                                right,
                            )
                        }
                    });
                    pipeline.pool.in_order(tasks, |(run, board, right)| {
                        // An interrupt ends the programs, which is no failure of theirs.
                        if (self.is_interrupted)() {
                            return Ok(Flow::Stop);
                        }
                        let Execution { output, stderr, failure, .. } = run?;
                        self.record(&mut report, board.grid(), right, (&output, &stderr), failure)
                    })
                }
                Submission::Answers(file) => {
                    for (grid, right) in cases {
                        let reply = file.next_reply()?;
                        answered += u64::from(!reply.is_empty());
                        if self.record(&mut report, grid, right, (reply, &[]), None)? == Flow::Stop
                        {
                            return Ok(Flow::Stop);
                        }
                    }
                    Ok(Flow::Continue)
                }
            }
        };
        let totals = pipeline.run(
            vec![boards],
            KeepBoards(Solve::within(self.question.limit)),
            &mut consumer,
        )?;
        report.cut_short |= (self.is_interrupted)();
        if let (Submission::Answers(mut file), false) = (submission, report.cut_short) {
            let boards = counted(report.checked, "board");
            if answered < report.checked {
                report.miscount = Some(format!(
                    "{} has {} for {boards}",
                    file.name(),
                    counted(answered, "answer")
                ));
            } else if !file.next_reply()?.is_empty() {
                report.miscount =
                    Some(format!("{} has more answers than the {boards}", file.name()));
            }
        }
        if report.checked == 0 {
            return Err(Error::failed("no board was checked"));
        }
        Ok((report, totals))
    }

    fn record(
        &self,
        report: &mut CheckReport,
        grid: Grid<'_>,
        right: Answer,
        (output, stderr): (&[u8], &[u8]),
        failure: Option<String>,
    ) -> Result<Flow> {
        let index = report.checked;
        report.checked += 1;
        self.observer.advance(1);
        if let Some(failure) = failure.or_else(|| self.question.judge(grid, right, output).err()) {
            report.failures += 1;
            let board = Board::from_grid(grid);
            self.failures_out.map_or(Ok(()), |out| out.put(board.to_string().as_bytes()))?;
            let cells = |board: &Board| board.rows() * board.cols();
            if report
                .smallest
                .as_ref()
                .is_none_or(|smallest| cells(&board) < cells(&smallest.board))
            {
                let run = Execution {
                    output: output.into(),
                    stderr: stderr.into(),
                    failure: Some(failure),
                    ..Execution::default()
                };
                report.smallest = Some(Failure { board, index, right, run });
            }
        }
        report.cut_short = self.most_failures == report.failures || (self.is_interrupted)();
        Ok(if report.cut_short { Flow::Stop } else { Flow::Continue })
    }
}

impl Failure {
    /// All but the board itself.
    pub fn report(&self, question: &Question) -> String {
        let path = Solver::new(question.limit).path(&self.board).unwrap_or_default();
        let letters: String = path.iter().map(Move::to_string).collect();
        let by_path =
            if path.is_empty() { String::new() } else { format!(", by the path {letters}") };
        let output = self.run.output.trim_ascii();
        let came = match output.get(..200) {
            _ if output.is_empty() => "nothing".into(),
            Some(start) => format!("{}…", shown(start)),
            None => shown(output),
        };
        let mut report = format!(
            "the smallest is board {}: {}\n  right: {}{by_path}\n  came:  {came}",
            self.index,
            self.run.failure.as_deref().unwrap_or_default(),
            question.right_number(self.right),
        );
        let stderr = self.run.stderr.trim_ascii().split(|&byte| byte == b'\n');
        let last_lines: Vec<_> = stderr.rev().filter(|line| !line.is_empty()).take(5).collect();
        for line in last_lines.into_iter().rev() {
            _ = write!(report, "\n  stderr: {}", shown(line.trim_ascii_end()));
        }
        if let Some(judge) = question.judge.filter(|judge| !judge.admits(self.board.grid())) {
            let (least, most) = judge.puzzle.judge_sides().into_inner();
            _ = write!(
                report,
                "\n  this board is outside the judge's sizes, {least} to {most} a side"
            );
        }
        report
    }
}
