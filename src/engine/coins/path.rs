//! The alphabetically first shortest win of a coins board whose answer is known.
//!
//! ```text
//! if the coins are tied:
//!     grow a tree of the ties that leave time to win, breadth first, in alphabetical order
//!     mark each tie's first move that breaks it and wins in time
//!     from the leaves up, let a tie take an earlier move toward a marked child
//!     follow the marks from the root
//! the nearer coin takes the first of its shortest ways off the board
//! ```
//! A shortest win reaches each of its ties as soon as can be, so the tree holds the first one.
//! Each tie is looked at once, however long the win is.

use super::levels::{Coin, DistanceLevels};
use crate::board::Move;
use crate::engine::search::visited::{Bitset, Visited};

#[derive(Default)]
pub(super) struct PathFinder {
    tree: Vec<Tie>,
    visited: Bitset,
}

#[derive(Clone, Copy)]
struct Tie {
    coins: [Coin; 2],
    distance: u32,
    moves_left: u32,
    /// The tie before it in the tree, and the move from there.
    parent: (usize, Move),
    /// The first move known to stay on a shortest win.
    next_move: Option<(Move, Next)>,
}

/// The place that a move on a shortest win leads to.
#[derive(Clone, Copy)]
enum Next {
    /// The move leads to the tie at this index of the tree.
    Tie(usize),
    /// The move breaks the tie. This coin is then the nearer, and has just the moves left to fall.
    Untied(Coin),
}

impl PathFinder {
    /// Adds the letters of the win, which takes `moves`. The nearer coin is at `distance`.
    #[inline(always)]
    pub fn write(
        &mut self,
        distances: &mut DistanceLevels,
        coins: [Coin; 2],
        distance: u32,
        moves: u32,
        letters: &mut Vec<u8>,
    ) {
        distances.extend_to(moves);
        let end = letters.len() + moves as usize;
        let mut coin =
            match [distances.within(distance, coins[0]), distances.within(distance, coins[1])] {
                [true, true] => {
                    self.grow_tree(distances, coins, distance, moves);
                    self.write_tied_moves(letters)
                }
                [is_first, _] => coins[usize::from(!is_first)],
            };
        for distance in (1..=(end - letters.len()) as u32).rev() {
            let direction = distances.nearer(coin, distance).moves().next().expect("a way nearer");
            letters.push(direction.letter());
            coin = distances.ahead(coin, direction);
        }
    }

    #[inline(always)]
    fn grow_tree(&mut self, levels: &DistanceLevels, coins: [Coin; 2], distance: u32, moves: u32) {
        let PathFinder { tree, visited } = self;
        visited.prepare(levels.states());
        visited.insert(levels.state(coins));
        tree.clear();
        let parent = (0, Move::Up);
        tree.push(Tie { coins, distance, moves_left: moves, parent, next_move: None });
        let mut at = 0;
        while let Some(&tie) = tree.get(at) {
            let first = distances_after(levels, tie.coins[0], tie.distance);
            let second = distances_after(levels, tie.coins[1], tie.distance);
            for direction in Move::ALL {
                let after = [first(direction), second(direction)];
                let distance = after[0].min(after[1]);
                if distance >= tie.moves_left {
                    continue;
                }
                let coins = levels.step(tie.coins, direction);
                if after[0] != after[1] {
                    let nearer = coins[usize::from(after[1] < after[0])];
                    tree[at].next_move = Some((direction, Next::Untied(nearer)));
                    break;
                }
                if distance > 0 && coins[0] != coins[1] && visited.insert(levels.state(coins)) {
                    let moves_left = tie.moves_left - 1;
                    let parent = (at, direction);
                    tree.push(Tie { coins, distance, moves_left, parent, next_move: None });
                }
            }
            at += 1;
        }
        visited.forget(tree.iter().map(|tie| levels.state(tie.coins)));
    }

    /// Writes the moves up to the one that breaks the tie, and gives the coin that is then nearer.
    #[inline(always)]
    fn write_tied_moves(&mut self, letters: &mut Vec<u8>) -> Coin {
        // A tie's children are all by earlier moves than its mark, and the earliest comes last
        // here.
        for child in (1..self.tree.len()).rev() {
            if let Tie { next_move: Some(_), parent: (parent, direction), .. } = self.tree[child] {
                self.tree[parent].next_move = Some((direction, Next::Tie(child)));
            }
        }
        let mut at = 0;
        loop {
            let (direction, next) = self.tree[at].next_move.expect("a win of that length");
            letters.push(direction.letter());
            match next {
                Next::Tie(child) => at = child,
                Next::Untied(coin) => return coin,
            }
        }
    }
}

/// Gives a function from a move to the coin's distance after it.
#[inline(always)]
fn distances_after(levels: &DistanceLevels, coin: Coin, distance: u32) -> impl Fn(Move) -> u32 {
    let nearer = levels.nearer(coin, distance);
    let farther = levels.farther(coin, distance);
    move |direction| {
        distance + u32::from(farther.contains(direction)) - u32::from(nearer.contains(direction))
    }
}
