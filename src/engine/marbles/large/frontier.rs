//! The frontiers of a strip's boards, in one list that moves a level at a time.
//!
//! No loop here takes a branch that depends on a state. To fill a list without one, each
//! candidate is written past the end, and the end moves only if the candidate is wanted.

use std::hint::select_unpredictable as select;

use super::address::Address;
use super::state::{Goal, State, Tag};
use super::strip::{PlacedBoard, Strip};
use super::tilts::{BATCH, SLOT_BITS, Surroundings, Tilts};
use crate::board::{Answer, Block};
use crate::engine::lines::Pair;
use crate::engine::marbles::{Findings, PackedPath, PerBoard};

pub(super) struct Frontier {
    /// The first `len` move next. Those that began on one axis are in the alphabetical order of
    /// their paths, so of two equal states it is the later that is dropped.
    states: Vec<State>,
    len: usize,
    /// What the last move made of them.
    tilts: Vec<Tilts>,
    surroundings: Surroundings,
    /// By a state's tag: the goal on the axis of its successors.
    next_goals: [Goal; Tag::GOALS],
    /// The keys of the states seen lately. To forget one only costs work.
    recent: [Pair; 1 << SLOT_BITS],
    /// How many of its slots are in use: a power of two.
    slots: usize,
    /// By place in the block: whether the board is still searched.
    is_open: PerBoard<bool>,
}

impl Frontier {
    pub fn new() -> Frontier {
        Frontier {
            states: vec![State::default(); 2 * Block::CAPACITY],
            len: 0,
            tilts: Vec::new(),
            surroundings: Surroundings::new(),
            next_goals: [Goal::default(); _],
            recent: [Pair::default(); _],
            slots: 1,
            is_open: [false; _],
        }
    }

    /// Turns to these boards of a strip, which each start once on either axis, with so many slots
    /// for recent states. Notes the wins in one move.
    #[inline(always)]
    pub fn start(
        &mut self,
        strip: &Strip,
        boards: &[PlacedBoard],
        slots: usize,
        findings: &mut Findings,
    ) {
        self.recent[..slots].fill(Pair::default());
        self.slots = slots;
        self.len = 2 * boards.len();
        for (board, starts) in boards.iter().zip(self.states.as_chunks_mut().0) {
            let across = State { marbles: board.start, tag: Tag::new(board.place) };
            let down = across.turned();
            *starts = [across, down];
            let goal_across = Goal::new(strip, board.hole);
            let goal_down = Goal::new(strip, board.hole.turned());
            self.next_goals[across.tag.goal()] = goal_down;
            self.next_goals[down.tag.goal()] = goal_across;

            let place = usize::from(board.place);
            // Red cannot be in line with the hole along both axes.
            let is_on_holes_row = across.red().word() == board.hole.word();
            let state = select(is_on_holes_row, across, down);
            let goal = select(is_on_holes_row, goal_across, goal_down);
            let wins = goal.is_one_move_from(state.marbles);
            self.is_open[place] = !wins;
            findings.answers[place] = Answer(wins.into());
            findings.paths[place] = select(wins, state.winning_path(goal, 1), PackedPath::NONE);
        }
    }

    /// About how many states the next sift will look at.
    #[inline(always)]
    pub fn candidates(&self) -> usize {
        2 * self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Before move number `moves`, keeps the states of open boards from which red can win.
    #[inline(always)]
    pub fn sift(&mut self, moves: u32, can_win: impl Fn(Address) -> bool) {
        if moves == 1 { self.sift_starts(can_win) } else { self.sift_successors(can_win) }
    }

    #[inline(always)]
    fn sift_starts(&mut self, can_win: impl Fn(Address) -> bool) {
        let starts = &mut self.states[..self.len];
        let mut kept = 0;
        for at in 0..starts.len() {
            let state = starts[at];
            starts[kept] = state;
            let is_open = self.is_open[state.tag.place()];
            kept += usize::from(is_open & can_win(state.red().by_rows()));
        }
        self.len = kept;
    }

    /// Makes move number `moves` from every state, and notes where the move after it wins.
    #[inline(always)]
    pub fn tilt(&mut self, strip: &Strip, moves: u32, findings: &mut Findings) {
        let batches = self.len.div_ceil(BATCH);
        if self.tilts.len() < batches {
            self.tilts.resize(batches, Tilts::new());
        }
        let mut left = self.len;
        for (states, tilts) in self.states.as_chunks().0[..batches].iter().zip(&mut self.tilts) {
            let len = left.min(BATCH);
            left -= len;
            self.surroundings.look_up(&states[..len], strip, &self.next_goals);
            tilts.compute(states, len, &self.surroundings, moves);

            let mut winners = tilts.winners();
            while winners != 0 {
                let at = winners.trailing_zeros() as usize;
                // If both successors win, the first has the earlier path.
                let state = tilts.successors[usize::from(tilts.wins[at] & 1 == 0)][at];
                let path = state.winning_path(self.next_goals[states[at].tag.goal()], moves + 1);
                let place = state.tag.place();
                self.is_open[place] = false;
                findings.answers[place] = Answer(moves + 1);
                findings.paths[place] = findings.paths[place].min(path);
                winners &= winners - 1;
            }
        }
    }

    /// Those of a state that was seen before are dropped too.
    #[inline(always)]
    fn sift_successors(&mut self, can_win: impl Fn(Address) -> bool) {
        let batches = self.len.div_ceil(BATCH);
        if self.states.len() < 2 * BATCH * batches {
            self.states.resize(4 * BATCH * batches, State::default());
        }
        self.len = 0;
        let mask = (self.slots - 1) % (1 << SLOT_BITS);
        for tilts in &self.tilts[..batches] {
            // A bit for each state, with the last state in bit 0.
            let mut fresh = 0u64;
            for at in 0..tilts.len.min(BATCH) {
                let recent = &mut self.recent[tilts.slots[at] as usize & mask];
                let is_new = std::mem::replace(recent, tilts.keys[at]) != tilts.keys[at];
                let is_open = self.is_open[tilts.successors[0][at].tag.place()];
                fresh = 2 * fresh + u64::from(is_new & is_open);
            }
            fresh = fresh.reverse_bits() >> (BATCH - tilts.len);

            let room: &mut [State; 2 * BATCH] =
                self.states[self.len..].first_chunk_mut().expect("room for all successors");
            let mut kept = 0;
            while fresh != 0 {
                let at = fresh.trailing_zeros() as usize;
                for way in 0..2 {
                    room[kept % (2 * BATCH)] = tilts.successors[way][at];
                    kept += usize::from(can_win(tilts.bound_bits[way][at]));
                }
                fresh &= fresh - 1;
            }
            self.len += kept;
        }
    }
}
