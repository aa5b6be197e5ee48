//! The passes over a block that find what the wanted columns need.

use super::fold::fold;
use super::{Columns, Grade, Labeller, guess};
use crate::board::{Answer, Block, Limit, MoveSet, Stats, Texts};
use crate::engine::{Auto, Engine};
use crate::system::{Simd, with_cpu_features};

/// A worker's scratch for the passes.
pub(crate) struct Passes {
    simd: Simd,
    /// This counts and finds solo moves, whichever engine gives the answers.
    auto: Auto,
    labeller: Labeller,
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
        Passes {
            simd,
            auto: Auto::new(simd),
            labeller: Labeller::new(simd),
            found: Findings::default(),
        }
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
        let Passes { simd, auto, labeller, found } = self;
        let answers = &mut found.answers;
        answers.resize(block.len(), Answer::NO_WIN);
        found.paths.clear();
        engine.solve(block, limit, answers, wanted.path.then_some(&mut found.paths));
        // An engine that finds only answers is given its paths by the usual one.
        if wanted.path && found.paths.len() == 0 {
            auto.solve(block, limit, &mut answers.clone(), Some(&mut found.paths));
        }
        if wanted.stats {
            found.stats = auto.count(block, limit);
        }
        if wanted.best_moves {
            found.best_moves = labeller.best_moves(engine, block, answers);
        }
        if wanted.grade {
            let parse = if wanted.free_text { guess::free_text::parse } else { guess::parse };
            found.read_as.clear();
            let read = |board: usize, moves: &mut _| {
                let is_readable = parse(guesses[board], moves);
                found.read_as.push_with(|text| guess::spell(is_readable.then_some(moves), text));
                is_readable
            };
            found.grades = labeller.grades(engine, block, answers, read);
        }
        if wanted.move_values {
            found.move_values = labeller.move_values(engine, block, answers, Some(limit.depth()));
        }
        if wanted.solo {
            found.solo_moves = auto.solo_moves(block);
        }

        if wanted.table {
            found.walls.clear();
            found.folds.clear();
            // These count and reverse bits, for which the processor has instructions of its own.
            with_cpu_features!(simd, {
                for grid in block.grids() {
                    found.walls.push(grid.inner_walls() as u32);
                    if let Some(count) = wanted.folds {
                        found.folds.push(fold(grid, count.get()));
                    }
                }
            });
        }
        found
    }
}
