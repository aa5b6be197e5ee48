//! The search for coins that are equally far from falling.
//!
//! It walks through tied pairs only. A move that breaks the tie needs no more search: the
//! smaller distance finishes the sum.

use super::levels::DistanceLevels;
use crate::board::{Answer, Move, Position};
use crate::engine::search::visited::{Bitset, Visited};

#[derive(Default)]
pub(super) struct TieSearch {
    queue: Vec<Tie>,
    visited: Bitset,
}

#[derive(Clone, Copy)]
struct Tie {
    coins: Position,
    state: u32,
    moves: u32,
    distance: u32,
}

impl TieSearch {
    /// Both coins are at `distance`, which is 1 or more.
    #[inline(always)]
    pub fn answer(
        &mut self,
        distances: &mut DistanceLevels,
        coins: Position,
        distance: u32,
        depth: u32,
    ) -> Answer {
        // Most ties end here: some move brings just one of the coins nearer.
        if distances.nearer(coins[0], distance) != distances.nearer(coins[1], distance) {
            return Answer(distance);
        }
        self.visited.prepare((distances.bits() * distances.bits()) as u32);
        self.offer(distances, coins, 0, distance);
        let (mut best, mut at) = (depth + 1, 0);
        // No win takes fewer moves than the starting distance.
        while at < self.queue.len() && best > distance {
            let tie = self.queue[at];
            if tie.moves + tie.distance < best {
                best = self.expand(distances, tie, best);
            }
            at += 1;
        }
        self.visited.forget(self.queue.drain(..).map(|tie| tie.state));
        if best <= depth { Answer(best) } else { Answer::NO_WIN }
    }

    /// Gives the best win known once every move from this tie was tried.
    #[inline(always)]
    fn expand(&mut self, distances: &mut DistanceLevels, tie: Tie, mut best: u32) -> u32 {
        let Tie { coins: [first, second], moves, distance, .. } = tie;
        distances.extend_to(distance);
        let nearer = distances.nearer(first, distance);
        if nearer != distances.nearer(second, distance) {
            return moves + distance;
        }
        // If one coin goes farther and the other does not, that move is the only one wasted.
        let farther = [distances.farther(first, distance), distances.farther(second, distance)];
        if farther[0] != farther[1] {
            best = best.min(moves + distance + 1);
        }

        // A move that keeps the tie wastes none if it goes nearer, two if farther, or else one.
        let spare = best - 1 - moves - distance;
        let by_waste = [nearer, 15 & !(nearer | farther[0] | farther[1]), farther[0] & farther[1]];
        for (mut steps, waste) in by_waste.into_iter().zip(0..=spare) {
            while steps != 0 && distance + waste > 1 {
                let step = Move::ALL[steps.trailing_zeros() as usize % 4];
                let coins = [distances.step_coin(first, step), distances.step_coin(second, step)];
                if coins[0] != coins[1] {
                    self.offer(distances, coins, moves + 1, distance + waste - 1);
                }
                steps &= steps - 1;
            }
        }
        best
    }

    #[inline(always)]
    fn offer(&mut self, distances: &DistanceLevels, coins: Position, moves: u32, distance: u32) {
        let state = (distances.bit(coins[0]) * distances.bits() + distances.bit(coins[1])) as u32;
        if self.visited.insert(state) {
            self.queue.push(Tie { coins, state, moves, distance });
        }
    }
}
