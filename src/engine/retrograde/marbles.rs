//! The backward search for marbles, which works on runs of floor instead of cells.
//!
//! A tilt's result depends only on which run of floor each marble is in along that axis, and on
//! their order if it is the same run. So a node is an axis and two runs, with one edge for each
//! direction along the axis. A hard 10x10 layout has under half as many nodes as placements.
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
use crate::board::{Cell, MAX_SIDE, Position, UnpackedBoard, low_bits, set_bits};

#[derive(Default)]
pub(crate) struct MarblesSearch {
    /// The floor cells in reading order.
    cells: Vec<FloorCell>,
    /// The runs along rows, and those along columns.
    runs: [Vec<Run>; 2],
    /// For each node the last edge into it, and for each edge the one before into the same node.
    /// Edges `2n` and `2n + 1` leave node `n`.
    last_edge: Vec<u32>,
    earlier_edge: Vec<u32>,
    /// The fewest moves that win from a node, beginning along its axis.
    moves: Vec<u32>,
    levels: [Vec<u32>; 2],
}

/// A floor cell, with the number of its run along each axis.
#[derive(Clone, Copy)]
struct FloorCell {
    cell: Cell,
    runs: [u16; 2],
}

/// A stretch of floor along one axis. Each field has the backward end, then the forward one.
#[derive(Clone, Copy)]
struct Run {
    ends: [u16; 2],
    /// Where the trailing marble stops. In a run of one cell, that is the end itself.
    before_ends: [u16; 2],
    /// Whether the hole lies just past the end.
    drops: [bool; 2],
}

/// Two nodes that stand for how a game ends. No edge leaves them, so 0 can mean "no edge".
const LOST: u32 = 0;
const WON: u32 = 1;
const NO_EDGE: u32 = 0;

/// The numbering of one axis's nodes.
#[derive(Clone, Copy)]
struct Nodes<'a> {
    cells: &'a [FloorCell],
    axis: usize,
    first: u32,
    runs: u32,
}

impl Nodes<'_> {
    /// Returns the node of marbles on these two cells.
    #[inline(always)]
    fn of(self, red: u16, blue: u16) -> u32 {
        let run = |at: u16| u32::from(self.cells[usize::from(at)].runs[self.axis]);
        let column = select((run(red) == run(blue)) & (blue < red), self.runs, run(blue));
        self.first + run(red) * (self.runs + 1) + column
    }
}

impl MarblesSearch {
    fn find_runs(&mut self, layout: &UnpackedBoard) {
        let MarblesSearch { cells, runs, .. } = self;
        cells.clear();
        runs.iter_mut().for_each(Vec::clear);
        let hole = layout.pieces[2];
        let mut above = 0;
        let mut column_runs = [0u16; MAX_SIDE];
        for row in 1..layout.rows - 1 {
            let floor = low_bits(layout.cols)
                & !layout.walls[row]
                & !(u64::from(row == usize::from(hole.row)) << hole.col);
            for col in set_bits(floor) {
                let at = cells.len() as u16;
                let cell = Cell::at(row, col);
                let mut own = [(runs[0].len() as u16).wrapping_sub(1), column_runs[col]];
                let joins = [floor << 1 >> col & 1 == 1, above >> col & 1 == 1];
                for axis in 0..2 {
                    let drops = [[Left, Right], [Up, Down]][axis].map(|to| cell.toward(to) == hole);
                    // The cell starts a run of its own, which is taken back if it joins another.
                    let fresh = runs[axis].len();
                    runs[axis].push(Run { ends: [at; 2], before_ends: [at; 2], drops });
                    runs[axis].truncate(fresh + usize::from(!joins[axis]));
                    own[axis] = select(joins[axis], own[axis], fresh as u16);
                    let run = &mut runs[axis][usize::from(own[axis])];
                    run.before_ends[0] = select(run.ends[0] == run.ends[1], at, run.before_ends[0]);
                    run.before_ends[1] = run.ends[1];
                    run.ends[1] = at;
                    run.drops[1] = drops[1];
                }
                column_runs[col] = own[1];
                cells.push(FloorCell { cell, runs: own });
            }
            above = floor;
        }
    }

    /// Returns the first node of an axis. Its nodes are a table with a row for each run of red, a
    /// column for each run of blue, and one more column for blue before red in red's own run.
    fn first_node(&self, axis: usize) -> u32 {
        let size = |runs: &Vec<Run>| (runs.len() * (runs.len() + 1)) as u32;
        2 + self.runs[..axis].iter().map(size).sum::<u32>()
    }

    #[inline(always)]
    fn nodes(&self, axis: usize) -> Nodes<'_> {
        let runs = self.runs[axis].len() as u32;
        Nodes { cells: &self.cells, axis, first: self.first_node(axis), runs }
    }

    fn link_edges(&mut self) {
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
                    for (end, target) in targets.iter_mut().enumerate() {
                        let moved =
                            select(red.drops[end], WON, crossing.of(red.ends[end], blue.ends[end]));
                        *target = select(blue.drops[end], LOST, moved);
                    }
                }
                // With both in this run, the leader gets to the end, and both drop if one does.
                for (column, red_first) in [(index, true), (runs.len(), false)] {
                    for (end, target) in row[column].iter_mut().enumerate() {
                        let leader = red.ends[end];
                        let trailer = red.before_ends[end];
                        let moved = if red_first == (end == 0) {
                            crossing.of(leader, trailer)
                        } else {
                            crossing.of(trailer, leader)
                        };
                        *target = select(red.drops[end] | (leader == trailer), LOST, moved);
                    }
                }
            }
        }
        // Each edge's target now becomes the link to the edge before it with the same target.
        self.last_edge.clear();
        self.last_edge.resize(targets.len() / 2, NO_EDGE);
        for (edge, target) in targets.iter_mut().enumerate() {
            *target = std::mem::replace(&mut self.last_edge[*target as usize], edge as u32);
        }
        self.earlier_edge = targets;
    }

    /// Searches breadth first over the edges, and returns the last level. The inner loop does
    /// without branches, which could not be predicted.
    fn search(&mut self) -> u32 {
        let MarblesSearch { last_edge, earlier_edge, moves, levels, .. } = self;
        moves.clear();
        moves.resize(last_edge.len(), NEVER);
        levels.iter_mut().for_each(|level| level.resize(earlier_edge.len() + 1, NO_EDGE));
        let [mut now, mut next] = levels.each_mut().map(Vec::as_mut_slice);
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
                let is_new = moves[node] == NEVER;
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

    /// Returns the answer for marbles on two different cells.
    #[inline(always)]
    fn answer(&self, [across, down]: [Nodes<'_>; 2], red: u16, blue: u16) -> u32 {
        self.moves[across.of(red, blue) as usize].min(self.moves[down.of(red, blue) as usize])
    }

    /// Finds a placement with this answer, among the nodes that have it.
    fn placement(&self, moves: u32) -> Option<Position> {
        let axes = [self.nodes(0), self.nodes(1)];
        axes.into_iter().find_map(|nodes| {
            let Nodes { cells, axis, first, runs } = nodes;
            let cells_of = |run: u32| {
                let [first, last] = self.runs[axis][run as usize].ends;
                (first..=last)
                    .filter(move |&at| u32::from(cells[usize::from(at)].runs[axis]) == run)
            };
            let own = &self.moves[first as usize..self.first_node(axis + 1) as usize];
            (0..).zip(own).filter(|&(_, &own)| own == moves).find_map(|(index, _)| {
                let (red_run, column) = (index / (runs + 1), index % (runs + 1));
                let blue_run = if column == runs { red_run } else { column };
                let pairs = |red| cells_of(blue_run).map(move |blue| [red, blue]);
                let has_answer =
                    |&[red, blue]: &[u16; 2]| red != blue && self.answer(axes, red, blue) == moves;
                let found = cells_of(red_run).flat_map(pairs).find(has_answer)?;
                Some(found.map(|at| cells[usize::from(at)].cell))
            })
        })
    }
}

impl BackwardSearch for MarblesSearch {
    fn place_hardest(&mut self, layout: &mut UnpackedBoard) -> Option<u32> {
        self.find_runs(layout);
        self.link_edges();
        let deepest = self.search();
        // Every placement in the deepest nodes may do better along the other axis. Their
        // successors cannot: tilting back only returns to the same node.
        (1..=deepest).rev().find_map(|moves| {
            layout.pieces[..2].copy_from_slice(&self.placement(moves)?);
            Some(moves)
        })
    }
}
