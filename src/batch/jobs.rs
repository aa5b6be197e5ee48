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

    fn product(&self) -> Results {
        Results { limit: self.limit, columns: self.columns, ..Results::default() }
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
        scratch: &mut SolveScratch,
        results: &mut Results,
    ) {
        let SolveScratch { engine, counter, labeller, text } = scratch;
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
        if self.columns.grade {
            labeller.grades(
                &mut **engine,
                block,
                &results.answers[first..],
                guesses,
                &mut results.grades,
            );
        }
    }

    fn bad_board(&self, results: &mut Results) {
        results.push_invalid();
    }
}

/// Only reads the boards.
pub(crate) struct KeepBoards;

impl Job for KeepBoards {
    type Scratch = ();
    type Product = Boards;

    fn scratch(&self) {}

    fn product(&self) -> Boards {
        Boards::default()
    }

    fn boards(&self, block: &Block, _: &[&[u8]], (): &mut (), kept: &mut Boards) {
        kept.push_block(block);
    }
}

/// Two jobs on the same boards.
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
