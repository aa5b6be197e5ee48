//! The two things that workers do with boards: solve them, or keep them.

use super::pipeline::Job;
use crate::board::{Answer, Block, Boards, Columns, Dimensions, Limit, Results, write_canonical};
use crate::engine::{Counter, Engine, EngineSpec, Labeller};
use crate::simd::Simd;

#[derive(Clone, Debug)]
pub(crate) struct Solve {
    pub engine: EngineSpec,
    pub simd: Simd,
    pub limit: Limit,
    pub columns: Columns,
}

impl Solve {
    /// Answers alone, as fast as can be.
    pub fn within(limit: Limit) -> Solve {
        Solve { engine: EngineSpec::auto(), simd: Simd::best(), limit, columns: Columns::default() }
    }
}

pub(crate) struct SolveScratch {
    engine: Box<dyn Engine>,
    counter: Counter,
    labeller: Box<Labeller>,
    text: Vec<u8>,
}

impl Job for Solve {
    type Scratch = SolveScratch;
    type Product = Results;

    fn scratch(&self) -> Self::Scratch {
        let (engine, labeller) = ((self.engine.build)(self.simd), Labeller::new(self.simd).into());
        SolveScratch { engine, counter: Counter::new(self.simd), labeller, text: Vec::new() }
    }

    fn boards(&self, block: &Block, scratch: &mut SolveScratch, results: &mut Results) {
        let SolveScratch { engine, counter, labeller, text } = scratch;
        (results.limit, results.columns) = (self.limit, self.columns);
        let first = results.len();
        results.answers.resize(first + block.len(), Answer::NO_WIN);
        let answers = &mut results.answers[first..];
        match self.columns.path {
            true => engine.solve_with_paths(block, self.limit, answers, &mut results.paths),
            false => engine.solve(block, self.limit, answers),
        }
        if self.columns.best_moves {
            labeller.best_moves(&mut **engine, block, answers, &mut results.best_moves);
        }
        if self.columns.dimensions {
            self.simd.with_cpu_features(
                #[inline(always)]
                || {
                    for grid in block.grids() {
                        results.dimensions.push(Dimensions::of(grid));
                    }
                },
            );
        }
        if self.columns.stats {
            counter.count(block, self.limit, &mut results.stats);
        }
        if self.columns.board {
            for grid in block.grids() {
                results.boards.push_with(|out| {
                    grid.unpack().write_rows(b'/', out);
                    out.pop();
                });
            }
        }
        if self.columns.canonical {
            for grid in block.grids() {
                results.canonical.push_with(|out| write_canonical(grid, text, out));
            }
        }
    }

    fn guesses(
        &self,
        block: &Block,
        guesses: &[&[u8]],
        scratch: &mut SolveScratch,
        results: &mut Results,
    ) {
        let SolveScratch { engine, labeller, .. } = scratch;
        let answers = &results.answers[results.answers.len() - block.len()..];
        labeller.grades(&mut **engine, block, answers, guesses, &mut results.grades);
    }

    fn bad_board(&self, results: &mut Results) {
        (results.limit, results.columns) = (self.limit, self.columns);
        results.push_invalid();
    }
}

/// Keeps the boards, and what another job makes of them.
pub(crate) struct KeepBoards<J>(pub J);

impl<J: Job> Job for KeepBoards<J> {
    type Scratch = J::Scratch;
    type Product = (Boards, J::Product);

    fn scratch(&self) -> J::Scratch {
        self.0.scratch()
    }

    fn boards(&self, block: &Block, scratch: &mut J::Scratch, (kept, made): &mut Self::Product) {
        kept.push_block(block);
        self.0.boards(block, scratch, made);
    }
}

/// Only reads.
impl Job for () {
    type Scratch = ();
    type Product = ();

    fn scratch(&self) {}

    fn boards(&self, _: &Block, (): &mut (), (): &mut ()) {}
}
