//! The passes over a block that columns draw on. Each runs once, however many columns need it.

use super::Columns;
use crate::board::{Answer, Block, Grade, Limit, MoveSet, Stats, Texts};
use crate::engine::{Counter, Engine, Labeller};
use crate::simd::Simd;

/// A worker's engines, and what they have found out about the present block.
pub(crate) struct Passes {
    wanted: Columns,
    simd: Simd,
    engine: Box<dyn Engine>,
    counter: Counter,
    labeller: Box<Labeller>,
    // Each of these is empty until its pass has run.
    paths: Texts,
    stats: Vec<Stats>,
    best_moves: Vec<MoveSet>,
    grades: Vec<Grade>,
}

/// A block with its answers.
pub(crate) struct Solved<'a> {
    pub block: &'a Block,
    pub answers: &'a [Answer],
    pub limit: Limit,
    pub simd: Simd,
    guesses: &'a [&'a [u8]],
    passes: &'a mut Passes,
}

impl Passes {
    pub fn new(wanted: Columns, engine: Box<dyn Engine>, simd: Simd) -> Passes {
        Passes {
            wanted,
            simd,
            engine,
            counter: Counter::new(simd),
            labeller: Labeller::new(simd).into(),
            paths: Texts::default(),
            stats: Vec::new(),
            best_moves: Vec::new(),
            grades: Vec::new(),
        }
    }

    pub(super) fn solve<'a>(
        &'a mut self,
        block: &'a Block,
        guesses: &'a [&'a [u8]],
        limit: Limit,
        answers: &'a mut [Answer],
    ) -> Solved<'a> {
        self.paths.clear();
        self.stats.clear();
        self.best_moves.clear();
        self.grades.clear();
        if self.wanted.path {
            self.engine.solve_with_paths(block, limit, answers, &mut self.paths);
        } else {
            self.engine.solve(block, limit, answers);
        }
        Solved { block, answers, limit, simd: self.simd, guesses, passes: self }
    }
}

impl Solved<'_> {
    pub fn paths(&self) -> &Texts {
        &self.passes.paths
    }

    pub fn stats(&mut self) -> &[Stats] {
        let Passes { counter, stats, .. } = self.passes;
        if stats.is_empty() {
            counter.count(self.block, self.limit, stats);
        }
        stats
    }

    pub fn best_moves(&mut self) -> &[MoveSet] {
        let Passes { engine, labeller, best_moves, .. } = self.passes;
        if best_moves.is_empty() {
            labeller.best_moves(&mut **engine, self.block, self.answers, best_moves);
        }
        best_moves
    }

    pub fn grades(&mut self) -> &[Grade] {
        let Passes { engine, labeller, grades, .. } = self.passes;
        if grades.is_empty() {
            labeller.grades(&mut **engine, self.block, self.answers, self.guesses, grades);
        }
        grades
    }
}
