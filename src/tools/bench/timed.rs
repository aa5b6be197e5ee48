//! Times one engine, with an instance for each thread, and checks every answer.

use std::any::Any;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use super::answer_key::AnswerKey;
use super::workload::limit_in_words;
use crate::board::{Answer, Block, Board};
use crate::engine::{Engine, EngineSpec};
use crate::system::os::thread_time;
use crate::system::{Error, Monitor, Result, Simd, shown};

pub(super) struct TimedEngine {
    instances: Vec<Instance>,
}

struct Instance {
    name: String,
    engine: Box<dyn Engine>,
    block: Block,
}

impl TimedEngine {
    pub fn new(spec: &EngineSpec, simd: Simd, threads: usize) -> Result<TimedEngine> {
        let instance = |_| {
            let name = format!("the engine `{}`", shown(spec.name.as_bytes()));
            match catch_unwind(|| (spec.build)(simd)) {
                Ok(engine) => Ok(Instance { name, engine, block: Block::new() }),
                Err(panic) => Err(Error::failed(panicked(&name, &*panic) + " as it was made")),
            }
        };
        Ok(TimedEngine { instances: (0..threads).map(instance).collect::<Result<_>>()? })
    }

    /// Solves the boards on every thread at once, and returns the CPU seconds that a board took,
    /// as a mean over the threads. The first `warm_up` boards are not timed.
    ///
    /// Each thread takes all the boards, so its blocks are as full as those of one thread alone.
    pub fn solve(
        &mut self,
        key: &mut AnswerKey,
        indices: Range<usize>,
        warm_up: usize,
        monitor: &Monitor,
    ) -> Result<f64> {
        key.work_out(indices.clone(), monitor)?;
        let timed = indices.start + warm_up..indices.end;
        let solved = timed.len() * self.instances.len();
        let run = |instance: &mut Instance| {
            instance.solve(key, indices.start..timed.start, monitor)?;
            instance.solve(key, timed.clone(), monitor)
        };
        let (first, others) = self.instances.split_first_mut().expect("a thread or more");
        thread::scope(|scope| {
            let threads: Vec<_> = others.iter_mut().map(|own| scope.spawn(|| run(own))).collect();
            let mut seconds = run(first)?;
            for thread in threads {
                seconds += thread.join().unwrap_or_else(|panic| resume_unwind(panic))?;
            }
            // No ratio may divide by zero.
            Ok(seconds.max(1e-9) / solved as f64)
        })
    }
}

impl Instance {
    /// Returns the seconds spent in the engine. As in `solve`, each block is filled just before.
    fn solve(&mut self, key: &AnswerKey, indices: Range<usize>, monitor: &Monitor) -> Result<f64> {
        let mut seconds = 0.0;
        for first in indices.clone().step_by(Block::CAPACITY) {
            monitor.check()?;
            let Instance { engine, block, .. } = self;
            block.clear();
            (first..indices.end).take(Block::CAPACITY).for_each(|at| block.push(key.grid(at)));
            let answers = &mut [Answer::INVALID; Block::CAPACITY][..block.len()];

            let before = thread_time();
            let started = thread_time();
            let outcome =
                catch_unwind(AssertUnwindSafe(|| engine.solve(block, key.limit, answers, None)));
            let time = thread_time().saturating_sub(started);
            // Reading the clock takes as long as a kernel needs for several boards.
            let reading = started.saturating_sub(before);
            seconds += (time - reading.min(time / 2)).as_secs_f64();
            self.check(key, first, answers, outcome.err().as_deref())?;
        }
        Ok(seconds)
    }

    /// Engines answer in order, so after a panic the first missing answer marks the board.
    fn check(
        &self,
        key: &AnswerKey,
        first: usize,
        answers: &[Answer],
        panic: Option<&(dyn Any + Send)>,
    ) -> Result<()> {
        let name = &self.name;
        let wrong = (first..).zip(answers).find(|&(at, &answer)| answer != key.answer(at).0);
        let Some((index, &answer)) = wrong else {
            return panic.map_or(Ok(()), |panic| Err(Error::failed(panicked(name, panic))));
        };
        let (right, by_rules) = key.answer(index);
        let judge = if by_rules { "the rules say" } else { "`auto` says" };
        let fault = match (answer, panic) {
            (Answer::INVALID, Some(panic)) => panicked(name, panic),
            (Answer::INVALID, None) => format!("{name} gave an impossible answer"),
            _ => format!("{name} says {} where {judge} {},", spelled(answer), spelled(right)),
        };
        let limit = limit_in_words(key.limit);
        let board = Board::from_grid(key.grid(index)).to_string();
        Err(Error::failed(format!("{fault} with {limit} on\n{}", board.trim_end())))
    }
}

fn spelled(answer: Answer) -> i64 {
    answer.moves().map_or(-1, i64::from)
}

fn panicked(name: &str, panic: &(dyn Any + Send)) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    format!("{name} panicked ({})", shown(message.as_bytes()))
}
