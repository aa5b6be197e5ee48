//! The two things that workers do with boards: solve them, or keep them.

use std::marker::PhantomData;

use crossbeam_queue::SegQueue;

use super::Batch;
use super::stages::{Job, Task};
use crate::board::{Block, Boards};
use crate::columns::{Passes, Results};
use crate::engine::Engine;
use crate::input::Sink;

/// Solves the boards with a batch's settings.
pub(crate) struct Solve {
    batch: Batch,
    workers: SegQueue<Worker>,
}

/// A thread's scratch, and the results of its present task.
struct Worker {
    engine: Box<dyn Engine>,
    passes: Passes,
    results: Results,
}

impl Solve {
    pub fn new(batch: Batch) -> Solve {
        Solve { batch, workers: SegQueue::new() }
    }

    /// Makes results that have the job's columns, and no rows.
    pub fn no_results(&self) -> Results {
        Results::new(self.batch.limit, self.batch.columns)
    }
}

impl Job for Solve {
    type Product = Results;

    fn work<R>(&self, task: Task<'_, R>) -> (R, Results) {
        let simd = self.batch.rules.simd;
        let mut worker = self.workers.pop().unwrap_or_else(|| Worker {
            engine: (self.batch.engine.build)(simd),
            passes: Passes::new(simd),
            results: self.no_results(),
        });
        let report = task(&mut worker);
        let results = std::mem::replace(&mut worker.results, self.no_results());
        self.workers.push(worker);
        (report, results)
    }

    fn cost(&self, cells: usize) -> usize {
        // A full search visits a share of all the pairs of cells.
        match self.batch.limit.depth() {
            _ if self.batch.columns.stats => cells * cells,
            13.. => cells * cells / 64,
            _ => 4 * cells,
        }
    }
}

impl Sink for Worker {
    fn boards(&mut self, block: &Block, guesses: &[&[u8]]) {
        self.results.add_block(block, guesses, &mut *self.engine, &mut self.passes);
    }

    fn bad_board(&mut self) {
        self.results.add_bad_board();
    }
}

/// Only reads the boards, into a new sink for each task.
#[derive(Default)]
pub(crate) struct Collect<S>(PhantomData<fn() -> S>);

pub(crate) const KEEP_BOARDS: Collect<Boards> = Collect(PhantomData);

impl<S: Sink + Default + Send> Job for Collect<S> {
    type Product = S;

    fn work<R>(&self, task: Task<'_, R>) -> (R, S) {
        let mut sink = S::default();
        (task(&mut sink), sink)
    }
}

impl Sink for Boards {
    fn boards(&mut self, block: &Block, _: &[&[u8]]) {
        self.push_block(block);
    }
}
