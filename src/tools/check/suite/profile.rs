//! What a textbook search meets on a board, and so how much a slip in it has to get right.

use super::kinds::Goal;
use crate::board::rules::{Turn, play};
use crate::board::{Cell, Grid, Limit, Move, Position, Puzzle};

/// No judge's board has a longer side.
const SIDE: usize = *Puzzle::Coins.judge_sides().end();

/// A breadth-first search by the plain rules, on a board of a judge's sizes.
pub(super) struct Profiler {
    /// For each position, its place in `nodes` counted from 1, or 0.
    places: Vec<u32>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// The node that this was first reached from, and by which move.
    parent: Option<(u32, Move)>,
    /// Shortest strings that lead here.
    ways: u32,
}

#[derive(Default)]
pub(super) struct Profile {
    /// States expanded, up to the win or the limit.
    pub states: u64,
    pub frontier: u64,
    /// Each counts for the cells that blue rolls to the hole.
    losses: u64,
    /// Shortest wins. The fields below describe one of them.
    pub wins: u64,
    moves: u64,
    /// The sum of each roll's length to the fourth power, so that only the longest matter.
    rolls: u64,
    last_roll: u64,
    contacts: u64,
    /// Like `rolls`, of the gaps that the contacts closed.
    chases: u64,
}

impl Profile {
    pub fn score(&self, goal: Goal) -> u64 {
        let value = match goal {
            Goal::None => 0,
            Goal::States => self.states * self.moves.max(1),
            #[cfg(test)]
            Goal::Queue => self.states,
            #[cfg(test)]
            Goal::Frontier => self.frontier,
            Goal::Rolls => self.rolls,
            Goal::LastRoll => self.last_roll,
            Goal::Chases => self.chases,
            Goal::Contacts => self.contacts,
            Goal::Losses => self.losses,
        };
        1_000_000 * (1 + value) / self.wins.max(1).saturating_pow(2)
    }
}

fn key(position: Position) -> usize {
    let [first, second] = position.map(|cell| usize::from(cell.row) * SIDE + usize::from(cell.col));
    first * SIDE * SIDE + second
}

fn distance(from: Cell, to: Cell) -> u64 {
    (from.row.abs_diff(to.row) + from.col.abs_diff(to.col)).into()
}

impl Profiler {
    pub fn new() -> Profiler {
        Profiler { places: vec![0; SIDE.pow(4)], nodes: Vec::new() }
    }

    pub fn profile(&mut self, grid: Grid<'_>, limit: Limit) -> Profile {
        self.nodes.drain(..).for_each(|node| self.places[key(node.position)] = 0);
        self.reach(Node { position: grid.start(), parent: None, ways: 1 }, 0);
        let mut profile = Profile::default();
        let mut winning_move = None;
        let mut level = 0..1;
        for _ in 0..limit.depth() {
            profile.frontier = profile.frontier.max(level.len() as u64);
            for at in level.clone() {
                let Node { position, ways, .. } = self.nodes[at];
                for way in Move::ALL {
                    let parent = Some((at as u32, way));
                    match play(grid, position, way) {
                        Turn::Moved(position) => {
                            self.reach(Node { position, parent, ways }, level.end);
                        }
                        Turn::Lost => {
                            profile.losses +=
                                grid.hole().map_or(1, |hole| distance(position[1], hole));
                        }
                        Turn::Won => {
                            profile.wins += u64::from(ways);
                            winning_move = parent;
                        }
                    }
                }
            }
            level = level.end..self.nodes.len();
            if level.is_empty() || winning_move.is_some() {
                break;
            }
        }
        profile.states = level.start as u64;
        self.describe_win(grid, winning_move, &mut profile);
        profile
    }

    /// The nodes from `next_level` on are still gathering their ways.
    fn reach(&mut self, node: Node, next_level: usize) {
        let place = &mut self.places[key(node.position)];
        if *place == 0 {
            self.nodes.push(node);
            *place = self.nodes.len() as u32;
        } else if *place as usize > next_level {
            let ways = &mut self.nodes[*place as usize - 1].ways;
            *ways = ways.saturating_add(node.ways);
        }
    }

    /// Walks back from the winning move.
    fn describe_win(&self, grid: Grid<'_>, mut step: Option<(u32, Move)>, profile: &mut Profile) {
        let roll = |from, to| distance(from, to).pow(4);
        let mut after: Option<Position> = None;
        while let Some((at, way)) = step {
            let Node { position: before, parent, .. } = self.nodes[at as usize];
            profile.moves += 1;
            if let Some([first, second]) = after {
                profile.rolls += roll(before[0], first) + roll(before[1], second);
                if first.toward(way) == second || second.toward(way) == first {
                    profile.contacts += 1;
                    profile.chases += roll(before[0], before[1]);
                }
            } else if let Some(hole) = grid.hole() {
                profile.last_roll = distance(before[0], hole);
            }
            after = Some(before);
            step = parent;
        }
    }
}
