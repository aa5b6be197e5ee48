//! The frontiers of a strip's boards, moved a level at a time.
//!
//! A level is four short loops. Three read tables, a state at a time. All the arithmetic is in the
//! other, which the compiler turns into vectors.

use std::hint::select_unpredictable as select;

use super::bound::{Bound, Level};
use super::marble::{self, AXIS};
use super::strip::{Line, Strip};
use crate::board::{Answer, low_bits};
use crate::engine::lines::{Roll, gaps, roll};
use crate::engine::marbles::{Findings, PackedPath};

const LANES: usize = 8;

/// What the two tilts made of some states, in the alphabetical order of the moves.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Successors {
    pairs: [[u32; LANES]; 2],
    /// Red's bit in the bound, or 0, which is a wall, if the successor is not worth keeping.
    bits: [[u32; LANES]; 2],
    /// For the earlier move.
    tags: [u32; LANES],
    /// Where the marbles come to rest tells their runs and their order, which is all that counts.
    keys: [u32; LANES],
    /// A bit for each move that wins.
    wins: [u32; LANES],
}

/// States, in the alphabetical order of their paths among those that began on one axis.
#[derive(Default)]
struct Queue {
    len: usize,
    /// Red and blue, on the axis of the next move. Past `len` these arrays hold leftovers.
    pairs: Vec<u32>,
    /// The board's hole, written like a marble, and above it the bits of a [`PackedPath`].
    tags: Vec<u32>,
    /// For each marble: the steps back to an obstacle, and the steps forth.
    gaps: [Vec<u32>; 2],
}

impl Queue {
    #[inline(always)]
    fn make_room(&mut self, states: usize) {
        if self.pairs.len() < states + LANES {
            let [back, forth] = &mut self.gaps;
            for column in [&mut self.pairs, &mut self.tags, back, forth] {
                column.resize(2 * (states + LANES), 0);
            }
        }
    }
}

pub(super) struct Frontier {
    queue: Queue,
    successors: Vec<Successors>,
    /// A small cache of the states seen lately. To forget one only costs work.
    recent: Box<[u32; 1 << Frontier::RECENT_BITS]>,
}

impl Frontier {
    const RECENT_BITS: u32 = 11;

    pub fn new() -> Frontier {
        Frontier { queue: Queue::default(), successors: Vec::new(), recent: Box::new([0; _]) }
    }

    #[inline(always)]
    pub fn search(
        &mut self,
        strip: &Strip,
        bound: &mut Bound,
        depth: u32,
        findings: &mut Findings,
    ) {
        self.seed(strip, bound, depth, findings);
        let mut unsolved = Line([u64::MAX; _]);
        for moves in 1..=depth {
            if self.queue.len == 0 {
                break;
            }
            self.measure_gaps(strip);
            self.tilt();
            self.note_wins(strip, moves, &mut unsolved, findings);
            bound.keep_only(depth - moves, &unsolved);
            self.sift(bound.can_win(depth - moves), moves);
        }
    }

    #[inline(always)]
    fn seed(&mut self, strip: &Strip, bound: &Bound, depth: u32, findings: &mut Findings) {
        let queue = &mut self.queue;
        queue.make_room(2 * strip.boards.len());
        queue.len = 0;
        for placed in &strip.boards {
            let (mut pair, mut hole) = (placed.start, u32::from(placed.hole));
            for _ in 0..2 {
                (queue.pairs[queue.len], queue.tags[queue.len]) = (pair, hole & 0xFFFF);
                queue.len += bound.can_win(depth).bit(marble::bound_bit(pair));
                (pair, hole) = (marble::turn(pair), marble::turn(hole));
            }
            findings.answers[usize::from(placed.place)] = Answer::NO_WIN;
            findings.paths[usize::from(placed.place)] = PackedPath::NONE;
        }
        if queue.len > 0 {
            self.recent.fill(0);
        }
    }

    #[inline(always)]
    fn measure_gaps(&mut self, strip: &Strip) {
        let Queue { len, pairs, gaps: [back, forth], .. } = &mut self.queue;
        let marbles: &[u16] = bytemuck::cast_slice(&pairs[..*len]);
        let (back, forth): (&mut [u16], &mut [u16]) =
            (bytemuck::cast_slice_mut(back), bytemuck::cast_slice_mut(forth));
        for ((&marble, back), forth) in marbles.iter().zip(back).zip(forth) {
            let gaps = gaps(strip.obstacles(marble), marble.into());
            (*back, *forth) = (gaps[0] as u16, gaps[1] as u16);
        }
    }

    #[inline(always)]
    fn tilt(&mut self) {
        let Queue { len, pairs, tags, gaps } = &self.queue;
        let count = len.div_ceil(LANES);
        if self.successors.len() < count {
            self.successors.resize(2 * count, Successors::default());
        }
        for (at, successors) in self.successors[..count].iter_mut().enumerate() {
            let lanes = |column: &[u32]| column.as_chunks::<LANES>().0[at];
            *successors = tilt_lanes(lanes(pairs), lanes(tags), [lanes(&gaps[0]), lanes(&gaps[1])]);
        }
    }

    /// Takes the boards that were won out of `unsolved`.
    #[inline(always)]
    fn note_wins(&self, strip: &Strip, moves: u32, unsolved: &mut Line, findings: &mut Findings) {
        for (first, successors) in (0..self.queue.len).step_by(LANES).zip(&self.successors) {
            let mut winners = low_bits(self.queue.len - first) as u32;
            winners &= (0..LANES)
                .fold(0, |bits, lane| bits | u32::from(successors.wins[lane] != 0) << lane);
            while winners != 0 {
                let lane = winners.trailing_zeros() as usize % LANES;
                let tag = successors.tags[lane];
                let later = u32::from(successors.wins[lane] == 2) << (32 - moves);
                // The tag is on the axis of the move after this one.
                let starts_vertical = (tag & AXIS != 0) == (moves % 2 == 0);
                let path = PackedPath::new(starts_vertical, ((tag | later) >> 16) as u16);
                let placed = strip.board_with_hole(tag as u16);
                let place = usize::from(placed.place);
                (findings.answers[place], findings.open[place]) = (Answer(moves), false);
                findings.paths[place] = findings.paths[place].min(path);
                unsolved.0[placed.word()] &= !placed.columns;
                winners &= winners - 1;
            }
        }
    }

    /// Queues the successors of new states from which red can still win.
    #[inline(always)]
    fn sift(&mut self, can_win: Level<'_>, moves: u32) {
        let (len, later) = (self.queue.len, 1 << (32 - moves));
        self.queue.make_room(2 * len);
        let (pairs, tags) = (&mut self.queue.pairs[..2 * len], &mut self.queue.tags[..2 * len]);
        let (recent, mut kept) = (&mut *self.recent, 0);
        for at in 0..len {
            let (successors, lane) = (&self.successors[at / LANES], at % LANES);
            let (key, tag) = (successors.keys[lane], successors.tags[lane]);
            let slot = key.wrapping_mul(0x9E37_79B1) >> (32 - Frontier::RECENT_BITS);
            let is_new = usize::from(std::mem::replace(&mut recent[slot as usize], key) != key);
            (pairs[kept], tags[kept]) = (successors.pairs[0][lane], tag);
            kept += is_new & can_win.bit(successors.bits[0][lane]);
            (pairs[kept], tags[kept]) = (successors.pairs[1][lane], tag | later);
            kept += is_new & can_win.bit(successors.bits[1][lane]);
        }
        self.queue.len = kept;
    }
}

#[inline(always)]
fn tilt_lanes(pairs: [u32; LANES], tags: [u32; LANES], gaps: [[u32; LANES]; 2]) -> Successors {
    let mut all = Successors::default();
    for lane in 0..LANES {
        let (pair, hole) = (pairs[lane], tags[lane] & 0xFFFF);
        let [back, forth] = roll(pair, [gaps[0][lane], gaps[1][lane]], hole | hole << 16);
        // Back is `L`, the earlier letter, on a row, but `U` on a column.
        let in_order = |back: u32, forth: u32| {
            let swap = select(pair & AXIS == 0, 0, back ^ forth);
            (back ^ swap, forth ^ swap)
        };
        let bit = |Roll { rests, blue_drops, .. }: Roll| {
            select(blue_drops | (rests == pair), 0, marble::bound_bit(marble::turn(rests)))
        };
        let won = |roll: Roll| u32::from(roll.red_drops & !roll.blue_drops);
        let wins = in_order(won(back), won(forth));
        (all.pairs[0][lane], all.pairs[1][lane]) =
            in_order(marble::turn(back.rests), marble::turn(forth.rests));
        (all.bits[0][lane], all.bits[1][lane]) = in_order(bit(back), bit(forth));
        all.tags[lane] = tags[lane] & !0xFFFF | marble::turn(hole) & 0xFFFF;
        (all.keys[lane], all.wins[lane]) = (forth.rests, wins.0 | wins.1 << 1);
    }
    all
}
