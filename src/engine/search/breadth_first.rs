//! The loop of the general search. It is generic over the puzzle and over its three parts.

use std::ops::Range;

use super::encoding::Encoding;
use super::queue::Queue;
use super::visited::Visited;
use crate::board::{Answer, Grid, Limit, from_word, to_word};
use crate::engine::moves::MoveGenerator;
use crate::engine::planes::room;

#[derive(Default)]
pub(super) struct BreadthFirst<E, V, Q> {
    encoding: E,
    visited: V,
    queue: Q,
    /// Where a level's moves lead: a pair for each axis of each of its entries. `expand` writes
    /// positions here, and `enqueue` turns them into entries.
    successors: Vec<[u32; 2]>,
    /// The entries that were expanded on this board, since emptying a large table state by state
    /// is far quicker than clearing all of it. The queue does not keep them, or a race of queues
    /// would measure their ways of clearing too.
    history: Vec<u32>,
    /// The work is counted only if this is set.
    pub effort: Option<Effort>,
}

/// The work that a search did on a number of boards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    /// The total of the entries taken from the queue.
    pub expanded: usize,
    /// The width of the widest state.
    pub state_bits: u32,
    /// The size of the largest table.
    pub visited_bytes: usize,
    /// The total of [`Visited::touched_bytes`], if the table gives it.
    pub touched_bytes: Option<usize>,
}

/// Past so many entries, `history` keeps only the latest level, and the whole table is cleared.
const LONGEST_HISTORY: usize = 1 << 16;

/// A state has 31 bits, since an entry needs one more for its axis.
const MOST_STATES: u32 = 1 << 31;

/// Makes an entry of the queue: a state, and the axis along which to leave it.
/// ```text
/// | state: 31 bits | vertical |
/// ```
/// A second tilt along one axis gains nothing, so marbles try only the other. Coins try both.
fn entry(state: u32, vertical: bool) -> u32 {
    state << 1 | u32::from(vertical)
}

fn state_of(entry: u32) -> u32 {
    entry >> 1
}

fn is_vertical(entry: u32) -> bool {
    entry & 1 == 1
}

impl<E: Encoding, V: Visited, Q: Queue> BreadthFirst<E, V, Q> {
    #[inline(always)]
    pub fn answer<M: MoveGenerator>(&mut self, rules: &M, grid: Grid<'_>, limit: Limit) -> Answer {
        let states = self.encoding.prepare(grid);
        let start = self.encoding.encode(grid.start());
        assert!(states <= MOST_STATES, "the encoding's bound of {states} is past 2^31");
        check_bound(start, states);
        if limit.depth() == 0 {
            return Answer::NO_WIN;
        }
        self.visited.prepare(states);
        self.visited.insert(start);
        self.queue.clear();
        let starts = [entry(start, false), entry(start, true)];
        self.queue.push_wanted(&starts, |entry| M::ALTERNATES || !is_vertical(entry));

        // Counting needs every state.
        let longest_history = if self.effort.is_some() { usize::MAX } else { LONGEST_HISTORY };
        let mut expanded = 0;
        let mut moves = 0;
        let answer = loop {
            moves += 1;
            let first = longest_history.min(expanded);
            let level = first..first + self.queue.len();
            expanded += level.len();
            if self.expand(rules, level.clone()) {
                break Answer(moves);
            }
            if moves == limit.depth() {
                break Answer::NO_WIN;
            }
            self.enqueue::<M>(level, states);
            if self.queue.is_empty() {
                break Answer::NO_WIN;
            }
        };
        self.finish(states, expanded);
        answer
    }

    /// Pops a level into this part of `history`, makes its moves, and says whether one wins.
    ///
    /// Expanding and queueing are separate loops. Where a push lands depends on the table, so
    /// in one loop each state's moves would wait for the lookups of the state before.
    #[inline(always)]
    fn expand<M: MoveGenerator>(&mut self, rules: &M, level: Range<usize>) -> bool {
        let BreadthFirst { encoding, queue, successors, history, .. } = self;
        let axes = if M::ALTERNATES { 1 } else { 2 };
        let successors = room(successors, axes * level.len());
        let history = &mut room(history, level.end)[level];

        let mut won = false;
        let slots = successors.chunks_exact_mut(axes).zip(history);
        for ((pairs, remembered), from) in slots.zip(queue.pop_all()) {
            *remembered = from;
            let position = encoding.decode(state_of(from));
            for (axis, pair) in pairs.iter_mut().enumerate() {
                let vertical = if M::ALTERNATES { is_vertical(from) } else { axis == 1 };
                let [back, forth] = rules.along(position, vertical);
                *pair = [to_word(back.to), to_word(forth.to)];
                won |= back.won | forth.won;
            }
        }
        won
    }

    /// Encodes the level's successors and queues the new ones. The last level, which is often
    /// the largest, never needs this.
    #[inline(always)]
    fn enqueue<M: MoveGenerator>(&mut self, level: Range<usize>, states: u32) {
        let axes = if M::ALTERNATES { 1 } else { 2 };
        let successors = &mut self.successors[..axes * level.len()];
        let mut highest = 0;
        for (pairs, &from) in successors.chunks_exact_mut(axes).zip(&self.history[level]) {
            for slot in pairs.as_flattened_mut() {
                let state = self.encoding.encode(from_word(*slot));
                highest = highest.max(state);
                *slot = entry(state, !is_vertical(from));
            }
        }
        check_bound(highest, states);
        let is_new = |entry| self.visited.insert(state_of(entry));
        self.queue.push_wanted(successors.as_flattened(), is_new);
    }

    /// Counts the board's work, and empties the table. Every state in it has been expanded.
    #[inline(never)]
    fn finish(&mut self, states: u32, expanded: usize) {
        let seen = || self.history[..expanded].iter().copied().map(state_of);
        if let Some(effort) = &mut self.effort {
            effort.expanded += expanded;
            effort.state_bits = effort.state_bits.max(states.next_power_of_two().ilog2());
            effort.visited_bytes = effort.visited_bytes.max(self.visited.bytes());
            let touched = effort.touched_bytes.zip(self.visited.touched_bytes(seen()));
            effort.touched_bytes = touched.map(|(total, more)| total + more);
        }
        if expanded <= LONGEST_HISTORY {
            self.visited.forget(seen());
        } else {
            self.visited.clear();
        }
    }
}

/// Only a user's encoding can fail this. A race reports the panic, with the engine and the board.
#[inline(always)]
fn check_bound(state: u32, states: u32) {
    assert!(state < states, "the encoding gave the state {state}, but its bound is {states}");
}
