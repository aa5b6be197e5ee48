//! The passes over a block that columns draw on. Each runs once, however many columns need it.

use super::Columns;
use crate::board::{Answer, Block, Limit, MoveSet, Stats, Texts};
use crate::columns::Grade;
use crate::columns::Labeller;
use crate::engine::{Counter, Engine};
use crate::system::simd::Simd;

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
    read_as: Texts,
    move_values: Vec<[Answer; 4]>,
    solo_moves: Vec<Answer>,
}

/// A block with its answers.
pub(crate) struct Solved<'a> {
    pub block: &'a Block,
    pub answers: &'a [Answer],
    pub limit: Limit,
    pub simd: Simd,
    pub wanted: Columns,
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
            read_as: Texts::default(),
            move_values: Vec::new(),
            solo_moves: Vec::new(),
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
        self.read_as.clear();
        self.move_values.clear();
        self.solo_moves.clear();
        if self.wanted.path {
            self.engine.solve_with_paths(block, limit, answers, &mut self.paths);
        } else {
            self.engine.solve(block, limit, answers);
        }
        Solved {
            block,
            answers,
            limit,
            simd: self.simd,
            wanted: self.wanted,
            guesses,
            passes: self,
        }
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
        let Solved { block, answers, guesses, .. } = *self;
        let Passes { engine, labeller, grades, read_as, .. } = self.passes;
        if grades.is_empty() && self.wanted.free_text {
            labeller.free_text_grades(&mut **engine, block, answers, guesses, read_as, grades);
        } else if grades.is_empty() {
            labeller.grades(&mut **engine, block, answers, guesses, grades);
        }
        grades
    }

    pub fn read_as(&mut self) -> &Texts {
        self.grades();
        &self.passes.read_as
    }

    pub fn move_values(&mut self) -> &[[Answer; 4]] {
        let Passes { engine, labeller, move_values, .. } = self.passes;
        if move_values.is_empty() {
            labeller.move_values(&mut **engine, self.block, self.limit, self.answers, move_values);
        }
        move_values
    }

    pub fn solo_moves(&mut self) -> &[Answer] {
        let Passes { labeller, solo_moves, .. } = self.passes;
        if solo_moves.is_empty() {
            labeller.solo_moves(self.block, solo_moves);
        }
        solo_moves
    }
}
