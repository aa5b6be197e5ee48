//! A board as a graph of its *runs*: the stretches of floor between walls, along either axis.
//!
//! A tilt's result hangs only on the run that each marble is in, and on their order if they share
//! one. So a state is two runs, and a move is a look at the runs that cross their ends.

use std::hint::select_unpredictable as select;

use crate::board::{Cell, Grid};
use crate::engine::moves::MarbleMoves;
use crate::simd::Simd;

/// Above every run's number: a line has at most 31 runs.
pub(super) const RUN_NUMBERS: usize = 4096;

/// Numbers that stand for no run. The two orders take blue's place when it is in red's run.
const HOLE: u16 = 0;
const RED_FIRST: u16 = 1;
const BLUE_FIRST: u16 = 2;
const FIRST_RUN: u16 = 3;

/// The runs that the marbles will roll along next, red's in the low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State(u32);

impl State {
    /// The game is over wherever blue is in the hole, and these two stand for no runs at all.
    pub const LOST: State = State(0);
    pub const WON: State = State(1);

    #[inline(always)]
    fn new(red: u16, blue: u16, red_is_first: bool) -> State {
        let order = select(red_is_first, RED_FIRST, BLUE_FIRST);
        State(u32::from(red) | u32::from(select(red == blue, order, blue)) << 16)
    }

    #[inline(always)]
    pub fn is_playing(self) -> bool {
        self.0 >> 16 != u32::from(HOLE)
    }

    #[inline(always)]
    pub fn shares_a_run(self) -> bool {
        self.runs()[1] < FIRST_RUN.into()
    }

    #[inline(always)]
    pub fn runs(self) -> [usize; 2] {
        [self.0 as usize % RUN_NUMBERS, (self.0 >> 16) as usize % RUN_NUMBERS]
    }
}

/// A cell on one axis: `a llllll oooooo`, for the axis (1 for a column), the line and the offset.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Place(usize);

impl Place {
    const VERTICAL: usize = 1 << 12;
    const COUNT: usize = 2 * Place::VERTICAL;

    #[inline(always)]
    fn on_row(cell: Cell) -> Place {
        Place(usize::from(cell.row) << 6 | usize::from(cell.col))
    }

    #[inline(always)]
    fn is_vertical(self) -> bool {
        self.0 & Place::VERTICAL != 0
    }

    /// The same cell on the other axis.
    #[inline(always)]
    fn turned(self) -> Place {
        Place(!self.0 & Place::VERTICAL | (self.0 & 63) << 6 | self.0 >> 6 & 63)
    }
}

/// Each pair is in the alphabetical order of the moves that lead there.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Run {
    /// The runs that cross its ends, or [`HOLE`].
    exits: [u16; 2],
    /// Those that cross it one cell short of its ends. Zero until two marbles share the run.
    short_exits: [u16; 2],
    first: Place,
}

pub(super) type Runs = [Run; RUN_NUMBERS];

/// The same as [`RunGraph::successors`], unless the marbles share a run or red can drop.
#[inline(always)]
pub(super) fn usual_successors(runs: &Runs, state: State) -> Option<[State; 2]> {
    let [red, blue] = state.runs();
    let (is_apart, red, blue) = (blue >= FIRST_RUN.into(), &runs[red], &runs[blue]);
    (is_apart && red.exits[0] != HOLE && red.exits[1] != HOLE)
        .then(|| [after(red, blue, 0), after(red, blue, 1)])
}

#[inline(always)]
fn after(red: &Run, blue: &Run, end: usize) -> State {
    State::new(red.exits[end], blue.exits[end], red.first < blue.first)
}

struct Tables {
    moves: MarbleMoves,
    /// On its row, and on its column.
    hole: [Place; 2],
    runs: Runs,
    /// Each numbered run, at its first cell.
    numbers: [u16; Place::COUNT],
}

/// Only runs that a marble can reach are numbered, so a small room of a large board costs little.
pub(super) struct RunGraph {
    simd: Simd,
    tables: Box<Tables>,
    /// The runs below this number are in use.
    len: usize,
}

impl RunGraph {
    pub fn new(simd: Simd) -> RunGraph {
        let (moves, hole) = Default::default();
        let tables = Box::new(Tables { moves, hole, runs: [Run::default(); _], numbers: [0; _] });
        RunGraph { simd, tables, len: FIRST_RUN.into() }
    }

    /// Turns to a board, and gives its start as a horizontal state and as a vertical one.
    #[inline(always)]
    pub fn load(&mut self, grid: Grid<'_>) -> [State; 2] {
        let tables = &mut *self.tables;
        for run in &tables.runs[FIRST_RUN.into()..self.len] {
            tables.numbers[run.first.0 % Place::COUNT] = 0;
        }
        let [red, blue, hole] = grid.info.pieces.map(Place::on_row);
        (self.len, tables.hole) = (FIRST_RUN.into(), [hole, hole.turned()]);
        tables.moves.load(grid);
        let (across, down) = (self.add([red, blue]), self.add([red.turned(), blue.turned()]));
        [State::new(across[0], across[1], red < blue), State::new(down[0], down[1], red < blue)]
    }

    /// One more than the highest run's number.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_vertical(&self, state: State) -> bool {
        self.tables.runs[state.runs()[0]].first.is_vertical()
    }

    #[inline(always)]
    pub fn runs(&self) -> &Runs {
        &self.tables.runs
    }

    /// After left and after right, or after down and after up.
    #[inline(always)]
    pub fn successors(&mut self, state: State) -> [State; 2] {
        let [red, blue] = state.runs();
        if blue < FIRST_RUN.into() {
            return self.successors_in_one_run(red, blue == usize::from(RED_FIRST));
        }
        let (red, blue) = (&self.tables.runs[red], &self.tables.runs[blue]);
        let after = |end| select(red.exits[end] == HOLE, State::WON, after(red, blue, end));
        [after(0), after(1)]
    }

    #[inline(always)]
    pub fn leads(&mut self, from: State, to: State) -> bool {
        let [one, other] = self.successors(from);
        (one == to) | (other == to)
    }

    #[inline(always)]
    fn successors_in_one_run(&mut self, number: usize, red_is_first: bool) -> [State; 2] {
        if self.tables.runs[number].short_exits[0] == 0 {
            self.add_short_exits(number);
        }
        let Run { exits, short_exits, first } = self.tables.runs[number];
        let after = |end: usize, red_leads: bool| {
            let (leader, follower) = (exits[end], short_exits[end]);
            let (red, blue) = select(red_leads, (leader, follower), (follower, leader));
            // The other marble follows the leader into the hole.
            select(leader == HOLE, State::LOST, State::new(red, blue, true))
        };
        [
            after(0, red_is_first != first.is_vertical()),
            after(1, red_is_first == first.is_vertical()),
        ]
    }

    #[cold]
    fn add_short_exits(&mut self, number: usize) {
        let first = self.tables.runs[number].first;
        let last = self.tables.last_cell(first);
        let exits = self.add([Place(first.0 + 1).turned(), Place(last.0 - 1).turned()]);
        self.tables.runs[number].short_exits = in_order(first, exits);
    }

    /// Numbers the runs through two cells, and all that a lone marble can reach from those.
    fn add(&mut self, cells: [Place; 2]) -> [u16; 2] {
        self.simd.with_cpu_features(
            #[inline(always)]
            || {
                let (tables, mut next, mut len) = (&mut *self.tables, self.len, self.len);
                let numbers =
                    [tables.number(cells[0], &mut len), tables.number(cells[1], &mut len)];
                while next < len {
                    tables.link(next % RUN_NUMBERS, &mut len);
                    next += 1;
                }
                self.len = len;
                numbers
            },
        )
    }
}

impl Tables {
    /// Of the run through a cell. If it has none, it takes the next, `len`.
    #[inline(always)]
    fn number(&mut self, Place(cell): Place, len: &mut usize) -> u16 {
        let behind = self.moves.obstacles(cell / 64).wrapping_shl(cell.wrapping_neg() as u32);
        let first = (cell - behind.leading_zeros() as usize) % Place::COUNT;
        let known = self.numbers[first];
        self.numbers[first] = select(known == 0, *len as u16, known);
        self.runs[*len % RUN_NUMBERS].first = Place(first);
        *len += usize::from(known == 0);
        self.numbers[first]
    }

    #[inline(always)]
    fn last_cell(&self, Place(cell): Place) -> Place {
        Place(
            cell + self.moves.obstacles(cell / 64).wrapping_shr(cell as u32).trailing_zeros()
                as usize
                - 1,
        )
    }

    #[inline(always)]
    fn link(&mut self, number: usize, len: &mut usize) {
        let first = self.runs[number].first;
        let (last, Place(hole)) =
            (self.last_cell(first), self.hole[usize::from(first.is_vertical())]);
        let back = select(first.0 - 1 == hole, HOLE, self.number(first.turned(), len));
        let forth = select(last.0 + 1 == hole, HOLE, self.number(last.turned(), len));
        self.runs[number] =
            Run { exits: in_order(first, [back, forth]), short_exits: [0; 2], first };
    }
}

/// Back is `L`, the earlier letter, on a row, but `U` on a column.
#[inline(always)]
fn in_order(run: Place, [back, forth]: [u16; 2]) -> [u16; 2] {
    [select(run.is_vertical(), forth, back), select(run.is_vertical(), back, forth)]
}
