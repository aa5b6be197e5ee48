//! The alphabetically first shortest win of a coins board whose answer is known.
//!
//! ```text
//! level = the start
//! while the coins of the level's first position are tied:
//!     level = the new positions, in alphabetical order, in which a coin can still fall in time,
//!             up to the first in which just one can
//! the nearer coin takes the first of its shortest ways off the board
//! ```
//! If just one coin can fall in the moves that are left, a win is sure, so no later position
//! matters. If both can, they are tied, or there would be a shorter win. A shortest win reaches
//! each of its ties as soon as can be, so each tie is looked at once, however long the win is.

use super::levels::{Coin, DistanceLevels};
use crate::board::Move;
use crate::engine::search::visited::{Bitset, Visited};

#[derive(Default)]
pub(super) struct PathFinder {
    /// The positions, a level after a level, each with its parent's index and the move from there.
    tree: Vec<([Coin; 2], usize, Move)>,
    visited: Bitset,
}

impl PathFinder {
    /// Adds the letters of the win, which takes `moves`.
    #[inline(always)]
    pub fn write(
        &mut self,
        levels: &mut DistanceLevels,
        mut coins: [Coin; 2],
        mut moves: u32,
        letters: &mut Vec<u8>,
    ) {
        levels.extend_to(moves);
        if levels.both_within(moves, coins) == [true; 2] {
            (coins, moves) = self.break_tie(levels, coins, moves, letters);
        }
        let mut coin = coins[usize::from(!levels.within(moves, coins[0]))];
        for distance in (1..=moves).rev() {
            let direction = levels.nearer(coin, distance).moves().next().expect("a way nearer");
            letters.push(direction.letter());
            coin = levels.ahead(coin, direction);
        }
    }

    /// Adds the letters up to a position that is not tied. It gives that, and the moves left.
    #[inline(always)]
    fn break_tie(
        &mut self,
        levels: &DistanceLevels,
        start: [Coin; 2],
        mut moves_left: u32,
        letters: &mut Vec<u8>,
    ) -> ([Coin; 2], u32) {
        let PathFinder { tree, visited } = self;
        visited.prepare(levels.states());
        tree.push((start, 0, Move::Up));
        let mut first = 0;
        while levels.both_within(moves_left, tree[first].0) == [true; 2] {
            moves_left -= 1;
            let parents = first..tree.len();
            first = parents.end;
            'level: for parent in parents {
                for direction in Move::ALL {
                    let coins = levels.step(tree[parent].0, direction);
                    let [one, other] = levels.both_within(moves_left, coins);
                    let is_tie =
                        one && other && coins[0] != coins[1] && !levels.within(0, coins[0]);
                    if one != other || is_tie && visited.insert(levels.state(coins)) {
                        tree.push((coins, parent, direction));
                    }
                    if one != other {
                        break 'level;
                    }
                }
            }
        }
        let (before, coins) = (letters.len(), tree[first].0);
        while first > 0 {
            letters.push(tree[first].2.letter());
            first = tree[first].1;
        }
        letters[before..].reverse();
        visited.forget(tree.drain(..).map(|(coins, ..)| levels.state(coins)));
        (coins, moves_left)
    }
}
