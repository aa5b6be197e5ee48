//! Searches for the boards with the longest answers, by annealing a population of layouts.
//!
//! A layout scores its hardest placement. Work goes in rounds: each walker takes a fixed number
//! of steps with a random stream of its own, and then the better ones replace the worse. So a
//! number of steps gives the same boards on any number of threads.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::generate::Recipe;
use super::random::{Chance, Random};
use super::survey::{Survey, survey_for};
use super::symmetry::canonical_text;
use crate::batch::{Crew, Flow, Stash};
use crate::board::{Cell, Move, Puzzle, Sketch};
use crate::error::Result;

/// The size must have room for the pieces.
#[derive(Clone, Copy)]
pub(crate) struct Mine {
    pub puzzle: Puzzle,
    pub rows: usize,
    pub cols: usize,
    pub seed: u64,
    pub top: usize,
}

/// The hardest boards in the clean form, none an image of another.
pub(crate) struct Finds {
    most: usize,
    boards: BTreeSet<(Reverse<u32>, Vec<u8>)>,
}

impl Finds {
    /// Hardest first.
    pub fn boards(&self) -> impl Iterator<Item = (u32, &[u8])> {
        self.boards.iter().map(|(Reverse(moves), text)| (*moves, &text[..]))
    }

    /// What a board must beat to get in.
    fn bar(&self) -> u32 {
        self.boards
            .last()
            .filter(|_| self.boards.len() >= self.most)
            .map_or(0, |(moves, _)| moves.0)
    }

    fn add(&mut self, board: (Reverse<u32>, Vec<u8>)) {
        self.boards.insert(board);
        if self.boards.len() > self.most {
            self.boards.pop_last();
        }
    }
}

#[derive(Clone)]
struct Walker {
    layout: Sketch,
    moves: u32,
}

fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

impl Mine {
    /// Runs for `steps`, or until `report` says to stop. That is given the steps taken so far.
    pub fn run(
        self,
        crew: &Crew,
        steps: u64,
        mut report: impl FnMut(u64, &Finds) -> Flow,
    ) -> Result<Finds> {
        let population = knob("POP", 64.0) as u64;
        let stride = knob("STRIDE", 256.0) as u64;
        let rounds = knob("ROUNDS", 200.0) as u64;
        let (hot, cold, cull) = (knob("HOT", 4.0), knob("COLD", 1.5), knob("CULL", 4.0) as usize);
        let mut finds = Finds { most: self.top, boards: BTreeSet::new() };
        let surveys = Arc::new(Stash::default());
        let (mut walkers, mut taken) = (Vec::new(), 0);
        for round in 0u64.. {
            if round % rounds == 0 {
                walkers = (0..population)
                    .map(|number| self.newcomer(round * population + number))
                    .collect();
            }
            let heat = hot + (cold - hot) * (round % rounds) as f64 / rounds as f64;
            let (bar, left) = (finds.bar(), steps - taken);
            let tasks = std::mem::take(&mut walkers).into_iter().zip(0..).map(
                |(mut walker, number): (Walker, u64)| {
                    let own = left.saturating_sub(number * stride).min(stride);
                    let (surveys, random) =
                        (surveys.clone(), Random::new(self.seed, round * population + number));
                    move || {
                        let walk = |survey: &mut Box<dyn Survey>| {
                            walker.walk(&mut **survey, random, own, heat, bar, self.top)
                        };
                        let found = surveys.with(|| survey_for(self.puzzle), walk);
                        (walker, found, own)
                    }
                },
            );
            let flow = crew.in_order(tasks, |(walker, found, own)| {
                walkers.push(walker);
                found.boards.into_iter().for_each(|board| finds.add(board));
                taken += own;
                Ok(report(taken, &finds))
            })?;
            if flow == Flow::Stop || taken == steps {
                break;
            }
            walkers.sort_by_key(|walker| Reverse(walker.moves));
            for rank in 0..cull {
                walkers[population as usize - 1 - rank] = walkers[rank].clone();
            }
        }
        Ok(finds)
    }

    fn newcomer(&self, number: u64) -> Walker {
        let (rows, cols, walls) =
            (self.rows..=self.rows, self.cols..=self.cols, Chance::percent(30));
        let recipe = Recipe { rows, cols, walls: walls..=walls, ..Recipe::standard(self.puzzle) };
        let mut layout = Sketch::new(self.puzzle, self.rows, self.cols);
        recipe.draw(&mut Random::new(!self.seed, number), &mut layout);
        Walker { layout, moves: 0 }
    }
}

impl Walker {
    fn walk(
        &mut self,
        survey: &mut dyn Survey,
        mut random: Random,
        steps: u64,
        heat: f64,
        bar: u32,
        top: usize,
    ) -> Finds {
        let mut finds = Finds { most: top, boards: BTreeSet::new() };
        for _ in 0..steps {
            let mut layout = mutated(&self.layout, &mut random);
            let hardest = survey.hardest(&layout);
            let moves = hardest.map_or(0, |(moves, _)| moves);
            if let Some((_, placement)) = hardest.filter(|_| moves > bar.max(finds.bar())) {
                layout.pieces[..2].copy_from_slice(&placement);
                finds.add((Reverse(moves), canonical_text(&layout)));
            }
            let slack = -heat * ((random.word() >> 11) as f64 / (1u64 << 53) as f64).ln();
            if f64::from(moves) + slack >= f64::from(self.moves) {
                *self = Walker { layout, moves };
            }
        }
        finds
    }
}

fn mutated(layout: &Sketch, random: &mut Random) -> Sketch {
    let (puzzle, mut next) = (layout.puzzle, layout.clone());
    let within = |side: usize| puzzle.border()..side - puzzle.border();
    let (rows, cols) = (within(layout.rows), within(layout.cols));
    let mut draw =
        |range: &std::ops::Range<usize>| range.start + random.below(range.len() as u64) as usize;
    let cell = Cell::at(draw(&rows), draw(&cols));
    let kind = draw(&(0..16));
    let beside = cell.toward(Move::ALL[draw(&(0..4))]);
    if puzzle == Puzzle::Marbles && kind == 0 {
        next.set_wall(next.pieces[2], draw(&(0..2)) == 0);
        next.pieces[2] = cell;
    } else {
        next.set_wall(cell, !layout.is_wall(cell));
        if kind < 7 && rows.contains(&beside.row.into()) && cols.contains(&beside.col.into()) {
            next.set_wall(beside, !layout.is_wall(beside));
        }
    }
    if puzzle == Puzzle::Marbles {
        next.set_wall(next.pieces[2], false);
    }
    next
}
