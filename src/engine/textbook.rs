//! Breadth-first search over the plain rules, with nothing clever: the reference for all tests.

use std::collections::HashSet;

use super::Engine;
use crate::board::rules::{Turn, play};
use crate::board::{Answer, Block, Grid, Limit, Move, Position, Texts};

#[derive(Default)]
pub(super) struct Textbook {
    nodes: Vec<Node>,
    seen: HashSet<Position>,
    path: Vec<Move>,
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    moves: u32,
    /// The node before this one, and the move from there.
    parent: Option<(usize, Move)>,
}

impl Textbook {
    /// Returns the alphabetically first shortest win, which is empty if there is none.
    fn search(&mut self, grid: Grid<'_>, depth: u32) -> &[Move] {
        self.path.clear();
        self.seen.clear();
        self.nodes.clear();
        self.seen.insert(grid.start());
        self.nodes.push(Node { position: grid.start(), moves: 0, parent: None });
        let mut at = 0;
        while let Some(&node) = self.nodes.get(at).filter(|node| node.moves < depth) {
            for direction in Move::ALL {
                let parent = Some((at, direction));
                match play(grid, node.position, direction) {
                    Turn::Won => {
                        let links = std::iter::successors(parent, |link| self.nodes[link.0].parent);
                        self.path.extend(links.map(|(_, direction)| direction));
                        self.path.reverse();
                        return &self.path;
                    }
                    Turn::Moved(position) if self.seen.insert(position) => {
                        self.nodes.push(Node { position, moves: node.moves + 1, parent });
                    }
                    Turn::Moved(_) | Turn::Lost => {}
                }
            }
            at += 1;
        }
        &self.path
    }
}

impl Engine for Textbook {
    fn solve(
        &mut self,
        block: &Block,
        limit: Limit,
        answers: &mut [Answer],
        mut paths: Option<&mut Texts>,
    ) {
        for (grid, answer) in block.grids().zip(answers) {
            let path = self.search(grid, limit.depth());
            *answer = Answer(path.len() as u32);
            if let Some(paths) = &mut paths {
                paths.push_with(|letters| letters.extend(path.iter().copied().map(Move::letter)));
            }
        }
    }
}
