//! The backward search for marbles, over runs and not cells.
//!
//! A tilt's result depends only on which run of floor each marble is in along that axis, and on
//! their order if it is the same run. So a node is an axis and two runs, with one edge for each
//! way along the axis. A hard 10x10 layout has under half as many nodes as placements.
//!
//! ```text
//! number the floor's cells, and its runs along each axis                  find_runs
//! give each node its two edges, and list the edges into each node         link_edges
//! go breadth first from the win, against the edges                        search
//! a placement's answer is the lower of its two nodes'                     placement
//! ```

use std::hint::select_unpredictable as select;

use super::{BackwardSearch, NEVER};
use crate::board::Move::{Down, Left, Right, Up};
use crate::board::{Cell, MAX_SIDE, Position, UnpackedBoard, low_bits};

#[derive(Default)]
pub(crate) struct MarblesSearch {
    /// The floor cells in reading order.
    spots: Vec<Spot>,
    /// Along rows, then along columns.
    runs: [Vec<Run>; 2],
    /// For each node the last edge into it, and for each edge the one before into the same node.
    /// Edges `2n` and `2n + 1` leave node `n`.
    last_edge: Vec<u32>,
    earlier_edge: Vec<u32>,
    /// The fewest moves that win from a node, beginning along its axis.
    moves: Vec<u32>,
    levels: [Vec<u32>; 2],
}

#[derive(Clone, Copy)]
struct Spot {
    cell: Cell,
    runs: [u16; 2],
}

/// Spots, by way: back, then forth.
#[derive(Clone, Copy)]
struct Run {
    ends: [u16; 2],
    /// Where the trailing marble stops. The same as the end, in a run of one.
    before_ends: [u16; 2],
    drops: [bool; 2],
}

/// Two nodes that stand for how a game ends. No edge leaves them, so 0 can mean "no edge".
const LOST: u32 = 0;
const WON: u32 = 1;
const NO_EDGE: u32 = 0;

/// The numbering of one axis's nodes.
#[derive(Clone, Copy)]
struct Nodes<'a> {
    spots: &'a [Spot],
    axis: usize,
    first: u32,
    runs: u32,
}

impl Nodes<'_> {
    /// The node of marbles on these two spots.
    #[inline(always)]
    fn of(self, red: u16, blue: u16) -> u32 {
        let run = |spot: u16| u32::from(self.spots[usize::from(spot)].runs[self.axis]);
        let column = select((run(red) == run(blue)) & (blue < red), self.runs, run(blue));
        self.first + run(red) * (self.runs + 1) + column
    }
}

impl MarblesSearch {
    fn find_runs(&mut self, layout: &UnpackedBoard) {
        let MarblesSearch { spots, runs, .. } = self;
        spots.clear();
        runs.iter_mut().for_each(Vec::clear);
        let hole = layout.pieces[2];
        let mut above = 0;
        let mut column_runs = [0u16; MAX_SIDE];
        for row in 1..layout.rows - 1 {
            let floor = low_bits(layout.cols)
                & !layout.walls[row]
                & !(u64::from(row == usize::from(hole.row)) << hole.col);
            let mut left = floor;
            while left != 0 {
                let col = left.trailing_zeros() as usize;
                let spot = spots.len() as u16;
                left &= left - 1;
                let alone = Run { ends: [spot; 2], before_ends: [spot; 2], drops: [false; 2] };
                let own = [(runs[0].len() as u16).wrapping_sub(1), column_runs[col]];
                let joins = [floor << 1 >> col & 1 == 1, above >> col & 1 == 1];
                let own = [0, 1].map(|axis| {
                    let fresh = runs[axis].len();
                    runs[axis].push(alone);
                    runs[axis].truncate(fresh + usize::from(!joins[axis]));
                    let index = select(joins[axis], own[axis], fresh as u16);
                    let run = &mut runs[axis][usize::from(index)];
                    run.before_ends[0] =
                        select(run.ends[0] == run.ends[1], spot, run.before_ends[0]);
                    run.before_ends[1] = run.ends[1];
                    run.ends[1] = spot;
                    index
                });
                column_runs[col] = own[1];
                spots.push(Spot { cell: Cell::at(row, col), runs: own });
            }
            above = floor;
        }
        for (runs, ways) in runs.iter_mut().zip([[Left, Right], [Up, Down]]) {
            for run in runs {
                run.drops = [0, 1]
                    .map(|way| spots[usize::from(run.ends[way])].cell.toward(ways[way]) == hole);
            }
        }
    }

    /// An axis's nodes are a row for each run of red: a column for each run of blue, and one
    /// more for blue before red in red's own run.
    fn first_node(&self, axis: usize) -> u32 {
        let size = |runs: &Vec<Run>| (runs.len() * (runs.len() + 1)) as u32;
        2 + self.runs[..axis].iter().map(size).sum::<u32>()
    }

    #[inline(always)]
    fn nodes(&self, axis: usize) -> Nodes<'_> {
        Nodes {
            spots: &self.spots,
            axis,
            first: self.first_node(axis),
            runs: self.runs[axis].len() as u32,
        }
    }

    fn link_edges(&mut self) {
        let nodes = self.first_node(2) as usize;
        let mut last_edge = std::mem::take(&mut self.last_edge);
        let mut targets = std::mem::take(&mut self.earlier_edge);
        targets.clear();
        targets.extend([LOST; 4]);
        for (axis, runs) in self.runs.iter().enumerate() {
            let crossing = self.nodes(1 - axis);
            let own_row = runs.len() + 1;
            for (index, red) in runs.iter().enumerate() {
                let row = targets.len();
                targets.resize(row + 2 * own_row, LOST);
                let row = targets[row..].as_chunks_mut::<2>().0;
                for (blue, targets) in runs.iter().zip(&mut *row) {
                    for (way, target) in targets.iter_mut().enumerate() {
                        let moved =
                            select(red.drops[way], WON, crossing.of(red.ends[way], blue.ends[way]));
                        *target = select(blue.drops[way], LOST, moved);
                    }
                }
                // Both in this run: the one nearer the end gets there, and both drop if one does.
                for (column, red_first) in [(index, true), (runs.len(), false)] {
                    for (way, target) in row[column].iter_mut().enumerate() {
                        let leader = red.ends[way];
                        let trailer = red.before_ends[way];
                        let moved = if red_first == (way == 0) {
                            crossing.of(leader, trailer)
                        } else {
                            crossing.of(trailer, leader)
                        };
                        *target = select(red.drops[way] | (leader == trailer), LOST, moved);
                    }
                }
            }
        }
        last_edge.clear();
        last_edge.resize(nodes, NO_EDGE);
        for (edge, target) in targets.iter_mut().enumerate() {
            *target = std::mem::replace(&mut last_edge[*target as usize], edge as u32);
        }
        self.last_edge = last_edge;
        self.earlier_edge = targets;
    }

    /// Breadth first over edges, with no branch but at a level's end. Gives the last level.
    fn search(&mut self) -> u32 {
        let MarblesSearch { last_edge, earlier_edge, moves, levels, .. } = self;
        moves.clear();
        moves.resize(last_edge.len(), NEVER);
        levels.iter_mut().for_each(|level| level.resize(earlier_edge.len() + 1, NO_EDGE));
        let [now, next] = levels;
        let mut now = &mut now[..];
        let mut next = &mut next[..];
        now[0] = last_edge[WON as usize];
        let mut waiting = usize::from(now[0] != NO_EDGE);
        let mut level = 0;
        let mut deepest = 0;
        while waiting > 0 {
            level += 1;
            let mut at = 0;
            let mut queued = 0;
            while at < waiting {
                let edge = now[at] as usize;
                now[waiting] = earlier_edge[edge];
                waiting += usize::from(earlier_edge[edge] != NO_EDGE);
                let node = edge / 2;
                let is_new = moves[edge / 2] == NEVER;
                moves[node] = moves[node].min(level);
                deepest = select(is_new, level, deepest);
                next[queued] = last_edge[node];
                queued += usize::from(is_new & (last_edge[node] != NO_EDGE));
                at += 1;
            }
            std::mem::swap(&mut now, &mut next);
            waiting = queued;
        }
        deepest
    }

    /// The answer of marbles on two different spots.
    #[inline(always)]
    fn answer(&self, [across, down]: [Nodes<'_>; 2], red: u16, blue: u16) -> u32 {
        self.moves[across.of(red, blue) as usize].min(self.moves[down.of(red, blue) as usize])
    }

    /// A placement with this answer, from among the nodes that have it.
    fn placement(&self, moves: u32) -> Option<Position> {
        let axes = [self.nodes(0), self.nodes(1)];
        let mut nodes = (0..).zip(&self.moves).filter(|&(_, &own)| own == moves);
        nodes.find_map(|(node, _)| {
            let axis = usize::from(node >= self.first_node(1));
            let index = node - self.first_node(axis);
            let count = self.runs[axis].len() as u32;
            let red_run = index / (count + 1);
            let column = index % (count + 1);
            let spots = |run: u32| {
                let [first, last] = self.runs[axis][run as usize].ends;
                (first..=last)
                    .filter(move |&spot| u32::from(self.spots[usize::from(spot)].runs[axis]) == run)
            };
            let blue_run = if column == count { red_run } else { column };
            let mut pairs =
                spots(red_run).flat_map(|red| spots(blue_run).map(move |blue| [red, blue]));
            let found =
                pairs.find(|&[red, blue]| red != blue && self.answer(axes, red, blue) == moves)?;
            Some(found.map(|spot| self.spots[usize::from(spot)].cell))
        })
    }
}

impl BackwardSearch for MarblesSearch {
    fn hardest(&mut self, layout: &UnpackedBoard) -> Option<(u32, Position)> {
        self.find_runs(layout);
        self.link_edges();
        let deepest = self.search();
        // Every placement in the deepest nodes may do better along the other axis. Their
        // successors cannot: tilting back only returns to the same node.
        (1..=deepest).rev().find_map(|moves| Some((moves, self.placement(moves)?)))
    }
}
