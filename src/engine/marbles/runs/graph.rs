//! A board as a graph of its *runs*: the stretches of floor between walls, along either axis.
//!
//! A tilt's result hangs only on the run that each marble is in, and on their order if they share
//! one. So a state is two runs, and a move is a look at the runs that cross their ends.

use std::hint::select_unpredictable as select;

use crate::board::{Grid, MAX_SIDE, to_word};
use crate::engine::lines::{Roll, turn};
use crate::engine::moves::MarbleMoves;
use crate::simd::Simd;

/// Above every run's number: a line has at most 31 runs.
pub(super) const RUN_NUMBERS: usize = 4096;

/// Numbers that stand for no run. In blue's place, they say that blue is in red's run.
const RED_FIRST: u16 = 1;
const BLUE_FIRST: u16 = 2;
const FIRST_RUN: u16 = 3;

/// The runs that the marbles will roll along next, red's in the low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State(pub u32);

impl State {
    pub const LOST: State = State(0);
    pub const WON: State = State(1);

    #[inline(always)]
    fn new(red: u16, blue: u16, red_is_first: bool) -> State {
        let order = select(red_is_first, RED_FIRST, BLUE_FIRST);
        State(u32::from(red) | u32::from(select(red == blue, order, blue)) << 16)
    }

    #[inline(always)]
    pub fn is_playing(self) -> bool {
        self > State::WON
    }

    #[inline(always)]
    pub fn runs(self) -> [usize; 2] {
        [self.0 as usize % RUN_NUMBERS, (self.0 >> 16) as usize % RUN_NUMBERS]
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Run {
    /// The runs that cross its ends, in the alphabetical order of the moves that lead there.
    /// Zero until it is linked, and for good if it leads into the hole.
    exits: [u16; 2],
    line: u8,
    /// The offset of its first cell.
    start: u8,
    vertical: bool,
}

impl Run {
    #[inline(always)]
    fn place(self) -> usize {
        let line = usize::from(self.vertical) * MAX_SIDE + usize::from(self.line) % MAX_SIDE;
        line * MAX_SIDE + usize::from(self.start) % MAX_SIDE
    }
}

/// Only runs that a marble can reach are numbered, so a small room of a large board costs little.
pub(super) struct RunGraph {
    simd: Simd,
    moves: MarbleMoves,
    /// The hole as a pair on each axis.
    holes: [u32; 2],
    runs: Box<[Run; RUN_NUMBERS]>,
    /// The runs below this number are in use, and those below `linked` have their exits.
    len: u16,
    linked: u16,
    /// Each numbered run, at its [`Run::place`].
    numbers: Box<[u16; 2 * MAX_SIDE * MAX_SIDE]>,
}

impl RunGraph {
    pub fn new(simd: Simd) -> RunGraph {
        RunGraph {
            simd,
            moves: MarbleMoves::default(),
            holes: [0; 2],
            runs: Box::new([Run::default(); _]),
            len: FIRST_RUN,
            linked: FIRST_RUN,
            numbers: Box::new([0; _]),
        }
    }

    /// Turns to a board, and gives its start as a horizontal state and as a vertical one.
    #[inline(always)]
    pub fn load(&mut self, grid: Grid<'_>) -> [State; 2] {
        for run in &self.runs[FIRST_RUN.into()..self.len.into()] {
            self.numbers[run.place()] = 0;
        }
        let (start, hole) = (to_word(grid.start()), to_word([grid.info.pieces[2]; 2]));
        (self.len, self.linked, self.holes) = (FIRST_RUN, FIRST_RUN, [turn(hole), hole]);
        self.moves.load(grid);
        [self.state(false, turn(start)), self.state(true, start)]
    }

    #[inline(always)]
    pub fn is_vertical(&self, state: State) -> bool {
        self.runs[state.runs()[0]].vertical
    }

    /// One more than the highest run's number.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// After left and after right, or after down and after up.
    #[inline(always)]
    pub fn successors(&mut self, state: State) -> [State; 2] {
        let [red, blue] = state.runs();
        let (red, blue) = (&self.runs[red], &self.runs[blue]);
        if red.exits[0] == 0 || blue.exits[0] == 0 {
            return self.successors_by_rolling(state);
        }
        let after = |end: usize| State::new(red.exits[end], blue.exits[end], red.line < blue.line);
        [after(0), after(1)]
    }

    #[inline(always)]
    pub fn leads(&mut self, from: State, to: State) -> bool {
        let [one, other] = self.successors(from);
        (one == to) | (other == to)
    }

    /// For marbles that share a run, or of which one may drop, and for runs not yet linked.
    #[cold]
    fn successors_by_rolling(&mut self, state: State) -> [State; 2] {
        self.simd.with_cpu_features(
            #[inline(always)]
            || self.roll(state),
        )
    }

    #[inline(always)]
    fn roll(&mut self, state: State) -> [State; 2] {
        while self.linked < self.len {
            self.link_next();
        }
        let [red, blue] = state.runs();
        let (run, order) = (self.runs[red], blue as u16);
        let other = select(order < FIRST_RUN, run, self.runs[blue]);
        let (red, blue) =
            (run.start + u8::from(order == BLUE_FIRST), other.start + u8::from(order == RED_FIRST));
        let (pair, vertical) =
            (u32::from_le_bytes([red, run.line, blue, other.line]), run.vertical);
        let [back, forth] = self.moves.roll(vertical, pair, self.holes[usize::from(vertical)]);
        let (back, forth) = (self.after(vertical, back), self.after(vertical, forth));
        [select(vertical, forth, back), select(vertical, back, forth)]
    }

    #[inline(always)]
    fn after(&mut self, vertical: bool, Roll { rests, red_drops, blue_drops }: Roll) -> State {
        let moved = self.state(!vertical, turn(rests));
        select(blue_drops, State::LOST, select(red_drops, State::WON, moved))
    }

    #[inline(always)]
    fn state(&mut self, vertical: bool, pair: u32) -> State {
        let [red, red_line, blue, blue_line] = pair.to_le_bytes();
        let runs = (self.number(vertical, red_line, red), self.number(vertical, blue_line, blue));
        State::new(runs.0, runs.1, red < blue)
    }

    /// The number of the run through a cell, which gets one if it has none.
    #[inline(always)]
    fn number(&mut self, vertical: bool, line: u8, offset: u8) -> u16 {
        let behind = self.moves.obstacles(vertical, line).wrapping_shl(64 - u32::from(offset));
        let run =
            Run { exits: [0; 2], line, start: offset - behind.leading_zeros() as u8, vertical };
        let known = self.numbers[run.place()];
        let number = select(known == 0, self.len, known);
        self.numbers[run.place()] = number;
        self.runs[usize::from(self.len) % RUN_NUMBERS] = run;
        self.len += u16::from(known == 0);
        number
    }

    #[inline(always)]
    fn link_next(&mut self) {
        let at = usize::from(self.linked) % RUN_NUMBERS;
        let Run { line, start, vertical, .. } = self.runs[at];
        let ahead = self.moves.obstacles(vertical, line).wrapping_shr(start.into());
        let past = start + ahead.trailing_zeros() as u8;
        let (first, last) =
            (self.number(!vertical, start, line), self.number(!vertical, past - 1, line));
        let [hole, hole_line, ..] = self.holes[usize::from(vertical)].to_le_bytes();
        let meets_hole = (line == hole_line) & ((start - 1 == hole) | (past == hole));
        self.runs[at].exits =
            select(meets_hole, [0; 2], select(vertical, [last, first], [first, last]));
        self.linked += 1;
    }
}
