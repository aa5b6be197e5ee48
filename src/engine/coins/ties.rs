//! The search for coins that are equally far from falling.
//!
//! It walks through tied pairs only. A move that breaks the tie needs no more search: the
//! smaller distance finishes the sum.

use super::chart::Chart;
use crate::board::{Answer, Move, Position};
use crate::engine::visited::{Bitset, Visited};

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
    pub fn answer(
        &mut self,
        chart: &mut Chart,
        coins: Position,
        distance: u32,
        depth: u32,
    ) -> Answer {
        self.visited.prepare((chart.bits() * chart.bits()) as u32);
        self.offer(chart, coins, 0, distance);
        let (mut best, mut at) = (depth + 1, 0);
        // No win takes fewer moves than the starting distance.
        while at < self.queue.len() && best > distance {
            let tie = self.queue[at];
            if tie.moves + tie.distance < best {
                best = self.expand(chart, tie, best);
            }
            at += 1;
        }
        self.visited.forget(self.queue.drain(..).map(|tie| tie.state));
        if best <= depth { Answer(best) } else { Answer::NO_WIN }
    }

    /// Gives the best win known once every move from this tie was tried.
    #[inline(always)]
    fn expand(&mut self, chart: &mut Chart, tie: Tie, mut best: u32) -> u32 {
        chart.rise_to(tie.distance);
        // A move changes a distance by one at most.
        let distance = |coin| {
            let nearer = u32::from(chart.within(tie.distance - 1, coin));
            tie.distance + 1 - nearer - u32::from(chart.within(tie.distance, coin))
        };
        let mut successors = [(tie.coins, 0); 4];
        for (step, successor) in Move::ALL.into_iter().zip(&mut successors) {
            let coins = [chart.nudge(tie.coins[0], step), chart.nudge(tie.coins[1], step)];
            let (first, second) = (distance(coins[0]), distance(coins[1]));
            let tied = first == second;
            let win =
                std::hint::select_unpredictable(tied, best, tie.moves + 1 + first.min(second));
            best = best.min(win);
            *successor = (coins, first * u32::from(tied & (coins[0] != coins[1])));
        }
        if best > tie.moves + tie.distance {
            for (coins, distance) in successors {
                // Distance 0 stands for an untied, a merged or a fallen pair.
                if distance > 0 && tie.moves + 1 + distance < best {
                    self.offer(chart, coins, tie.moves + 1, distance);
                }
            }
        }
        best
    }

    #[inline(always)]
    fn offer(&mut self, chart: &Chart, coins: Position, moves: u32, distance: u32) {
        let state = (chart.bit(coins[0]) * chart.bits() + chart.bit(coins[1])) as u32;
        if self.visited.insert(state) {
            self.queue.push(Tie { coins, state, moves, distance });
        }
    }
}
