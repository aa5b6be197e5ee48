//! The search for coins that are equally far from falling.
//!
//! ```text
//! for each tie in the queue, unless its moves and its distance reach the best win:
//!     if a move brings just one coin nearer: a win in moves + distance
//!     if a move takes just one coin farther: a win in moves + distance + 1
//!     queue the ties that the other moves lead to
//! ```
//! It walks through tied pairs only. A move that breaks the tie needs no more search: the
//! smaller distance finishes the sum.

use super::levels::{Coin, DistanceLevels};
use crate::board::MoveSet;
use crate::engine::search::visited::{Bitset, Visited};

#[derive(Default)]
pub(super) struct TieSearch {
    queue: Vec<Tie>,
    visited: Bitset,
}

#[derive(Clone, Copy)]
struct Tie {
    coins: [Coin; 2],
    moves: u32,
    distance: u32,
}

impl TieSearch {
    /// Gives the answer within `depth` for coins that are both at `distance`, which is 1 or more.
    #[inline(always)]
    pub fn answer(
        &mut self,
        distances: &mut DistanceLevels,
        coins: [Coin; 2],
        distance: u32,
        depth: u32,
    ) -> Option<u32> {
        self.visited.prepare(distances.states());
        let mut best = self.expand(distances, Tie { coins, moves: 0, distance }, depth + 1);
        let mut at = 0;
        // No win takes fewer moves than the starting distance.
        while at < self.queue.len() && best > distance {
            let tie = self.queue[at];
            if tie.moves + tie.distance < best {
                best = self.expand(distances, tie, best);
            }
            at += 1;
        }
        self.visited.forget(self.queue.drain(..).map(|tie| distances.state(tie.coins)));
        (best <= depth).then_some(best)
    }

    /// Gives the best win known once every move from this tie was tried.
    #[inline(always)]
    fn expand(&mut self, distances: &mut DistanceLevels, tie: Tie, mut best: u32) -> u32 {
        let Tie { coins: [first, second], moves, distance } = tie;
        distances.extend_to(distance);
        // Most ties end here: some move brings just one of the coins nearer.
        let nearer = distances.nearer(first, distance);
        if nearer != distances.nearer(second, distance) {
            return moves + distance;
        }
        // If one coin goes farther and the other does not, that move is the only one wasted.
        let farther = distances.farther(first, distance);
        let second_farther = distances.farther(second, distance);
        if farther != second_farther {
            best = best.min(moves + distance + 1);
        }

        // A tie is kept only by a move that does the same to both coins:
        //
        //   both go nearer     no move is wasted
        //   both stay level    one is wasted
        //   both go farther    two are wasted, the way out and the way back
        let level = MoveSet::all_but(nearer.0 | farther.0 | second_farther.0);
        let by_waste = [nearer, level, MoveSet(farther.0 & second_farther.0)];
        let most_waste = best - 1 - moves - distance;
        for (directions, waste) in by_waste.into_iter().zip(0..=most_waste) {
            let new_distance = distance + waste - 1;
            for direction in directions.moves().filter(|_| new_distance > 0) {
                let coins = distances.step(tie.coins, direction);
                if coins[0] != coins[1] && self.visited.insert(distances.state(coins)) {
                    self.queue.push(Tie { coins, moves: moves + 1, distance: new_distance });
                }
            }
        }
        best
    }
}
