//! A proof that a board has no win, by a search back from the hole.
//!
//! A large board with no win has a great many states, yet few of them could lead to the hole.
//! The proof is for boards on which red cannot get there alone.
//!
//! ```text
//! solo = the runs from which red reaches the hole with no help
//! found = the states in which blue stops red on a cell of a solo run
//! for each state in found, as it grows:
//!     if the forward search has seen it: there is no proof, but a win is likely
//!     add each state that a tilt turns into it, unless red's run is in solo
//! there is no win
//! ```
//! The hole counts as a wall here. That can only add states, so the proof stays sound.

use rustc_hash::FxHashSet;

use super::cells::{LineCell, LineCells};
use super::graph::RunGraph;
use super::state::SeenStates;
use crate::engine::moves::MarbleMoves;

#[derive(Default)]
pub(super) struct NoWinProof {
    /// The cells of the solo runs, a word for each line.
    solo: Vec<u64>,
    /// A cell of each solo run, in the order found, with the moves from there to the hole.
    solo_runs: Vec<(LineCell, u32)>,
    /// The states found, as red and blue on the axis of their next move, with the moves to the
    /// hole.
    found: Vec<([LineCell; 2], u32)>,
    /// How many of those two lists have been followed.
    next_run: usize,
    next_found: usize,
    /// The moves to the hole from what is being followed.
    moves_left: u32,
    /// A key for each followed state: the first cells of its runs, and whether red comes first.
    followed: FxHashSet<u32>,
    /// The runs and states that have been followed.
    steps: usize,
    is_over: bool,
}

/// How the search ends.
pub(super) enum Finding {
    NoWin,
    /// The forward search has seen a state that is this far from the hole, unless blue drops first.
    Met {
        moves_left: u32,
    },
}

/// The two ways that a tilt across a line can go.
const SIDES: [i32; 2] = [-1, 1];

impl NoWinProof {
    /// Turns to the graph's board.
    pub fn start(&mut self, graph: &RunGraph) {
        self.steps = 0;
        self.is_over = graph.red_wins_alone;
    }

    /// Goes on until it has taken so many steps in all. It gives a finding once at most.
    #[inline(always)]
    pub fn advance(
        &mut self,
        graph: &RunGraph,
        forward: &SeenStates,
        steps: usize,
    ) -> Option<Finding> {
        while self.steps < steps && !self.is_over {
            if self.steps == 0 {
                self.begin_at_hole(graph);
            }
            self.steps += 1;
            if let Some(&(cell, moves_left)) = self.solo_runs.get(self.next_run) {
                self.next_run += 1;
                self.moves_left = moves_left;
                self.follow_solo_run(&graph.board, cell);
                continue;
            }
            let Some([red, blue]) = self.next_new_state(&graph.board) else {
                return Some(Finding::NoWin);
            };
            if graph.state_at(red, blue).is_some_and(|state| forward.contains(state)) {
                self.is_over = true;
                return Some(Finding::Met { moves_left: self.moves_left });
            }
            self.follow_state(&graph.board, red, blue);
        }
        None
    }

    #[inline(always)]
    fn begin_at_hole(&mut self, graph: &RunGraph) {
        self.solo = vec![0; LineCell::LINES];
        self.solo_runs.clear();
        self.found.clear();
        self.followed.clear();
        self.next_run = 0;
        self.next_found = 0;
        self.moves_left = 0;
        for &cell in graph.beside_hole.as_flattened() {
            if graph.board.obstacles(cell.line()) >> cell.offset() & 1 == 0 {
                self.add_solo_run(&graph.board, cell);
            }
        }
    }

    #[inline(always)]
    fn is_solo(&self, cell: LineCell) -> bool {
        self.solo[cell.line()] >> cell.offset() & 1 == 1
    }

    #[inline(always)]
    fn add_solo_run(&mut self, board: &MarbleMoves, cell: LineCell) {
        if !self.is_solo(cell) {
            self.solo[cell.line()] |= LineCells::run(cell, board).offsets;
            self.solo_runs.push((cell, self.moves_left + 1));
        }
    }

    /// Finds the tilts that leave red in the run through this cell.
    #[inline(always)]
    fn follow_solo_run(&mut self, board: &MarbleMoves, cell: LineCell) {
        let run = LineCells::run(cell, board);
        for side in SIDES {
            let at_a_wall = run.facing_obstacles(board, side);
            for red in at_a_wall {
                self.add_solo_run(board, red.turned());
            }
            let behind_blue = run.facing_obstacles(board, 2 * side).only(!at_a_wall.offsets);
            for red in behind_blue {
                self.add_arrival(red, red.across(side));
            }
        }
    }

    #[inline(always)]
    fn next_new_state(&mut self, board: &MarbleMoves) -> Option<[LineCell; 2]> {
        loop {
            let ([red, blue], moves_left) = *self.found.get(self.next_found)?;
            self.moves_left = moves_left;
            self.next_found += 1;
            let starts =
                red.run_start(board).index() * LineCell::COUNT + blue.run_start(board).index();
            let key = (2 * starts) as u32 + u32::from(red < blue);
            if !self.is_solo(red) && self.followed.insert(key) {
                return Some([red, blue]);
            }
        }
    }

    /// Finds the tilts that leave the marbles in the runs through these cells.
    #[inline(always)]
    fn follow_state(&mut self, board: &MarbleMoves, red: LineCell, blue: LineCell) {
        let red_run = LineCells::run(red, board);
        let blue_run = LineCells::run(blue, board);
        let order = red.cmp(&blue);
        for side in SIDES {
            let reds = red_run.facing_obstacles(board, side);
            let blues = blue_run.facing_obstacles(board, side);
            // Each stopped at a wall. If they share a run, their order in it must be the same.
            for red in reds {
                for blue in blues.filter(|blue| red.cmp(blue) == order) {
                    self.add_arrival(red, blue);
                }
            }
            // One stopped at a wall, and the other behind it.
            if red_run.origin.across(side) == blue_run.origin {
                for blue in blues.only(red_run.offsets) {
                    self.add_arrival(blue.across(-side), blue);
                }
            }
            if blue_run.origin.across(side) == red_run.origin {
                for red in reds.only(blue_run.offsets) {
                    self.add_arrival(red, red.across(-side));
                }
            }
        }
    }

    /// Notes that the marbles came to these cells by a tilt along the other axis.
    #[inline(always)]
    fn add_arrival(&mut self, red: LineCell, blue: LineCell) {
        self.found.push(([red.turned(), blue.turned()], self.moves_left + 1));
    }
}
