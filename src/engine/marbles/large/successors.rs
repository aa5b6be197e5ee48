//! The tilts of eight states at once, in plain arithmetic that the compiler turns into vectors.

use std::hint::select_unpredictable as select;

use bytemuck::{Pod, Zeroable};

use super::marble::{self, AXIS};
use super::strip::FloorWords;
use crate::engine::lines::{Roll, gaps, roll};

pub(super) const LANES: usize = 8;
type Lanes = [u32; LANES];

/// All marbles here are on the axis of the next move.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub pair: u32,
    /// The board's hole, written like a marble, and above it the bits of a `PackedPath`.
    pub tag: u32,
    /// A byte each: the steps from the hole back to a wall, and forth; then on the other axis.
    pub reach: u32,
}

impl State {
    /// The same on the other axis.
    #[inline(always)]
    fn turned(self) -> State {
        let tag = self.tag & !0xFFFF | marble::turn(self.tag) & 0xFFFF;
        State { pair: marble::turn(self.pair), tag, reach: self.reach.rotate_left(16) }
    }

    /// Whether red is in a run that leads into the hole, and blue is not in that run.
    #[inline(always)]
    fn wins_next(self) -> bool {
        let hole = (self.tag & 0xFFFF) as i32;
        let (red, blue) = ((self.pair & 0xFFFF) as i32 - hole, (self.pair >> 16) as i32 - hole);
        let (back, forth) = ((self.reach & 0xFF) as i32, (self.reach >> 8 & 0xFF) as i32);
        let (least, most) = (select(red < 0, -back, 0), select(red < 0, 0, forth));
        let in_run = |marble: i32| (least < marble) & (marble < most);
        in_run(red) & !in_run(blue)
    }
}

/// Eight states that are about to move.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Movers {
    pub pairs: Lanes,
    pub tags: Lanes,
    pub reaches: Lanes,
    /// Back and forth, for red and for blue: the steps to an obstacle.
    gaps: [[[u16; 2]; LANES]; 2],
}

impl Movers {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, State { pair, tag, reach }: State, floor: &FloorWords) {
        (self.pairs[lane], self.tags[lane], self.reaches[lane]) = (pair, tag, reach);
        for (piece, marble) in [(0, pair & 0xFFFF), (1, pair >> 16)] {
            let [back, forth] = gaps(!floor[marble as usize / 64], marble);
            (self.gaps[0][lane][piece], self.gaps[1][lane][piece]) = (back as u16, forth as u16);
        }
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> State {
        State { pair: self.pairs[lane], tag: self.tags[lane], reach: self.reaches[lane] }
    }
}

/// The two successors of each of eight states, in the alphabetical order of the moves.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Successors {
    pairs: [Lanes; 2],
    tags: [Lanes; 2],
    reaches: [Lanes; 2],
    /// Red's bit in the bound, and the top bit if one more move wins. For a successor that is
    /// not worth keeping it is 0, a wall.
    pub bits: [Lanes; 2],
    /// Equal for states with the same successors.
    pub keys: Lanes,
    /// Of the hole, which tells the board.
    pub columns: Lanes,
}

impl Successors {
    /// From the index of one's first successor to that of the next one's.
    pub const STRIDE: usize = size_of::<Successors>() / 4;

    /// `later` is the bit that the later of the two moves sets in a tag.
    #[inline(always)]
    pub fn of(movers: &Movers, later: u32) -> Successors {
        let [gaps_back, gaps_forth]: &[Lanes; 2] = bytemuck::cast_ref(&movers.gaps);
        let mut all = Successors::default();
        for lane in 0..LANES {
            let state @ State { pair, tag, .. } = movers.get(lane);
            let (hole, next) = (tag & 0xFFFF, state.turned());
            let [back, forth] = roll(pair, [gaps_back[lane], gaps_forth[lane]], hole | hole << 16);
            // Red drops only if blue does. A move that is lost counts as one that moves nothing.
            let rests = |roll: Roll| select(roll.blue_drops, pair, roll.rests);
            // Back is `L`, the earlier letter, on a row, but `U` on a column.
            let swap = select(pair & AXIS == 0, 0, rests(back) ^ rests(forth));
            let (first, second) = (rests(back) ^ swap, rests(forth) ^ swap);
            all.set(0, lane, State { pair: marble::turn(first), ..next }, first != pair);
            all.set(
                1,
                lane,
                State { pair: marble::turn(second), tag: next.tag | later, ..next },
                second != pair,
            );
            (all.keys[lane], all.columns[lane]) = (forth.rests, marble::row_and_column(tag).1);
        }
        all
    }

    /// Boards' starts, on either axis, stand in for two successors.
    #[inline(always)]
    pub fn starting(starts: &Movers) -> Successors {
        let mut all = Successors::default();
        for lane in 0..LANES {
            let start = starts.get(lane);
            all.set(0, lane, start, true);
            all.set(1, lane, start.turned(), true);
            (all.keys[lane], all.columns[lane]) = (start.tag, marble::row_and_column(start.tag).1);
        }
        all
    }

    #[inline(always)]
    fn set(&mut self, way: usize, lane: usize, state: State, is_live: bool) {
        let bit = marble::bound_bit(state.pair) | u32::from(state.wins_next()) << 31;
        self.bits[way][lane] = select(is_live, bit, 0);
        (self.pairs[way][lane], self.tags[way][lane]) = (state.pair, state.tag);
        self.reaches[way][lane] = state.reach;
    }

    /// Strikes out the leftovers in this lane and those after it.
    #[inline(always)]
    pub fn clear_from(&mut self, first: usize) {
        let [one, other] = &mut self.bits;
        for lanes in [one, other, &mut self.keys] {
            for (lane, word) in lanes.iter_mut().enumerate() {
                *word = select((lane as u32) < first as u32, *word, 0);
            }
        }
    }

    /// A bit for each successor that one more move wins, at its index.
    #[inline(always)]
    pub fn wins(&self) -> u32 {
        let bits = self.bits.as_flattened();
        (0..2 * LANES).fold(0, |wins, at| wins | (bits[at] >> 31) << at)
    }

    /// The successor at `STRIDE * group + LANES * way + lane`.
    #[inline(always)]
    pub fn get(groups: &[Successors], index: usize) -> State {
        let words: &[u32] = &bytemuck::cast_slice(groups)[index..=index + 4 * LANES];
        State { pair: words[0], tag: words[2 * LANES], reach: words[4 * LANES] }
    }
}
