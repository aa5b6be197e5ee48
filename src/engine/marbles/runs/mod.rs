//! The marbles search for any size and any number of moves: breadth first over pairs of runs.
//!
//! ```text
//! number the runs that the marbles can reach, and link each to its exits      graph
//! guess = the moves in which red would win alone, if it can
//! level = the start, as a horizontal state and as a vertical one              forward
//! until a move wins or the level is empty:
//!     drop the states from which red cannot win within the guess
//!     level = the successors that were not seen before                        state
//!     search back from the hole a little                                      no_win_proof
//!         if that runs dry, there is no win; if the two meet, that gives a guess
//! if the guess was too low, start again with none
//! for a path or a count, go back through the levels from the win              wins
//! ```
//! A state is one word:
//! ```text
//! | blue's run, or the order if it shares red's | red's run |
//! ```

mod bound;
mod cells;
mod forward;
mod graph;
mod no_win_proof;
mod state;
mod wins;

use bound::BoardBound;
use forward::ForwardSearch;
use graph::RunGraph;
use no_win_proof::{Finding, NoWinProof};
use wins::ShortestWins;

use crate::board::{Answer, Grid, Stats};
use crate::system::{Simd, with_cpu_features};

pub(crate) struct RunSearch {
    simd: Simd,
    graph: Box<RunGraph>,
    forward: ForwardSearch,
    no_win_proof: NoWinProof,
    bound: BoardBound,
    /// Each run's bit in the bound, once a guess prunes the search.
    bound_bits: Vec<u16>,
    wins: ShortestWins,
}

/// A graph of fewer runs has so few states that pruning them costs more than it saves.
const FEWEST_RUNS_TO_PRUNE: usize = 100;
/// The search from behind waits for this many states, and then takes a step for each so many more.
/// A step costs as much as ten states, and is wasted on a board that is won.
const STATES_BEFORE_PROOF: usize = 100;
const STATES_PER_STEP: usize = 32;

impl RunSearch {
    /// This takes much stack, which a caller that it was inlined into would touch on every call.
    #[inline(never)]
    pub fn new(simd: Simd) -> Box<RunSearch> {
        Box::new(RunSearch {
            simd,
            graph: Box::new(RunGraph::new(simd)),
            forward: ForwardSearch::new(),
            no_win_proof: NoWinProof::default(),
            bound: BoardBound::new(),
            bound_bits: Vec::new(),
            wins: ShortestWins::default(),
        })
    }

    pub fn answer(&mut self, grid: Grid<'_>, depth: u32) -> Answer {
        self.search::<false>(grid, depth, true)
    }

    /// Gives the answer, and adds the letters of the first shortest win.
    pub fn answer_with_path(
        &mut self,
        grid: Grid<'_>,
        depth: u32,
        letters: &mut Vec<u8>,
    ) -> Answer {
        let answer = self.search::<true>(grid, depth, true);
        if let Some(moves) = answer.moves() {
            self.wins.collect(&self.forward, moves);
            self.wins.write_first(&self.forward.edges, letters);
        }
        answer
    }

    /// Gives the answer with blue taken off, which the graph alone can tell.
    pub fn solo_moves(&mut self, grid: Grid<'_>) -> Answer {
        // The last search must be forgotten now, since only its own graph says how much to clear.
        with_cpu_features!(self.simd, self.forward.start(self.graph.len(), self.graph.load(grid)));
        self.graph.solo_moves().map_or(Answer::NO_WIN, Answer)
    }

    pub fn stats(&mut self, grid: Grid<'_>, depth: u32) -> Stats {
        let answer = self.search::<true>(grid, u32::MAX, false);
        while !self.forward.is_exhausted() {
            with_cpu_features!(self.simd, self.forward.advance::<true>(&mut self.graph));
        }
        let moves = answer.moves().filter(|&moves| moves <= depth).unwrap_or(0);
        Stats {
            solutions: self.wins.collect(&self.forward, moves),
            states: self.forward.count_positions(&mut self.graph),
        }
    }

    /// Searches a board. With `may_guess`, a guess of the answer prunes it. With `EDGES`, it keeps
    /// what paths and counts need.
    fn search<const EDGES: bool>(&mut self, grid: Grid<'_>, depth: u32, may_guess: bool) -> Answer {
        let answer = with_cpu_features!(self.simd, {
            self.forward.start(self.graph.len(), self.graph.load(grid));
            self.no_win_proof.start(&self.graph);
            self.bound.clear();
            self.bound_bits.clear();
            let may_guess = may_guess && self.graph.len() >= FEWEST_RUNS_TO_PRUNE;
            self.advance_to_answer::<EDGES>(grid, depth, may_guess)
        });
        answer.unwrap_or_else(|| self.search::<EDGES>(grid, depth, false))
    }

    /// Gives `None` if a guess was too low.
    #[inline(always)]
    fn advance_to_answer<const EDGES: bool>(
        &mut self,
        grid: Grid<'_>,
        depth: u32,
        may_guess: bool,
    ) -> Option<Answer> {
        // A guess is the length of a win that is likely to be there. Blue seldom spoils it.
        let new_guess = |moves: u32, moves_left: u32| {
            (may_guess && moves_left <= BoardBound::MAX_MOVES)
                .then(|| depth.min(moves + moves_left))
        };
        let solo_moves = may_guess.then(|| self.graph.solo_moves()).flatten();
        let mut guess = solo_moves.and_then(|moves_left| new_guess(0, moves_left));
        for moves in 1..=depth {
            // The two starts are never dropped, since a path is read from them.
            if let Some(guess) = guess.filter(|_| moves > 1) {
                self.prune(grid, guess + 1 - moves);
            }
            if self.forward.advance::<EDGES>(&mut self.graph) {
                return Some(Answer(moves));
            }
            if self.forward.is_exhausted() {
                return guess.is_none_or(|guess| guess == depth).then_some(Answer::NO_WIN);
            }
            let steps = self.forward.len().saturating_sub(STATES_BEFORE_PROOF) / STATES_PER_STEP;
            match self.no_win_proof.advance(&self.graph, &self.forward.seen, steps) {
                Some(Finding::NoWin) => break,
                Some(Finding::Met { moves_left }) => guess = new_guess(moves, moves_left),
                None => {}
            }
        }
        Some(Answer::NO_WIN)
    }

    /// Drops the states from which red cannot win in the moves left.
    #[inline(always)]
    fn prune(&mut self, grid: Grid<'_>, moves_left: u32) {
        let RunSearch { graph, forward, bound, bound_bits, .. } = self;
        let new_runs = bound_bits.len() as u32..graph.len() as u32;
        bound_bits.extend(new_runs.map(|run| BoardBound::bit(graph.start(run))));
        let can_win = bound.can_win(grid, moves_left);
        forward.retain(|state| can_win(bound_bits[state.red() as usize]));
    }
}
