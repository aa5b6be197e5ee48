//! A board as a graph of its *runs*: the stretches of floor between walls, along either axis.
//!
//! A tilt's result depends only on the run that each marble is in, and on their order if they
//! share one. So a move is a look at the runs that cross the ends of those.
//! ```text
//!  #   #
//! #a...b#    A marble in this row's run rolls back into the column's run through `a`,
//!  .   .     or forth into that through `b`. Those two are its *exits*.
//! ```

use std::hint::select_unpredictable as select;

use super::cells::LineCell;
use super::state::{
    BLUE_FIRST, FIRST_RUN, HOLE, RED_FIRST, RUN_NUMBERS, RunNumber, State, Successor,
};
use crate::board::Grid;
use crate::engine::moves::MarbleMoves;
use crate::system::{Simd, with_cpu_features};

/// The exits of a run: back, and then forth.
type Exits = [RunNumber; 2];

/// An exit, as red's part of a successor and as blue's.
#[derive(Clone, Copy)]
struct ExitParts {
    red: Successor,
    blue: Successor,
}

impl ExitParts {
    /// This is the exit of a number that stands for no run.
    const NONE: ExitParts = ExitParts { red: Successor::UNUSUAL, blue: Successor::UNUSUAL };

    #[inline(always)]
    fn new(exit: RunNumber) -> ExitParts {
        ExitParts { red: Successor::red_part(exit), blue: Successor::blue_part(exit) }
    }
}

/// Only runs that a marble can reach are numbered, so a small room of a large board costs little.
pub(super) struct RunGraph {
    simd: Simd,
    pub board: MarbleMoves,
    /// The first cells of the runs before and after the hole, on its row and on its column.
    /// Where the hole has a wall beside it, this is an obstacle.
    pub beside_hole: [[LineCell; 2]; 2],
    /// The runs below this number are in use.
    len: usize,
    /// Each run's first cell, and the runs that cross its ends, or [`HOLE`].
    starts: [LineCell; RUN_NUMBERS],
    exits: [[ExitParts; 2]; RUN_NUMBERS],
    /// The runs that cross it one cell short of its ends, or zeros until two marbles share it.
    short_exits: [Exits; RUN_NUMBERS],
    /// The number of the run that begins at each cell, or 0.
    numbers: [u16; LineCell::COUNT],
    /// Whether red could reach the hole, were there no blue.
    pub red_wins_alone: bool,
}

impl RunGraph {
    pub fn new(simd: Simd) -> RunGraph {
        RunGraph {
            simd,
            board: MarbleMoves::default(),
            beside_hole: Default::default(),
            len: FIRST_RUN as usize,
            starts: [LineCell::default(); _],
            exits: [[ExitParts::NONE; 2]; _],
            short_exits: [[0; 2]; _],
            numbers: [0; _],
            red_wins_alone: false,
        }
    }

    /// Turns to a board, and gives its start as a horizontal state and as a vertical one.
    #[inline(always)]
    pub fn load(&mut self, grid: Grid<'_>) -> [State; 2] {
        let in_use = FIRST_RUN as usize..self.len;
        for start in &self.starts[in_use.clone()] {
            self.numbers[start.index()] = 0;
        }
        self.short_exits[in_use].fill([0; 2]);
        self.len = FIRST_RUN as usize;

        let [red, blue, hole] = grid.info.pieces.map(LineCell::on_row);
        self.board.load(grid);
        self.beside_hole =
            [hole, hole.turned()].map(|hole| [hole.run_start(&self.board), hole.along(1)]);

        let reds = self.add([red, red.turned()]);
        let is_numbered = |start: &LineCell| self.numbers[start.index()] != 0;
        self.red_wins_alone = self.beside_hole.as_flattened().iter().any(is_numbered);
        let blues = self.add([blue, blue.turned()]);
        [0, 1].map(|axis| self.state(reds[axis], blues[axis], red < blue))
    }

    /// Counts the moves in which red would reach the hole, were there no blue.
    #[inline(always)]
    pub fn solo_moves(&self) -> Option<u32> {
        if !self.red_wins_alone {
            return None;
        }
        // Red's runs were numbered first, and breadth first: each level follows the last.
        let mut level = FIRST_RUN..FIRST_RUN + 2;
        (1..).find(|_| {
            let exits = level.clone().flat_map(|run| [self.exit(run, 0), self.exit(run, 1)]);
            let (least, most) = exits
                .fold((RunNumber::MAX, 0), |(least, most), run| (run.min(least), run.max(most)));
            level = level.end..most + 1;
            least == HOLE
        })
    }

    /// One more than the highest run's number.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_vertical(&self, state: State) -> bool {
        self.start(state.red()).is_vertical()
    }

    /// The state of marbles on these cells, if their runs have numbers.
    #[inline(always)]
    pub fn state_at(&self, red: LineCell, blue: LineCell) -> Option<State> {
        Some(self.state(self.known_number(red)?, self.known_number(blue)?, red < blue))
    }

    /// Gives the states after the tilt back and after the tilt forth.
    #[inline(always)]
    pub fn successors(&mut self, state: State) -> [State; 2] {
        let red = state.red();
        let blue = state.blue();
        if blue < FIRST_RUN {
            return self.successors_in_one_run(red, blue == RED_FIRST);
        }
        let after =
            |side: usize| select(self.exit(red, side) == HOLE, State::WON, self.apart(state, side));
        [after(0), after(1)]
    }

    /// Gives the successors of two states, if the marbles stay in two runs and red stays out of
    /// the hole. It cannot change the graph, so a loop around it keeps all it needs in registers.
    #[inline(always)]
    pub fn usual_successors(&self, [first, second]: [State; 2]) -> Option<[Successor; 4]> {
        let after = |state: State, side: usize| {
            let red = self.exits[state.red() as usize][side].red;
            red.with(self.exits[state.blue() as usize][side].blue)
        };
        let all = [after(first, 0), after(first, 1), after(second, 0), after(second, 1)];
        Successor::are_usual(all).then_some(all)
    }

    /// Tilts marbles that are in two different runs.
    #[inline(always)]
    fn apart(&self, state: State, side: usize) -> State {
        let is_red_first = self.start(state.red()) < self.start(state.blue());
        self.state(self.exit(state.red(), side), self.exit(state.blue(), side), is_red_first)
    }

    #[inline(always)]
    pub fn leads(&mut self, from: State, to: State) -> bool {
        let [one, other] = self.successors(from);
        (one == to) | (other == to)
    }

    #[inline(always)]
    fn successors_in_one_run(&mut self, run: RunNumber, is_red_first: bool) -> [State; 2] {
        if self.short_exits[run as usize % RUN_NUMBERS][0] == 0 {
            let [first, last] = self.ends(self.start(run));
            self.short_exits[run as usize % RUN_NUMBERS] =
                self.add([first.across(1), last.across(-1)]);
        }
        let after = |side: usize, red_leads: bool| {
            let leader = self.exit(run, side);
            let follower = self.short_exits[run as usize % RUN_NUMBERS][side];
            let red = select(red_leads, leader, follower);
            let blue = select(red_leads, follower, leader);
            // The other marble follows the leader into the hole.
            select(leader == HOLE, State::LOST, State::new(red, blue))
        };
        [after(0, is_red_first), after(1, !is_red_first)]
    }

    #[inline(always)]
    fn state(&self, red: RunNumber, blue: RunNumber, is_red_first: bool) -> State {
        let order = select(is_red_first, RED_FIRST, BLUE_FIRST);
        State::new(red, select(red == blue, order, blue))
    }

    /// The first cell of a run.
    pub fn start(&self, run: RunNumber) -> LineCell {
        self.starts[run as usize % RUN_NUMBERS]
    }

    #[inline(always)]
    fn exit(&self, run: RunNumber, side: usize) -> RunNumber {
        self.exits[run as usize % RUN_NUMBERS][side].red.state().red()
    }

    /// The first and last cells of the run that starts here, both on the other axis.
    #[inline(always)]
    fn ends(&self, start: LineCell) -> [LineCell; 2] {
        let length = (self.board.obstacles(start.line()) >> start.offset()).trailing_zeros();
        [start.turned(), start.turned().across(length as i32 - 1)]
    }

    /// Numbers the runs through two cells, and all that a lone marble can reach from those.
    fn add(&mut self, cells: [LineCell; 2]) -> [RunNumber; 2] {
        with_cpu_features!(self.simd, {
            // In a local the count stays in a register, while the tables are written.
            let mut len = self.len;
            let mut next = len;
            let numbers = [self.number(cells[0], &mut len), self.number(cells[1], &mut len)];
            while next < len {
                let start = self.starts[next % RUN_NUMBERS];
                let [first, last] = self.ends(start);
                let exits = [self.number(first, &mut len), self.number(last, &mut len)];
                self.exits[next % RUN_NUMBERS] =
                    [ExitParts::new(exits[0]), ExitParts::new(exits[1])];
                next += 1;
            }
            self.len = len;
            self.mark_exits_into_hole();
            numbers
        })
    }

    /// At most four runs end at the hole, so [`RunGraph::add`] leaves them to be put right here.
    #[inline(always)]
    fn mark_exits_into_hole(&mut self) {
        for [before, after] in self.beside_hole {
            // A run with no number has 0 here, and nothing reads the exits of that.
            self.exits[usize::from(self.numbers[before.index()]) % RUN_NUMBERS][1] =
                ExitParts::new(HOLE);
            self.exits[usize::from(self.numbers[after.index()]) % RUN_NUMBERS][0] =
                ExitParts::new(HOLE);
        }
    }

    /// Gives the number of the run through a cell. A run with none takes the next, `len`.
    #[inline(always)]
    fn number(&mut self, cell: LineCell, len: &mut usize) -> RunNumber {
        let start = cell.run_start(&self.board);
        let known = self.numbers[start.index()];
        let number = select(known == 0, *len as u16, known);
        self.numbers[start.index()] = number;
        self.starts[*len % RUN_NUMBERS] = start;
        *len += usize::from(known == 0);
        number.into()
    }

    #[inline(always)]
    fn known_number(&self, cell: LineCell) -> Option<RunNumber> {
        let number = self.numbers[cell.run_start(&self.board).index()];
        (number != 0).then_some(number.into())
    }
}
