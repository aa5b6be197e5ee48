//! The states that lie on shortest wins, found by going back through a search's levels.

use rustc_hash::FxHashMap;

use super::forward::ForwardSearch;
use super::state::State;
use crate::board::Move;

struct Winner {
    /// The state's index in the search's queue.
    index: usize,
    /// The shortest wins from here.
    ways: i64,
}

/// The winners, by their states and the moves that they have left.
#[derive(Default)]
pub(super) struct ShortestWins(FxHashMap<(State, u32), Winner>);

impl ShortestWins {
    /// Finds the winners of a search that has kept its edges, and first won after so many moves. It
    /// counts the shortest wins from the start, up to `i64::MAX`.
    pub fn collect(&mut self, search: &ForwardSearch, moves: u32) -> i64 {
        let ForwardSearch { queue, edges, level_starts, .. } = search;
        self.0.clear();
        self.0.insert((State::WON, 0), Winner { index: 0, ways: 1 });
        let mut level_ways = 0i64;
        for (level, left) in level_starts[..=moves as usize].windows(2).rev().zip(0..) {
            level_ways = 0;
            for index in level[0]..level[1] {
                let ways = |side: usize| {
                    self.0.get(&(edges[index][side], left)).map_or(0, |next| next.ways)
                };
                let ways = ways(0).saturating_add(ways(1));
                if ways > 0 {
                    self.0.insert((queue[index], left + 1), Winner { index, ways });
                    level_ways = level_ways.saturating_add(ways);
                }
            }
        }
        level_ways
    }

    /// Takes at each step the first move that stays on a shortest win.
    pub fn write_first(&self, edges: &[[State; 2]], moves: u32, letters: &mut Vec<u8>) {
        // The state to move from along each axis. The queue begins with one for either.
        let mut from = [Some(0), Some(1)];
        for left in (0..moves).rev() {
            let try_move = |direction: Move| {
                let index = from[usize::from(direction.is_vertical())]?;
                let goes_forth = matches!(direction, Move::Down | Move::Right);
                Some((direction, self.0.get(&(edges[index][usize::from(goes_forth)], left))?))
            };
            let (direction, next) =
                Move::ALL.into_iter().find_map(try_move).expect("a winner has a way on");
            letters.push(direction.letter());
            from = [None; 2];
            from[usize::from(!direction.is_vertical())] = Some(next.index);
        }
    }
}
