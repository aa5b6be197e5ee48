//! The general search: breadth first over packed states, for any board.

use super::encoding::{Encoding, Packed};
use super::physics::{Nudges, Physics, Tilts};
use super::ring::Ring;
use super::trace::Tracer;
use super::visited::{Bitset, Visited};
use super::{Effort, Engine};
use crate::board::{Answer, Block, Grid, Limit, Move, Puzzle};
use crate::simd::Simd;

/// The `bitset` engine, which also takes what the kernels decline.
pub(super) type DefaultSearch = Search<Packed, Bitset>;

pub(super) struct Search<E, V> {
    simd: Simd,
    tilts: Tilts,
    walk: Walk<E, V>,
    tracer: Tracer,
}

/// The part of a search that does not know the puzzle.
#[derive(Default)]
struct Walk<E, V> {
    encoding: E,
    visited: V,
    /// An entry is `state << 1 | vertical`: where the axis alternates, the one to try next.
    ring: Ring,
    effort: Effort,
}

impl<E: Encoding, V: Visited> Search<E, V> {
    pub const PARTS: [&'static str; 2] = [E::NAME, V::NAME];

    pub fn new(simd: Simd) -> Self {
        Search { simd, tilts: Tilts::default(), walk: Walk::default(), tracer: Tracer::new(simd) }
    }

    pub fn answer(&mut self, grid: Grid<'_>, limit: Limit) -> Answer {
        self.simd.boost(
            #[inline(always)]
            || match grid.puzzle() {
                Puzzle::Marbles => self.walk.answer(self.tilts.load(grid), grid, limit),
                Puzzle::Coins => self.walk.answer(&Nudges(grid), grid, limit),
            },
        )
    }
}

impl<E: Encoding, V: Visited> Walk<E, V> {
    #[inline(always)]
    fn answer<P: Physics>(&mut self, physics: &P, grid: Grid<'_>, limit: Limit) -> Answer {
        let states = self.encoding.prepare(grid);
        assert!(states <= 1 << 31, "the encoding `{}` has more than 2^31 states", E::NAME);
        self.visited.prepare(states);

        let start = self.encoding.encode(grid.start());
        self.visited.insert(start);
        self.ring.restart();
        self.ring.push_if(true, start << 1);
        self.ring.push_if(P::ALTERNATES, start << 1 | 1);
        let mut answer = Answer::NO_WIN;
        for moves in 1..=limit.depth() {
            if self.level_wins(physics) {
                answer = Answer(moves);
                break;
            }
            if self.ring.len() == 0 {
                break;
            }
        }

        self.effort.state_bits = self.effort.state_bits.max(states.next_power_of_two().ilog2());
        self.effort.visited_bytes = self.effort.visited_bytes.max(self.visited.bytes());
        match self.ring.history() {
            Some(entries) => self.visited.forget(entries.iter().map(|entry| entry >> 1)),
            None => self.visited.clear(),
        }
        answer
    }

    /// Replaces the queue with its unseen successors, or stops at a win.
    #[inline(always)]
    fn level_wins<P: Physics>(&mut self, physics: &P) -> bool {
        let waiting = self.ring.len();
        self.ring.reserve(4 * waiting);
        for taken in 1..=waiting {
            let entry = self.ring.pop();
            let won = if P::ALTERNATES {
                self.expand(physics, entry >> 1, entry & 1 == 1)
            } else {
                self.expand(physics, entry >> 1, false) | self.expand(physics, entry >> 1, true)
            };
            if won {
                self.effort.expanded += taken as u64;
                return true;
            }
        }
        self.effort.expanded += waiting as u64;
        false
    }

    #[inline(always)]
    fn expand<P: Physics>(&mut self, physics: &P, state: u32, vertical: bool) -> bool {
        let [back, forth] = physics.along(self.encoding.decode(state), vertical);
        for step in [back, forth] {
            let next = self.encoding.encode(step.to);
            self.ring.push_if(self.visited.insert(next), next << 1 | u32::from(!vertical));
        }
        back.won | forth.won
    }
}

impl<E: Encoding, V: Visited> Engine for Search<E, V> {
    fn solve(&mut self, block: &Block, limit: Limit, answers: &mut [Answer]) {
        for (grid, answer) in block.grids().zip(answers) {
            *answer = self.answer(grid, limit);
        }
    }

    fn path(&mut self, grid: Grid<'_>, _moves: u32) -> &[Move] {
        self.tracer.path(grid)
    }

    fn effort(&self) -> Option<Effort> {
        Some(self.walk.effort)
    }
}
