//! One engine on the clock, with an instance for each thread. Every answer is checked.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;
use std::time::Duration;

use crate::board::{Answer, Block, Board, Limit};
use crate::engine::{Engine, EngineSpec};
use crate::system::error::{Error, Result};
use crate::system::os::thread_time;
use crate::system::simd::Simd;
use crate::system::text::shown;

/// A block of boards, with their right answers within a limit.
pub(super) struct Cases {
    pub block: Block,
    pub limit: Limit,
    pub right: Vec<Answer>,
}

impl Cases {
    pub fn by_the_rules(block: Block, limit: Limit) -> Cases {
        let mut right = vec![Answer::INVALID; block.len()];
        (EngineSpec::textbook().build)(Simd::OFF).solve(&block, limit, &mut right);
        Cases { block, limit, right }
    }
}

pub(super) struct TimedEngine {
    instances: Vec<Instance>,
}

struct Instance {
    name: String,
    engine: Box<dyn Engine>,
    answers: Vec<Answer>,
}

impl TimedEngine {
    pub fn new(spec: &EngineSpec, simd: Simd, threads: usize) -> Result<TimedEngine> {
        let instance = |_| {
            let name = shown(spec.name.as_bytes());
            match catch_unwind(|| (spec.build)(simd)) {
                Ok(engine) => Ok(Instance { name, engine, answers: Vec::new() }),
                Err(panic) => Err(Error::failed(panicked(&name, &*panic) + " as it was made")),
            }
        };
        Ok(TimedEngine { instances: (0..threads).map(instance).collect::<Result<_>>()? })
    }

    /// Gives the CPU time of the thread that took longest, which is the time by the clock if
    /// nothing else runs. Fails on a wrong answer or a panic.
    pub fn solve(&mut self, cases: &[Cases]) -> Result<Duration> {
        let per_thread = cases.len().div_ceil(self.instances.len()).max(1);
        let mut shares = self.instances.iter_mut().zip(cases.chunks(per_thread));
        let Some((first, own)) = shares.next() else { return Ok(Duration::ZERO) };
        thread::scope(|scope| {
            let threads: Vec<_> =
                shares.map(|(other, share)| scope.spawn(move || other.solve(share))).collect();
            let mut longest = first.solve(own)?;
            for thread in threads {
                longest = longest.max(thread.join().unwrap_or_else(|panic| resume_unwind(panic))?);
            }
            // No ratio may divide by zero.
            Ok(longest.max(Duration::from_nanos(1)))
        })
    }
}

impl Instance {
    fn solve(&mut self, cases: &[Cases]) -> Result<Duration> {
        // Entrants answer in order, so after a panic the first that is missing marks the board.
        self.answers.clear();
        self.answers.resize(cases.iter().map(|cases| cases.right.len()).sum(), Answer::INVALID);

        let before = thread_time();
        let started = thread_time();
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut unanswered = &mut self.answers[..];
            for Cases { block, limit, .. } in cases {
                let (answers, rest) = unanswered.split_at_mut(block.len());
                self.engine.solve(block, *limit, answers);
                unanswered = rest;
            }
        }));
        let time = thread_time().saturating_sub(started);

        self.check(cases, outcome.err().as_deref())?;
        // Reading the clock takes as long as a kernel needs for several boards.
        let reading = started.saturating_sub(before);
        Ok(time - reading.min(time / 2))
    }

    fn check(&self, cases: &[Cases], panic: Option<&(dyn Any + Send)>) -> Result<()> {
        let name = &self.name;
        let places =
            cases.iter().flat_map(|cases| (0..cases.right.len()).map(move |at| (cases, at)));
        let mut answered = places.zip(&self.answers);
        let Some(((cases, at), &answer)) =
            answered.find(|&((cases, at), &answer)| answer != cases.right[at])
        else {
            return panic.map_or(Ok(()), |panic| Err(Error::failed(panicked(name, panic))));
        };

        let right = spelled(cases.right[at]);
        let fault = match (answer, panic) {
            (Answer::INVALID, Some(panic)) => panicked(name, panic),
            (Answer::INVALID, ..) => format!("the engine `{name}` gave an impossible answer"),
            _ => {
                format!("the engine `{name}` says {} where the rules say {right},", spelled(answer))
            }
        };
        let limit = cases.limit.get().map_or("no limit".into(), |moves| format!("limit {moves}"));
        let board = Board::from_grid(cases.block.grid(at)).to_string();
        Err(Error::failed(format!("{fault} with {limit} on\n{}", board.trim_end())))
    }
}

fn spelled(answer: Answer) -> i64 {
    answer.moves().map_or(-1, i64::from)
}

fn panicked(name: &str, panic: &(dyn Any + Send)) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    format!("the engine `{name}` panicked ({})", shown(message.as_bytes()))
}
