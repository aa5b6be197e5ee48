//! The marbles search for any size and any number of moves: breadth first over pairs of runs.
//!
//! `graph` makes the moves. `wins` reads paths and their number off a finished search.

mod graph;
mod wins;

use std::hint::select_unpredictable as select;
use std::ops::Range;

use graph::{RUN_NUMBERS, RunGraph, State, usual_successors};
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
    /// Where in the queue the states are that the level's main loop passed over.
    unusual: Vec<usize>,
    wins: ShortestWins,
}

impl RunSearch {
    pub fn new(simd: Simd) -> RunSearch {
        let (seen, edges, levels, unusual, wins) = Default::default();
        let (graph, queue) = (RunGraph::new(simd), vec![State::LOST; 2]);
        RunSearch { simd, graph, seen, queue, edges, levels, unusual, wins }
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
        insert(&mut self.seen.0, horizontal);
        insert(&mut self.seen.0, vertical);
        self.queue[..2].copy_from_slice(&[horizontal, vertical]);
        self.edges.clear();
        self.levels.clear();
        self.levels.extend([0, 2]);
    }

    #[inline(always)]
    fn expand<const EDGES: bool>(&mut self, depth: u32, stop_at_win: bool) -> Answer {
        let (mut answer, mut level) = (Answer::NO_WIN, 0..2);
        for moves in 1..=depth {
            let (found, won) = self.expand_level::<EDGES>(level.clone());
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

    /// Queues the new successors of these states. Gives their number, and whether a move wins.
    /// Without `EDGES` only the answer is wanted, so a win ends it.
    #[inline(always)]
    fn expand_level<const EDGES: bool>(&mut self, level: Range<usize>) -> (usize, bool) {
        let RunSearch { graph, seen, queue, edges, unusual, .. } = self;
        if queue.len() < level.end + 2 * level.len() {
            queue.resize(2 * (level.end + level.len()), State::LOST);
            unusual.resize(queue.len() / 2, 0);
        }
        if EDGES {
            edges.resize(level.end, [State::LOST; 2]);
        }
        let (known, next) = queue.split_at_mut(level.end);
        let (seen, unusual, edges) = (&mut *seen.0, &mut unusual[..], &mut edges[..]);
        let (mut found, mut passed_over, mut won) = (0, 0, false);
        let mut offer = |at: usize, successors: [State; 2]| {
            if EDGES {
                edges[at] = successors;
            }
            next[found] = successors[0];
            found += usize::from(insert(seen, successors[0]));
            next[found] = successors[1];
            found += usize::from(insert(seen, successors[1]));
        };
        // With nothing in this loop that could change the graph, all of it stays in registers.
        let runs = graph.runs();
        for (at, &state) in level.clone().zip(&known[level]) {
            match usual_successors(runs, state) {
                Some(successors) => offer(at, successors),
                None if !EDGES && !state.shares_a_run() => return (0, true),
                None => (unusual[passed_over], passed_over) = (at, passed_over + 1),
            }
        }
        for &at in &unusual[..passed_over] {
            won |= !known[at].shares_a_run();
            offer(at, graph.successors(known[at]));
        }
        (found, won)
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
struct Seen(Box<SeenWords>);

type SeenWords = [u64; RUN_NUMBERS * RUN_NUMBERS / 64];

impl Default for Seen {
    fn default() -> Seen {
        let mut words = vec![0; RUN_NUMBERS * RUN_NUMBERS / 64];
        words[..RUN_NUMBERS].fill(1);
        Seen(words.try_into().expect("as long as the array"))
    }
}

/// Says whether the state is new.
#[inline(always)]
fn insert(seen: &mut SeenWords, state: State) -> bool {
    let [red, blue] = state.runs();
    let (word, bit) = (&mut seen[blue / 64 * RUN_NUMBERS + red], 1 << (blue % 64));
    std::mem::replace(word, *word | bit) & bit == 0
}

impl Seen {
    /// Forgets the states of a graph with this many runs.
    #[inline(always)]
    fn clear(&mut self, runs: usize) {
        for (at, words) in self.0.chunks_exact_mut(RUN_NUMBERS).take(runs.div_ceil(64)).enumerate()
        {
            words[..runs].fill(u64::from(at == 0));
        }
    }
}
