//! The frontiers of a strip's boards, moved a level at a time.
//!
//! All the arithmetic is in `successors`. The loops here read tables, a state at a time, and but
//! for a win they take no branch on a state.

use super::bound::{Bound, Level};
use super::marble::{self, AXIS};
use super::strip::{COLUMNS, Strip};
use super::successors::{LANES, Movers, State, Successors};
use crate::board::Answer;
use crate::engine::lines::gaps;
use crate::engine::marbles::{Findings, PackedPath};

pub(super) struct Frontier {
    /// The states that moved last. Their successors are in the alphabetical order of their
    /// paths, among those that began on one axis.
    len: usize,
    successors: Vec<Successors>,
    /// The indices of the successors that move on.
    kept: Vec<u32>,
    movers: Vec<Movers>,
    /// A small cache of the states seen lately. To forget one only costs work.
    recent: Box<[u32; 1 << Frontier::RECENT_BITS]>,
}

impl Frontier {
    const RECENT_BITS: u32 = 11;

    pub fn new() -> Frontier {
        let (successors, kept, movers) = Default::default();
        Frontier { len: 0, successors, kept, movers, recent: Box::new([0; _]) }
    }

    #[inline(always)]
    pub fn search(&mut self, strip: &Strip, bound: &Bound, depth: u32, findings: &mut Findings) {
        self.seed(strip, findings);
        let mut unsolved = [1; COLUMNS];
        for moves in 1..=depth {
            self.note_wins(strip, moves, &mut unsolved, findings);
            if moves == depth {
                break;
            }
            self.sift(bound.can_win(depth - moves + 1), &unsolved);
            if self.len == 0 {
                break;
            }
            self.tilt(strip, moves);
        }
    }

    #[inline(always)]
    fn make_room(&mut self) {
        if self.kept.len() <= 2 * self.len + LANES {
            self.kept.resize(4 * (self.len + LANES), 0);
            self.movers.resize(self.kept.len() / LANES + 1, Movers::default());
            self.successors.resize(self.movers.len(), Successors::default());
        }
    }

    #[inline(always)]
    fn seed(&mut self, strip: &Strip, findings: &mut Findings) {
        self.len = strip.boards.len();
        self.make_room();
        self.recent.fill(0);
        let floor = strip.floor_words();
        for (boards, (starts, successors)) in
            strip.boards.chunks(LANES).zip(self.movers.iter_mut().zip(&mut self.successors))
        {
            for (lane, placed) in boards.iter().enumerate() {
                let walls = |hole: u32| {
                    let [back, forth] =
                        gaps(!floor[usize::from(hole as u16) / 64] ^ 1 << (hole % 64), hole);
                    back | forth << 8
                };
                let hole = u32::from(placed.hole);
                (starts.pairs[lane], starts.tags[lane]) = (placed.start, hole);
                starts.reaches[lane] = walls(hole) | walls(marble::turn(hole)) << 16;
                findings.answers[usize::from(placed.place)] = Answer::NO_WIN;
                findings.paths[usize::from(placed.place)] = PackedPath::NONE;
            }
            *successors = Successors::starting(starts);
        }
        self.successors[self.len / LANES].clear_from(self.len % LANES);
    }

    /// Finds the successors from which move number `moves` wins, and strikes out their boards.
    #[inline(always)]
    fn note_wins(
        &self,
        strip: &Strip,
        moves: u32,
        unsolved: &mut [u8; COLUMNS],
        findings: &mut Findings,
    ) {
        for (group, successors) in self.successors[..self.len.div_ceil(LANES)].iter().enumerate() {
            let mut wins = successors.wins();
            while wins != 0 {
                let index = group * Successors::STRIDE + wins.trailing_zeros() as usize;
                let State { pair, tag, .. } = Successors::get(&self.successors, index);
                let (vertical, forth) = (pair & AXIS != 0, (pair as u16) < tag as u16);
                let bits = (tag | u32::from(vertical != forth) << (32 - moves)) >> 16;
                let path = PackedPath::new(vertical == (moves % 2 == 1), bits as u16);

                let column = marble::row_and_column(tag).1 as usize;
                let place = usize::from(strip.places[column]);
                (findings.answers[place], unsolved[column]) = (Answer(moves), 0);
                findings.paths[place] = findings.paths[place].min(path);
                wins &= wins - 1;
            }
        }
    }

    /// On unsolved boards, keeps the successors of new states from which red can still win.
    #[inline(always)]
    fn sift(&mut self, can_win: Level<'_>, unsolved: &[u8; COLUMNS]) {
        self.make_room();
        let (recent, mut len) = (&mut *self.recent, 0);
        for (group, successors) in self.successors[..self.len.div_ceil(LANES)].iter().enumerate() {
            let kept: &mut [u32; 2 * LANES] = self.kept[len..].first_chunk_mut().expect("room");
            let mut count = 0;
            for lane in 0..LANES {
                let key = successors.keys[lane];
                let slot = key.wrapping_mul(0x9E37_79B1) >> (32 - Frontier::RECENT_BITS);
                let is_new = usize::from(std::mem::replace(&mut recent[slot as usize], key) != key);
                let counts =
                    is_new & usize::from(unsolved[successors.columns[lane] as usize % COLUMNS]);
                for way in 0..2 {
                    kept[count % (2 * LANES)] =
                        (group * Successors::STRIDE + way * LANES + lane) as u32;
                    count += counts & can_win.bit(successors.bits[way][lane]);
                }
            }
            len += count;
        }
        self.len = len;
    }

    /// Makes move number `moves` from the states that were kept.
    #[inline(always)]
    fn tilt(&mut self, strip: &Strip, moves: u32) {
        let (groups, floor) = (self.len.div_ceil(LANES), strip.floor_words());
        let successors = &self.successors[..];
        for (kept, movers) in
            self.kept.as_chunks::<LANES>().0[..groups].iter().zip(&mut self.movers)
        {
            for (lane, &index) in kept.iter().enumerate() {
                movers.set(lane, Successors::get(successors, index as usize), floor);
            }
        }
        for (movers, successors) in self.movers[..groups].iter().zip(&mut self.successors) {
            *successors = Successors::of(movers, 1 << (32 - moves));
        }
        self.successors[self.len / LANES].clear_from(self.len % LANES);
    }
}
