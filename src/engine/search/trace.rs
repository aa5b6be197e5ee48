//! Finds the path of a board that is known to be won.
//!
//! It is a second search, with a link from each state to its parent. Moves are tried in
//! alphabetical order, so the first win that it meets is the alphabetically first of the shortest.

use std::hint::select_unpredictable as select;

use super::encoding::{Encoding, Packed};
use super::visited::{Bitset, Visited};
use crate::board::{Answer, Block, Grid, Move, Position, Puzzle, Texts};
use crate::engine::moves::{CoinMoves, MarbleMoves, MoveGenerator, Step};
use crate::system::simd::Simd;

pub(crate) struct Tracer {
    simd: Simd,
    marble_moves: MarbleMoves,
    tree: Tree,
    path: Vec<Move>,
}

#[derive(Default)]
struct Tree {
    encoding: Packed,
    visited: Bitset,
    /// The queue, which is never popped. Only the first `len` count.
    nodes: Vec<Node>,
    len: usize,
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    parent: u32,
    arrived_by: Move,
}

impl Tracer {
    pub fn new(simd: Simd) -> Tracer {
        Tracer {
            simd,
            marble_moves: MarbleMoves::default(),
            tree: Tree::default(),
            path: Vec::new(),
        }
    }

    /// Adds each board's path: an empty one where its answer is no win.
    pub fn add_paths(&mut self, block: &Block, answers: &[Answer], paths: &mut Texts) {
        for (grid, answer) in block.grids().zip(answers) {
            let path = answer.moves().map_or(&[][..], |_| self.path(grid));
            paths.push_path(path.iter().copied());
        }
    }

    fn path(&mut self, grid: Grid<'_>) -> &[Move] {
        let mut link = self.simd.with_cpu_features(
            #[inline(always)]
            || match grid.puzzle() {
                Puzzle::Marbles => self.tree.grow(self.marble_moves.load(grid), grid),
                Puzzle::Coins => self.tree.grow(&CoinMoves(grid), grid),
            },
        );
        let Tree { encoding, visited, nodes, len } = &mut self.tree;
        visited.forget(nodes[..*len].iter().map(|node| encoding.encode(node.position)));
        self.path.clear();
        while let Some((at, step)) = link {
            self.path.push(step);
            link = (at > 0).then(|| (nodes[at].parent as usize, nodes[at].arrived_by));
        }
        self.path.reverse();
        &self.path
    }
}

impl Tree {
    /// Searches up to the first win, and gives the node and the move that make it.
    #[inline(always)]
    fn grow<P: MoveGenerator>(&mut self, generator: &P, grid: Grid<'_>) -> Option<(usize, Move)> {
        self.visited.prepare(self.encoding.prepare(grid));
        self.len = 0;
        self.offer(0, [Move::Down], [Step { to: grid.start(), won: false }]);
        let mut at = 0;
        while at < self.len {
            let Node { position, arrived_by, .. } = self.nodes[at];
            let win = if P::ALTERNATES && at > 0 {
                let vertical = !arrived_by.is_vertical();
                let [back, forth] = generator.along(position, vertical);
                let ways = select(vertical, [Move::Down, Move::Up], [Move::Left, Move::Right]);
                self.offer(at, ways, select(vertical, [forth, back], [back, forth]))
            } else {
                self.offer(at, Move::ALL, generator.every_way(position))
            };
            if let Some(step) = win {
                return Some((at, step));
            }
            at += 1;
        }
        None
    }

    /// Queues the unseen among these steps, and stops at one that wins.
    #[inline(always)]
    fn offer<const N: usize>(
        &mut self,
        at: usize,
        ways: [Move; N],
        steps: [Step; N],
    ) -> Option<Move> {
        for (arrived_by, step) in ways.into_iter().zip(steps) {
            if step.won {
                return Some(arrived_by);
            }
            let node = Node { position: step.to, parent: at as u32, arrived_by };
            // Each node is written, and counts only if it is new, which saves a branch.
            match self.nodes.get_mut(self.len) {
                Some(slot) => *slot = node,
                None => self.nodes.push(node),
            }
            self.len += usize::from(self.visited.insert(self.encoding.encode(step.to)));
        }
        None
    }
}
