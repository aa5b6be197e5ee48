//! Both tilts of a batch of states.
//!
//! Reading tables takes an instruction or more for each state, while arithmetic takes one for
//! eight. So the two are loops of their own, and the compiler turns the second into vectors.

use std::hint::select_unpredictable as select;

use super::address::Address;
use super::state::{Goal, State, Tag};
use super::strip::Strip;
use crate::engine::lines::{Extent, Pair, Roll, roll};

/// The states of a batch. A word has a bit for each.
pub(super) const BATCH: usize = 64;
/// The states of a vector.
const LANES: usize = 8;
/// Of a slot in the cache of recent states, at its largest.
pub(super) const SLOT_BITS: u32 = 13;

/// What the tables say of each state of a batch.
pub(super) struct Surroundings {
    /// The two fields of an [`Extent`], for red and for blue.
    back: [[u16; 2]; BATCH],
    forth: [[u16; 2]; BATCH],
    /// On the axis of the move after this one.
    goals: [Goal; BATCH],
}

impl Surroundings {
    pub fn new() -> Surroundings {
        Surroundings { back: [[0; 2]; _], forth: [[0; 2]; _], goals: [Goal::default(); _] }
    }

    #[inline(always)]
    pub fn look_up(&mut self, states: &[State], strip: &Strip, next_goals: &[Goal; Tag::GOALS]) {
        for (at, state) in (0..BATCH).zip(states) {
            let red = strip.extent(state.red());
            let blue = strip.extent(Address(state.marbles.blue()));
            self.back[at] = [red.back as u16, blue.back as u16];
            self.forth[at] = [red.forth as u16, blue.forth as u16];
            self.goals[at] = next_goals[state.tag.goal()];
        }
    }
}

/// The two successors of each state of a batch, in the alphabetical order of the moves.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Tilts {
    pub successors: [[State; BATCH]; 2],
    /// Red's bit in the bound, or none if the move loses or moves nothing.
    pub bound_bits: [[Address; BATCH]; 2],
    /// Where the tilt forth leaves the marbles. States with the same key have the same successors.
    pub keys: [Pair; BATCH],
    /// A hash of each key.
    pub slots: [u32; BATCH],
    /// Bit 0 is set if one more move wins from the first successor, and bit 1 for the second.
    pub wins: [u8; BATCH],
    pub len: usize,
}

impl Tilts {
    pub fn new() -> Tilts {
        Tilts {
            successors: [[State::default(); _]; 2],
            bound_bits: [[Address::default(); _]; 2],
            keys: [Pair::default(); _],
            slots: [0; _],
            wins: [0; _],
            len: 0,
        }
    }

    /// Makes move number `moves` from the first `len` states.
    #[inline(always)]
    pub fn compute(
        &mut self,
        states: &[State; BATCH],
        len: usize,
        around: &Surroundings,
        moves: u32,
    ) {
        self.len = len;
        for first in (0..len.min(BATCH)).step_by(LANES) {
            let vector = TiltVector::of(
                lanes(states, first),
                Extent {
                    back: lanes(bytemuck::cast_ref(&around.back), first),
                    forth: lanes(bytemuck::cast_ref(&around.forth), first),
                },
                lanes(&around.goals, first),
                moves,
            );
            for way in 0..2 {
                *lanes_mut(&mut self.successors[way], first) = vector.successors[way];
                *lanes_mut(&mut self.bound_bits[way], first) = vector.bound_bits[way];
            }
            *lanes_mut(&mut self.keys, first) = vector.keys;
            *lanes_mut(&mut self.slots, first) = vector.slots;
            *lanes_mut(&mut self.wins, first) = vector.wins;
        }
    }

    /// A bit for each state with a successor that one more move wins.
    #[inline(always)]
    pub fn winners(&self) -> u64 {
        let mut winners = 0;
        for (vector, &wins) in self.wins.as_chunks::<LANES>().0.iter().enumerate() {
            let wins = u64::from_le_bytes(wins);
            let either = (wins | wins >> 1) & 0x0101_0101_0101_0101;
            // The product gathers the low bit of each byte in its top byte.
            winners |= (either.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (LANES * vector);
        }
        winners & crate::board::low_bits(self.len)
    }
}

/// Part of [`Tilts`]. As a value it overlaps nothing, which the compiler must know to use vectors.
#[derive(Default)]
struct TiltVector {
    successors: [[State; LANES]; 2],
    bound_bits: [[Address; LANES]; 2],
    keys: [Pair; LANES],
    slots: [u32; LANES],
    wins: [u8; LANES],
}

impl TiltVector {
    #[inline(always)]
    fn of(
        states: &[State; LANES],
        runs: Extent<&[Pair; LANES]>,
        goals: &[Goal; LANES],
        moves: u32,
    ) -> TiltVector {
        let mut all = TiltVector::default();
        for lane in 0..LANES {
            let state = states[lane];
            let goal = goals[lane];
            let runs = Extent { back: runs.back[lane], forth: runs.forth[lane] };
            let [back, forth] = roll(state.marbles, runs, goal.hole().turned().0);
            all.keys[lane] = forth.rests;
            all.slots[lane] = forth.rests.0.wrapping_mul(0x9E37_79B1) >> (32 - SLOT_BITS);

            // No state here wins in one move, so red drops only if blue does. A move that loses
            // counts as one that moves nothing.
            let rests = |roll: Roll| select(roll.blue_drops, state.marbles, roll.rests);
            // Back is `L`, the earlier letter, on a row, but `U`, the later, on a column.
            let is_vertical = state.red().is_vertical();
            let earlier = select(is_vertical, rests(forth), rests(back));
            let later = select(is_vertical, rests(back), rests(forth));

            let mut set = |way: usize, marbles: Pair, tag: Tag| {
                let next = State { marbles, tag }.turned();
                let has_moved = marbles != state.marbles;
                all.successors[way][lane] = next;
                all.bound_bits[way][lane] = select(has_moved, next.red().by_rows(), Address::NONE);
                u8::from(has_moved & goal.is_one_move_from(next.marbles)) << way
            };
            all.wins[lane] =
                set(0, earlier, state.tag) | set(1, later, state.tag.with_later_letter(moves));
        }
        all
    }
}

#[inline(always)]
fn lanes<T>(batch: &[T; BATCH], first: usize) -> &[T; LANES] {
    &batch.as_chunks().0[first % BATCH / LANES]
}

#[inline(always)]
fn lanes_mut<T>(batch: &mut [T; BATCH], first: usize) -> &mut [T; LANES] {
    &mut batch.as_chunks_mut().0[first % BATCH / LANES]
}
