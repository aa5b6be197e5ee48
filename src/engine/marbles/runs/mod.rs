//! The marbles search for any size and any number of moves: breadth first over pairs of runs.
//!
//! `graph` makes the moves. `wins` reads paths and their number off a finished search.

mod graph;
mod wins;

use std::hint::select_unpredictable as select;

use graph::{RUN_NUMBERS, RunGraph, State};
use wins::ShortestWins;

use crate::board::{Answer, Grid, Stats};
use crate::simd::Simd;

pub(super) struct RunSearch {
    simd: Simd,
    graph: RunGraph,
    seen: Seen,
    /// Every state in the order found. Past the last of `levels` it holds leftovers.
    queue: Vec<State>,
    /// The successors of each, where paths or statistics are wanted.
    edges: Vec<[State; 2]>,
    /// Where the states after no move begin in the queue, those after one, and so on.
    levels: Vec<usize>,
    wins: ShortestWins,
}

impl RunSearch {
    pub fn new(simd: Simd) -> RunSearch {
        let (seen, edges, levels, wins) = Default::default();
        let (graph, queue) = (RunGraph::new(simd), vec![State::LOST; 2]);
        RunSearch { simd, graph, seen, queue, edges, levels, wins }
    }

    /// Adds the first shortest win to `letters`.
    pub fn answer(&mut self, grid: Grid<'_>, depth: u32, letters: Option<&mut Vec<u8>>) -> Answer {
        let Some(letters) = letters else { return self.search::<false>(grid, depth, true) };
        let answer = self.search::<true>(grid, depth, true);
        if let Some(moves) = answer.moves() {
            self.wins.collect(&self.queue, &self.edges, &self.levels[..=moves as usize]);
            self.wins.write_first(&self.edges, letters);
        }
        answer
    }

    pub fn stats(&mut self, grid: Grid<'_>, depth: u32) -> Stats {
        let moves =
            self.search::<true>(grid, u32::MAX, false).moves().filter(|&moves| moves <= depth);
        self.wins.collect(&self.queue, &self.edges, &self.levels[..=moves.unwrap_or(0) as usize]);
        Stats { solutions: self.wins.count(), states: self.count_positions() }
    }

    fn search<const EDGES: bool>(
        &mut self,
        grid: Grid<'_>,
        depth: u32,
        stop_at_win: bool,
    ) -> Answer {
        self.simd.with_cpu_features(
            #[inline(always)]
            || {
                self.start(grid);
                self.expand::<EDGES>(depth, stop_at_win)
            },
        )
    }

    #[inline(always)]
    fn start(&mut self, grid: Grid<'_>) {
        self.seen.clear(self.graph.len());
        let [horizontal, vertical] = self.graph.load(grid);
        self.seen.insert(horizontal);
        self.seen.insert(vertical);
        self.queue[..2].copy_from_slice(&[horizontal, vertical]);
        self.edges.clear();
        self.levels.clear();
        self.levels.extend([0, 2]);
    }

    #[inline(always)]
    fn expand<const EDGES: bool>(&mut self, depth: u32, stop_at_win: bool) -> Answer {
        let (mut answer, mut level) = (Answer::NO_WIN, 0..2);
        for moves in 1..=depth {
            if self.queue.len() < level.end + 2 * level.len() {
                self.queue.resize(2 * (level.end + level.len()), State::LOST);
            }
            let (known, next) = self.queue.split_at_mut(level.end);
            let (mut found, mut won) = (0, false);
            for &state in &known[level.start..] {
                let ([one, other], wins) = self.graph.successors(state);
                if EDGES {
                    self.edges.push([one, other]);
                }
                let (room, one_is_new) = (&mut next[found..found + 2], self.seen.insert(one));
                room[0] = one;
                room[usize::from(one_is_new)] = other;
                found += usize::from(one_is_new) + usize::from(self.seen.insert(other));
                won |= wins;
            }
            level = level.end..level.end + found;
            self.levels.push(level.end);
            if won && answer == Answer::NO_WIN {
                answer = Answer(moves);
            }
            if found == 0 || won && stop_at_win {
                break;
            }
        }
        answer
    }

    /// A position is where a horizontal state meets a vertical one, so positions are the edges
    /// between states. An edge that runs both ways counts at its horizontal end.
    fn count_positions(&mut self) -> i64 {
        let RunSearch { graph, queue, edges, .. } = self;
        let start_is_an_edge = edges[0].contains(&queue[1]) | edges[1].contains(&queue[0]);
        let mut positions = i64::from(!start_is_an_edge);
        for (&state, &[one, other]) in queue.iter().zip(&*edges) {
            let mut counts = [one.is_playing(), other.is_playing() & (other != one)];
            if graph.is_vertical(state) {
                counts[0] &= !graph.leads(select(counts[0], one, state), state);
                counts[1] &= !graph.leads(select(counts[1], other, state), state);
            }
            positions += i64::from(counts[0]) + i64::from(counts[1]);
        }
        positions
    }
}

/// A bit for each state. Runs are numbered from 0 as they are met, and this order of the words
/// keeps those in use together: by 64 of blue's runs, then by red's run. States in which the
/// game is over are always there, so they are never queued.
struct Seen(Box<[u64; RUN_NUMBERS * RUN_NUMBERS / 64]>);

impl Default for Seen {
    fn default() -> Seen {
        let mut words = vec![0; RUN_NUMBERS * RUN_NUMBERS / 64];
        words[..RUN_NUMBERS].fill(1);
        Seen(words.try_into().expect("as long as the array"))
    }
}

impl Seen {
    /// Says whether the state is new.
    #[inline(always)]
    fn insert(&mut self, state: State) -> bool {
        let [red, blue] = state.runs();
        let (word, bit) = (&mut self.0[blue / 64 * RUN_NUMBERS + red], 1 << (blue % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// Forgets the states of a graph with this many runs.
    #[inline(always)]
    fn clear(&mut self, runs: usize) {
        for (at, words) in self.0.chunks_exact_mut(RUN_NUMBERS).take(runs.div_ceil(64)).enumerate()
        {
            words[..runs].fill(u64::from(at == 0));
        }
    }
}
