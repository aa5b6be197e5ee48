//! The passes over a block that find what the wanted columns need.

use super::fold::fold;
use super::{Columns, Grade, Labeller, guess};
use crate::board::{Answer, Block, Limit, MoveSet, Stats, Texts};
use crate::engine::{Auto, Engine};
use crate::system::{Simd, with_cpu_features};

/// A worker's scratch for the passes.
pub(crate) struct Passes {
    simd: Simd,
    counter: Auto,
    labeller: Box<Labeller>,
    found: Findings,
}

/// What the passes found, with an entry for each board. A list whose pass did not run is stale.
#[derive(Default)]
pub(super) struct Findings {
    pub answers: Vec<Answer>,
    pub paths: Texts,
    pub walls: Vec<u32>,
    pub stats: Vec<Stats>,
    pub best_moves: Vec<MoveSet>,
    pub grades: Vec<Grade>,
    pub read_as: Texts,
    pub move_values: Vec<[Answer; 4]>,
    pub solo_moves: Vec<Answer>,
    pub folds: Vec<u32>,
}

impl Passes {
    pub fn new(simd: Simd) -> Passes {
        let labeller = Box::new(Labeller::new(simd));
        Passes { simd, counter: Auto::new(simd), labeller, found: Findings::default() }
    }

    /// Solves the block, and runs each pass that a wanted column needs.
    pub(super) fn run(
        &mut self,
        engine: &mut dyn Engine,
        block: &Block,
        guesses: &[&[u8]],
        limit: Limit,
        wanted: Columns,
    ) -> &Findings {
        let Passes { simd, counter, labeller, found } = self;
        let answers = emptied(&mut found.answers);
        answers.resize(block.len(), Answer::NO_WIN);
        if wanted.path {
            found.paths.clear();
            engine.solve_with_paths(block, limit, answers, &mut found.paths);
        } else {
            engine.solve(block, limit, answers);
        }
        if wanted.stats {
            counter.count(block, limit, emptied(&mut found.stats));
        }
        if wanted.best_moves {
            labeller.best_moves(engine, block, answers, emptied(&mut found.best_moves));
        }
        if wanted.grade {
            let parse = if wanted.free_text { guess::free_text::parse } else { guess::parse };
            found.read_as.clear();
            let read = |board: usize, moves: &mut _| {
                let is_readable = parse(guesses[board], moves);
                found.read_as.push_with(|text| guess::spell(is_readable.then_some(moves), text));
                is_readable
            };
            labeller.grades(engine, block, answers, read, emptied(&mut found.grades));
        }
        if wanted.move_values {
            labeller.move_values(engine, block, limit, answers, emptied(&mut found.move_values));
        }
        if wanted.solo {
            labeller.solo_moves(block, emptied(&mut found.solo_moves));
        }
        let walls = emptied(&mut found.walls);
        let folds = emptied(&mut found.folds);
        if wanted.table {
            // These count and reverse bits, for which the processor has instructions of its own.
            with_cpu_features!(simd, {
                for grid in block.grids() {
                    walls.push(grid.inner_walls() as u32);
                    if let Some(count) = wanted.folds {
                        folds.push(fold(grid, count.get()));
                    }
                }
            });
        }
        found
    }
}

fn emptied<T>(list: &mut Vec<T>) -> &mut Vec<T> {
    list.clear();
    list
}
