//! The loop of the general search, which knows neither the puzzle nor which parts it has.

use std::ops::Range;

use super::encoding::Encoding;
use super::queue::Queue;
use super::visited::Visited;
use crate::board::{Answer, Grid, Limit, from_word, to_word};
use crate::engine::Effort;
use crate::engine::moves::MoveGenerator;

#[derive(Default)]
pub(super) struct BreadthFirst<E, V, Q> {
    encoding: E,
    visited: V,
    queue: Q,
    /// Where a level's moves lead: a pair for each axis of each of its entries. `expand` writes
    /// positions here, and `sift` turns them into entries.
    successors: Vec<[u32; 2]>,
    /// The entries that were expanded on this board, since emptying a large table state by state
    /// is far quicker than clearing all of it. Were that left to the queue, a race of queues
    /// would turn into a race of ways to clear.
    history: Vec<u32>,
    pub effort: Effort,
    /// How the encoding broke its contract, if it has.
    pub failure: Option<String>,
}

/// Past so many entries, `history` keeps only the latest level, and the whole table is cleared.
const LONGEST_HISTORY: usize = 1 << 16;

/// An entry has one bit that is not the state's.
const MOST_STATES: u32 = 1 << 31;

/// What the queue holds: a state, and the axis along which to leave it.
/// ```text
/// | state: 31 bits | vertical |
/// ```
/// A second tilt along one axis gains nothing, so marbles try only the other. Coins try both.
#[inline(always)]
fn entry(state: u32, vertical: bool) -> u32 {
    state << 1 | u32::from(vertical)
}

#[inline(always)]
fn state_of(entry: u32) -> u32 {
    entry >> 1
}

#[inline(always)]
fn is_vertical(entry: u32) -> bool {
    entry & 1 == 1
}

impl<E: Encoding, V: Visited, Q: Queue> BreadthFirst<E, V, Q> {
    #[inline(always)]
    pub fn answer<M: MoveGenerator>(&mut self, rules: &M, grid: Grid<'_>, limit: Limit) -> Answer {
        let states = self.encoding.prepare(grid);
        let start = self.encoding.encode(grid.start());
        if states > MOST_STATES || start >= states {
            return self.fail(start, states);
        }
        if limit.depth() == 0 {
            return Answer::NO_WIN;
        }
        self.visited.prepare(states);
        self.visited.insert(start);
        self.queue.clear();
        let starts = [entry(start, false), entry(start, true)];
        self.queue.push_wanted(&starts, |entry| M::ALTERNATES || !is_vertical(entry));

        let mut expanded = 0;
        let mut moves = 0;
        let answer = loop {
            moves += 1;
            let first = LONGEST_HISTORY.min(expanded);
            let level = first..first + self.queue.len();
            expanded += level.len();
            if self.expand(rules, level.clone()) {
                break Answer(moves);
            }
            if moves == limit.depth() {
                break Answer::NO_WIN;
            }
            if let Err(state) = self.sift::<M>(level, states) {
                break self.fail(state, states);
            }
            if self.queue.is_empty() {
                break Answer::NO_WIN;
            }
        };
        self.finish(states, expanded);
        answer
    }

    /// Pops a level into this part of `history`, makes its moves, and says whether one wins.
    ///
    /// Expanding and sifting are loops of their own. Where a push lands depends on the table, so
    /// in one loop each state's moves would wait for the lookups of the state before.
    #[inline(always)]
    fn expand<M: MoveGenerator>(&mut self, rules: &M, level: Range<usize>) -> bool {
        let BreadthFirst { encoding, queue, successors, history, .. } = self;
        let axes = if M::ALTERNATES { 1 } else { 2 };
        let successors = room(successors, 0, axes * level.len());
        let history = room(history, level.start, level.len());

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

    /// Encodes the level's successors and queues the new ones, or fails with a state that is not
    /// below the bound. The last level, which is often the largest, is never sifted.
    #[inline(always)]
    fn sift<M: MoveGenerator>(&mut self, level: Range<usize>, states: u32) -> Result<(), u32> {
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
        if highest >= states {
            return Err(highest);
        }
        let is_new = |entry| self.visited.insert(state_of(entry));
        self.queue.push_wanted(successors.as_flattened(), is_new);
        Ok(())
    }

    /// Counts the board's work, and empties the table. Every state in it has been expanded.
    #[inline(never)]
    fn finish(&mut self, states: u32, expanded: usize) {
        self.effort.add(Effort {
            expanded: expanded as u64,
            state_bits: states.next_power_of_two().ilog2(),
            visited_bytes: self.visited.bytes(),
        });
        if expanded <= LONGEST_HISTORY {
            self.visited.forget(self.history[..expanded].iter().copied().map(state_of));
        } else {
            self.visited.clear();
        }
    }

    #[cold]
    fn fail(&mut self, state: u32, states: u32) -> Answer {
        self.failure.get_or_insert_with(|| broken_bound(E::NAME, state, states));
        Answer::INVALID
    }
}

fn broken_bound(encoding: &str, state: u32, states: u32) -> String {
    let cause = match states > MOST_STATES {
        true => format!("gave the bound {states}, which is past 2^31"),
        false => format!("gave the state {state}, which is not below its bound of {states}"),
    };
    format!("the encoding `{encoding}` {cause}")
}

/// `len` slots from `start` on, of a buffer that grows as needed and never shrinks.
#[inline(always)]
fn room<T: Copy + Default>(buffer: &mut Vec<T>, start: usize, len: usize) -> &mut [T] {
    #[cold]
    #[inline(never)]
    fn grow<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
        buffer.resize(2 * len, T::default());
    }
    if buffer.len() < start + len {
        grow(buffer, start + len);
    }
    &mut buffer[start..start + len]
}
