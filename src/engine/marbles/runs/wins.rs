//! The states that lie on shortest wins, found by going back through a search's levels.

use std::ops::Range;

use super::graph::{RunGraph, State};

#[derive(Default)]
pub(super) struct ShortestWins {
    /// States with their numbers of ways to win, by moves left and then in order.
    states: Vec<(State, i64)>,
    /// The part of `states` with no move left, that with one, and so on.
    by_moves_left: Vec<Range<usize>>,
}

impl ShortestWins {
    /// `levels` are the bounds of the queue's levels, up to that from which a move first wins.
    pub fn collect(&mut self, graph: &mut RunGraph, queue: &[State], levels: &[usize]) {
        self.states.clear();
        self.by_moves_left.clear();
        self.states.push((State::WON, 1));
        self.by_moves_left.push(0..1);
        for (left, level) in levels.windows(2).rev().enumerate() {
            let first = self.states.len();
            for &state in &queue[level[0]..level[1]] {
                let [one, other] = graph.successors(state);
                let ways = self.ways(one, left).saturating_add(self.ways(other, left));
                if ways > 0 {
                    self.states.push((state, ways));
                }
            }
            self.states[first..].sort_unstable();
            self.by_moves_left.push(first..self.states.len());
        }
    }

    /// The shortest wins from the start, up to `i64::MAX`.
    pub fn count(&self) -> i64 {
        let starts = self.by_moves_left[1..].last().map_or(0..0, Range::clone);
        self.states[starts].iter().fold(0, |sum, &(_, ways)| sum.saturating_add(ways))
    }

    /// Takes at each step the first move that stays on a shortest win.
    pub fn write_first(&self, graph: &mut RunGraph, start: [State; 2], letters: &mut Vec<u8>) {
        let mut choices = [Some(start[0]), Some(start[1])];
        for left in (0..self.by_moves_left.len() - 1).rev() {
            let mut first = (u8::MAX, State::LOST, 0);
            for (axis, state) in choices.into_iter().enumerate() {
                let Some(state) = state else { continue };
                for (next, &letter) in graph.successors(state).into_iter().zip([b"LR", b"DU"][axis])
                {
                    if self.ways(next, left) > 0 {
                        first = first.min((letter, next, axis));
                    }
                }
            }
            let (letter, next, axis) = first;
            letters.push(letter);
            choices = [None; 2];
            choices[1 - axis] = Some(next);
        }
    }

    #[inline(always)]
    fn ways(&self, state: State, moves_left: usize) -> i64 {
        let states = &self.states[self.by_moves_left[moves_left].clone()];
        states.binary_search_by_key(&state, |&(state, _)| state).map_or(0, |at| states[at].1)
    }
}
