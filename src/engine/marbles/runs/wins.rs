//! The states that lie on shortest wins, found by going back through a search's levels.

use std::ops::Range;

use super::forward::ForwardSearch;
use super::state::State;
use crate::board::Move;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Winner {
    state: State,
    /// The state's index in the search's queue.
    index: usize,
    /// The shortest wins from here.
    ways: i64,
}

#[derive(Default)]
pub(super) struct ShortestWins {
    /// The winners, sorted by their moves left and then by state.
    winners: Vec<Winner>,
    /// The part of `winners` with no move left, that with one, and so on.
    by_moves_left: Vec<Range<usize>>,
}

impl ShortestWins {
    /// Finds the winners of a search that has kept its edges, and first won after so many moves. It
    /// counts the shortest wins from the start, up to `i64::MAX`.
    pub fn collect(&mut self, search: &ForwardSearch, moves: u32) -> i64 {
        let ForwardSearch { queue, edges, level_starts, .. } = search;
        let levels = &level_starts[..=moves as usize];
        self.winners.clear();
        self.by_moves_left.clear();
        self.winners.push(Winner { state: State::WON, index: 0, ways: 1 });
        self.by_moves_left.push(0..1);
        let mut first = 1;
        for (left, level) in levels.windows(2).rev().enumerate() {
            first = self.winners.len();
            for index in level[0]..level[1] {
                let ways =
                    |side: usize| self.find(edges[index][side], left).map_or(0, |next| next.ways);
                let ways = ways(0).saturating_add(ways(1));
                if ways > 0 {
                    self.winners.push(Winner { state: queue[index], index, ways });
                }
            }
            self.winners[first..].sort_unstable();
            self.by_moves_left.push(first..self.winners.len());
        }
        self.winners[first..].iter().fold(0, |sum, start| sum.saturating_add(start.ways))
    }

    /// Takes at each step the first move that stays on a shortest win.
    pub fn write_first(&self, edges: &[[State; 2]], letters: &mut Vec<u8>) {
        // The state to move from along each axis. The queue begins with one for either.
        let mut from = [Some(0), Some(1)];
        for left in (0..self.by_moves_left.len() - 1).rev() {
            let try_move = |direction: Move| {
                let index = from[usize::from(direction.is_vertical())]?;
                let goes_forth = matches!(direction, Move::Down | Move::Right);
                Some((direction, self.find(edges[index][usize::from(goes_forth)], left)?))
            };
            let (direction, next) =
                Move::ALL.into_iter().find_map(try_move).expect("a winner has a way on");
            letters.push(direction.letter());
            from = [None; 2];
            from[usize::from(!direction.is_vertical())] = Some(next.index);
        }
    }

    #[inline(always)]
    fn find(&self, state: State, moves_left: usize) -> Option<Winner> {
        let winners = &self.winners[self.by_moves_left[moves_left].clone()];
        winners.binary_search_by_key(&state, |winner| winner.state).ok().map(|at| winners[at])
    }
}
