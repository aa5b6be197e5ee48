//! The general search: breadth first over packed states, for any board.

pub(crate) mod encoding;
mod ring;
mod trace;
pub(crate) mod visited;

use super::moves::{CoinMoves, MarbleMoves, MoveGenerator};
use super::{Effort, Engine};
use crate::board::{Answer, Block, Grid, Limit, Puzzle, Texts};
use crate::simd::Simd;
use encoding::{Encoding, Packed};
use ring::Ring;
use trace::Tracer;
use visited::{Bitset, Visited};

/// The `bitset` engine.
pub(super) type DefaultSearch = Search<Packed, Bitset>;

pub(super) struct Search<E, V> {
    simd: Simd,
    marble_moves: MarbleMoves,
    search: BreadthFirst<E, V>,
    tracer: Tracer,
}

/// The part of a search that does not know the puzzle.
#[derive(Default)]
struct BreadthFirst<E, V> {
    encoding: E,
    visited: V,
    /// An entry is `state << 1 | vertical`: where the axis alternates, the one to try next.
    ring: Ring,
    successors: Vec<[u32; 2]>,
    effort: Effort,
    failure: Option<String>,
}

impl<E: Encoding, V: Visited> Search<E, V> {
    pub const PARTS: [&'static str; 2] = [E::NAME, V::NAME];

    pub fn new(simd: Simd) -> Self {
        Search {
            simd,
            marble_moves: MarbleMoves::default(),
            search: BreadthFirst::default(),
            tracer: Tracer::new(simd),
        }
    }

    fn answer(&mut self, grid: Grid<'_>, limit: Limit) -> Answer {
        self.simd.with_cpu_features(
            #[inline(always)]
            || match grid.puzzle() {
                Puzzle::Marbles => self.search.answer(self.marble_moves.load(grid), grid, limit),
                Puzzle::Coins => self.search.answer(&CoinMoves(grid), grid, limit),
            },
        )
    }
}

impl<E: Encoding, V: Visited> BreadthFirst<E, V> {
    #[inline(always)]
    fn answer<P: MoveGenerator>(&mut self, generator: &P, grid: Grid<'_>, limit: Limit) -> Answer {
        let states = self.encoding.prepare(grid);
        let start = self.encoding.encode(grid.start());
        if states > 1 << 31 || start >= states {
            return self.fail(start, states);
        }
        self.visited.prepare(states);
        self.visited.insert(start);
        self.ring.restart();
        self.ring
            .extend_with(&[start << 1, start << 1 | 1], |entry| P::ALTERNATES || entry & 1 == 0);
        let mut answer = Answer::NO_WIN;
        for moves in 1..=limit.depth() {
            let found = self.ring.len() * if P::ALTERNATES { 1 } else { 2 };
            let (won, highest) = self.expand(generator);
            if highest >= states {
                answer = self.fail(highest, states);
                break;
            }
            if won {
                answer = Answer(moves);
                break;
            }
            if moves < limit.depth() {
                let BreadthFirst { ring, successors, visited, .. } = self;
                ring.extend_with(successors[..found].as_flattened(), |entry| {
                    visited.insert(entry >> 1)
                });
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

    #[cold]
    fn fail(&mut self, state: u32, states: u32) -> Answer {
        let cause = match states > 1 << 31 {
            true => format!("gave the bound {states}, which is past 2^31"),
            false => format!("gave the state {state}, which is not below its bound of {states}"),
        };
        self.failure.get_or_insert(format!("the encoding `{}` {cause}", E::NAME));
        Answer::NO_WIN
    }

    /// Empties the queue into `successors`. Says whether a move wins, and the highest state.
    ///
    /// Moving and sifting are loops of their own. Where a push lands hangs on the table, and in
    /// one loop each state's moves would wait for the state before.
    #[inline(always)]
    fn expand<P: MoveGenerator>(&mut self, generator: &P) -> (bool, u32) {
        let BreadthFirst { encoding, ring, successors, effort, .. } = self;
        let axes = if P::ALTERNATES { 1 } else { 2 };
        if successors.len() < axes * ring.len() {
            successors.resize(2 * axes * ring.len(), [0; 2]);
        }
        let successors = &mut successors[..axes * ring.len()];
        effort.expanded += ring.len() as u64;

        let (mut won, mut highest) = (false, 0);
        for (entry, slots) in ring.drain().zip(successors.chunks_exact_mut(axes)) {
            let from = encoding.decode(entry >> 1);
            for (axis, slot) in slots.iter_mut().enumerate() {
                let vertical = if P::ALTERNATES { entry & 1 == 1 } else { axis == 1 };
                let ([back, forth], turn) = (generator.along(from, vertical), u32::from(!vertical));
                let states = [encoding.encode(back.to), encoding.encode(forth.to)];
                *slot = [states[0] << 1 | turn, states[1] << 1 | turn];
                highest = highest.max(states[0]).max(states[1]);
                won |= back.won | forth.won;
            }
        }
        (won, highest)
    }
}

impl<E: Encoding, V: Visited> Engine for Search<E, V> {
    fn solve(&mut self, block: &Block, limit: Limit, answers: &mut [Answer]) {
        for (grid, answer) in block.grids().zip(answers) {
            *answer = self.answer(grid, limit);
        }
    }

    fn solve_with_paths(
        &mut self,
        block: &Block,
        limit: Limit,
        answers: &mut [Answer],
        paths: &mut Texts,
    ) {
        for (grid, answer) in block.grids().zip(answers) {
            *answer = self.answer(grid, limit);
            let path = answer.moves().map_or(&[][..], |_| self.tracer.path(grid));
            paths.push_path(path.iter().copied());
        }
    }

    fn effort(&self) -> Option<Effort> {
        Some(self.search.effort)
    }

    fn failure(&self) -> Option<&str> {
        self.search.failure.as_deref()
    }
}
