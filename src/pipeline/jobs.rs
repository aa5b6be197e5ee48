//! The two things that workers do with boards: solve them, or keep them.

use std::marker::PhantomData;

use super::stages::Job;
use crate::board::{Block, Boards, Limit};
use crate::columns::{Columns, Passes, Results};
use crate::engine::{Engine, EngineSpec};
use crate::input::Sink;
use crate::system::Simd;

#[derive(Clone, Debug)]
pub(crate) struct Solve {
    pub engine: EngineSpec,
    pub simd: Simd,
    pub limit: Limit,
    pub columns: Columns,
}

impl Solve {
    /// Makes the job that finds only the answers, with the fastest engine.
    pub fn within(limit: Limit) -> Solve {
        Solve { engine: EngineSpec::auto(), simd: Simd::best(), limit, columns: Columns::default() }
    }
}

impl Job for Solve {
    type Scratch = (Box<dyn Engine>, Passes);
    type Product = Results;

    fn scratch(&self) -> Self::Scratch {
        ((self.engine.build)(self.simd), Passes::new(self.simd))
    }

    fn product(&self) -> Results {
        Results::new(self.limit, self.columns)
    }

    fn cost(&self, cells: usize) -> usize {
        // A full search visits a share of all the pairs of cells.
        match self.limit.depth() {
            _ if self.columns.stats => cells * cells,
            13.. => cells * cells / 16,
            _ => 4 * cells,
        }
    }

    fn boards(
        &self,
        block: &Block,
        guesses: &[&[u8]],
        scratch: &mut Self::Scratch,
        results: &mut Results,
    ) {
        results.add_block(block, guesses, scratch);
    }

    fn bad_board(&self, results: &mut Results) {
        results.add_bad_board();
    }
}

/// Only reads the boards, into a new sink for each task.
#[derive(Default)]
pub(crate) struct Collect<S>(PhantomData<fn() -> S>);

pub(crate) const KEEP_BOARDS: Collect<Boards> = Collect(PhantomData);

impl<S: Sink + Default + Send> Job for Collect<S> {
    type Scratch = ();
    type Product = S;

    fn scratch(&self) {}

    fn product(&self) -> S {
        S::default()
    }

    fn boards(&self, block: &Block, guesses: &[&[u8]], (): &mut (), sink: &mut S) {
        sink.boards(block, guesses);
    }

    fn bad_board(&self, sink: &mut S) {
        sink.bad_board();
    }
}

impl Sink for Boards {
    fn boards(&mut self, block: &Block, _: &[&[u8]]) {
        self.push_block(block);
    }
}

/// Runs two jobs on the same boards.
impl<A: Job, B: Job> Job for (A, B) {
    type Scratch = (A::Scratch, B::Scratch);
    type Product = (A::Product, B::Product);

    fn scratch(&self) -> Self::Scratch {
        (self.0.scratch(), self.1.scratch())
    }

    fn product(&self) -> Self::Product {
        (self.0.product(), self.1.product())
    }

    fn boards(
        &self,
        block: &Block,
        guesses: &[&[u8]],
        scratch: &mut Self::Scratch,
        product: &mut Self::Product,
    ) {
        self.0.boards(block, guesses, &mut scratch.0, &mut product.0);
        self.1.boards(block, guesses, &mut scratch.1, &mut product.1);
    }
}
