//! The search from the start, a level at a time.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use super::graph::RunGraph;
use super::state::{SeenStates, State, Successor};

pub(super) struct ForwardSearch {
    pub seen: SeenStates,
    /// Every state in the order found. Past `level` it holds leftovers.
    pub queue: Vec<State>,
    /// The part of the queue that moves next.
    level: Range<usize>,
    /// The successors of each state that has moved. Only paths and statistics need them.
    pub edges: Vec<[State; 2]>,
    /// The index in the queue at which each level begins, if edges are kept.
    pub level_starts: Vec<usize>,
}

impl ForwardSearch {
    pub fn new() -> ForwardSearch {
        ForwardSearch {
            seen: SeenStates::new(),
            queue: vec![State::LOST; 2],
            level: 0..0,
            edges: Vec::new(),
            level_starts: Vec::new(),
        }
    }

    /// Forgets the last search, whose graph had `old_runs`.
    #[inline(always)]
    pub fn start(&mut self, old_runs: usize, starts: [State; 2]) {
        self.seen.clear(old_runs);
        for start in starts {
            self.seen.inserter()(Successor::new(start));
        }
        self.queue[..2].copy_from_slice(&starts);
        self.level = 0..2;
        self.edges.clear();
        self.level_starts.clear();
        self.level_starts.push(0);
    }

    /// The number of states so far.
    pub fn len(&self) -> usize {
        self.level.end
    }

    pub fn is_exhausted(&self) -> bool {
        self.level.is_empty()
    }

    /// Keeps only some of the states that move next.
    #[inline(always)]
    pub fn retain(&mut self, is_kept: impl Fn(State) -> bool) {
        let states = &mut self.queue[self.level.clone()];
        let mut kept = 0;
        for at in 0..states.len() {
            let state = states[at];
            states[kept] = state;
            kept += usize::from(is_kept(state));
        }
        self.level.end = self.level.start + kept;
    }

    /// Makes one more move, and says whether it wins. Without `EDGES` only the answer is wanted,
    /// so a win ends the level too.
    #[inline(always)]
    pub fn advance<const EDGES: bool>(&mut self, graph: &mut RunGraph) -> bool {
        let ForwardSearch { seen, queue, level, edges, level_starts } = self;
        let room = level.end + 2 * level.len();
        if queue.len() < room {
            queue.resize(2 * room, State::LOST);
        }
        if EDGES {
            edges.resize(level.end, [State::LOST; 2]);
            level_starts.push(level.end);
        }
        let (known, next) = queue.split_at_mut(level.end);
        let mut insert = seen.inserter();
        let mut found = 0;
        let mut has_won = false;
        let mut at = level.start;
        loop {
            while let Some(&two) = known[at..].first_chunk()
                && let Some([a, b, c, d]) = graph.usual_successors(two)
            {
                found += offer([a, b, c, d], &mut insert, &mut next[found..]);
                if EDGES {
                    edges[at] = [a.state(), b.state()];
                    edges[at + 1] = [c.state(), d.state()];
                }
                at += 2;
            }
            let Some(&state) = known.get(at) else { break };
            let [back, forth] = graph.successors(state);
            has_won |= (back == State::WON) | (forth == State::WON);
            if EDGES {
                edges[at] = [back, forth];
            } else if has_won {
                break;
            }
            found += offer(
                [Successor::new(back), Successor::new(forth)],
                &mut insert,
                &mut next[found..],
            );
            at += 1;
        }
        *level = level.end..level.end + found;

        has_won
    }

    /// Counts an exhausted search's positions. A horizontal state meets a vertical one at each,
    /// so positions are the edges between states. One that runs both ways counts at its
    /// horizontal end.
    pub fn count_positions(&self, graph: &mut RunGraph) -> i64 {
        let ForwardSearch { queue, edges, .. } = self;
        let start_is_an_edge = edges[0].contains(&queue[1]) | edges[1].contains(&queue[0]);
        let mut positions = i64::from(!start_is_an_edge);
        for (&state, &[one, other]) in queue.iter().zip(edges) {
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

/// Writes the new successors at the front of `room`, and gives their number.
///
/// Each is written past the end, which moves only if it is new. On many cloud machines a load
/// waits until every earlier store has its address, so all the tests come before those stores.
#[inline(always)]
fn offer<const N: usize>(
    successors: [Successor; N],
    insert: &mut impl FnMut(Successor) -> bool,
    room: &mut [State],
) -> usize {
    let room: &mut [State; N] = room.first_chunk_mut().expect("room for all");
    let mut are_new = [false; N];
    for at in 0..N {
        are_new[at] = insert(successors[at]);
    }
    let mut added = 0;
    for at in 0..N {
        room[added] = successors[at].state();
        added += usize::from(are_new[at]);
    }
    added
}
