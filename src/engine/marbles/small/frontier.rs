//! The frontiers of a whole block, moved a level at a time.
//!
//! A *packet* is up to eight states of one board, two bytes each, and fills half a vector. A
//! byte shuffle works within a half, so each packet reads its own board's tables with no gather.

use super::layout::Layouts;
use super::pack::pack;
use super::tilt::Tilt;
use super::{PerBoard, ShuffleTable};
use crate::board::Answer;
use crate::simd::Vector;

/// Whose a packet is, in the low byte, and in the high half two bits for each state that counts.
#[derive(Clone, Copy, Default)]
struct Label(u32);

impl Label {
    #[inline(always)]
    fn board(self) -> usize {
        usize::from(self.0 as u8)
    }

    #[inline(always)]
    fn lanes(self) -> u32 {
        self.0 >> 16
    }
}

/// The labels, but for the board, of the two packets that hold this many states.
static FILLED: [[u32; 2]; 17] = {
    let (mut table, mut states) = ([[0; 2]; 17], 0);
    while states <= 16 {
        let lanes = ((1u64 << (2 * states)) - 1) as u32;
        table[states] = [lanes << 16, lanes & 0xFFFF_0000];
        states += 1;
    }
    table
};

/// What a tilt made of two packets: each half's first eight successors, and its last eight.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Successors {
    states: [[u8; 32]; 2],
    labels: [Label; 2],
    dead: u32,
    wins: u32,
}

/// Per board.
struct Scores {
    /// Not zero once a tilt has won.
    wins: PerBoard<u16>,
    /// The last move that was made. A win ends a board's packets, so then it is the answer.
    moves: PerBoard<u16>,
}

pub(super) struct Frontier {
    len: usize,
    states: Vec<[u8; 16]>,
    labels: Vec<Label>,
    successors: Vec<Successors>,
    scores: Box<Scores>,
}

impl Frontier {
    pub fn new() -> Frontier {
        let scores = Box::new(Scores { wins: [0; _], moves: [0; _] });
        Frontier { len: 0, states: Vec::new(), labels: Vec::new(), successors: Vec::new(), scores }
    }

    /// The number of packets.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Gives each board one packet.
    #[inline(always)]
    pub fn seed(&mut self, starts: &[u64]) {
        self.len = starts.len();
        self.make_room();
        let seeds = self.states.iter_mut().zip(&mut self.labels).zip(starts);
        for (((states, label), &start), board) in seeds.zip(0..) {
            (*states, *label) = (u128::from(start).to_le_bytes(), Label(FILLED[2][0] | board));
        }
        self.scores.wins[..starts.len()].fill(0);
    }

    /// Each packet may split in two, the last writes two slots, and an empty one evens the count.
    #[inline(always)]
    fn make_room(&mut self) {
        if self.successors.len() <= self.len {
            self.states.resize(2 * self.len + 4, [0; 16]);
            self.labels.resize(2 * self.len + 4, Label::default());
            self.successors.resize(self.len + 1, Successors::default());
        }
    }

    #[inline(always)]
    pub fn answer(&self, board: usize) -> Answer {
        Answer(u32::from(self.scores.moves[board]) & !if_zero(self.scores.wins[board]))
    }

    pub fn boards(&self) -> impl Iterator<Item = usize> {
        self.labels[..self.len].iter().map(|label| label.board())
    }

    /// Makes move number `moves` from every state. This and `repack` are loops of their own,
    /// because one long chain of dependent steps would leave the processor waiting.
    #[inline(always)]
    pub fn tilt<V: Vector>(&mut self, layouts: &Layouts, can_win: &[PerBoard<u64>; 2], moves: u16) {
        self.make_room();
        self.labels[self.len] = Label(self.labels[0].board() as u32);
        let scores = &mut *self.scores;
        let packets = self.states.as_chunks::<2>().0.iter().zip(self.labels.as_chunks::<2>().0);
        for ((states, &labels), successors) in
            packets.zip(&mut self.successors[..self.len.div_ceil(2)])
        {
            let boards @ [one, other] = [labels[0].board(), labels[1].board()];
            let Tilt { red, blue, wins, dead } = Tilt::of(
                V::from_halves(&states[0], &states[1]),
                tables(&layouts.cuts, boards),
                tables(&layouts.drops, boards),
                V::from_words([
                    can_win[0][one],
                    can_win[1][one],
                    can_win[0][other],
                    can_win[1][other],
                ]),
            );
            for half in 0..2 {
                scores.wins[boards[half]] |= (wins >> (16 * half) & labels[half].lanes()) as u16;
                scores.moves[boards[half]] = moves;
            }
            let states = [red.zip_low(blue).bytes(), red.zip_high(blue).bytes()];
            *successors = Successors { states, labels, dead, wins };
        }
    }

    /// Lets `is_new` strike out successors, given the board and the state's two marbles.
    #[inline(always)]
    pub fn deduplicate(&mut self, mut is_new: impl FnMut(usize, [u8; 2]) -> bool) {
        for successors in &mut self.successors[..self.len.div_ceil(2)] {
            let [low, high] = successors.alive(&self.scores);
            let (mut alive, mut dead) = (low | high << 16, successors.dead);
            while alive != 0 {
                let lane = alive.trailing_zeros() as usize;
                let state = successors.states[lane / 8 % 2].as_chunks().0[lane / 16 * 8 + lane % 8];
                dead |= u32::from(!is_new(successors.labels[lane / 16].board(), state)) << lane;
                alive &= alive - 1;
            }
            successors.dead = dead;
        }
    }

    /// For each two packets that were tilted: their boards, and their winning and live successors.
    #[inline(always)]
    pub fn outcomes(&self) -> impl Iterator<Item = ([usize; 2], u32, [u32; 2])> {
        self.successors[..self.len.div_ceil(2)].iter().map(|successors| {
            let [low, high] = successors.labels;
            let wins = successors.wins & (low.lanes() | high.lanes() << 16);
            ([low.board(), high.board()], wins, successors.alive(&self.scores))
        })
    }

    /// Packs the live successors of unsolved boards.
    #[inline(always)]
    pub fn repack<V: Vector>(&mut self) {
        let (states, labels, mut kept) = (self.states.as_flattened_mut(), &mut self.labels[..], 0);
        for successors in &self.successors[..self.len.div_ceil(2)] {
            let alive = successors.alive(&self.scores);
            let next = pack(
                [V::load(&successors.states[0]), V::load(&successors.states[1])],
                alive,
                states,
                kept,
            );
            for (half, at) in [kept, next[0]].into_iter().enumerate() {
                let board = successors.labels[half].board() as u32;
                let filled = FILLED[alive[half].count_ones() as usize];
                labels[at..at + 2].copy_from_slice(&filled.map(|lanes| Label(lanes | board)));
            }
            kept = next[1];
        }
        self.len = kept;
    }
}

impl Successors {
    #[inline(always)]
    fn alive(&self, scores: &Scores) -> [u32; 2] {
        let alive = |half: usize| {
            let label = self.labels[half];
            !self.dead >> (16 * half) & label.lanes() & if_zero(scores.wins[label.board()])
        };
        [alive(0), alive(1)]
    }
}

/// Sixteen set bits for zero, and none for anything else. An `if` here compiles to a branch.
#[inline(always)]
fn if_zero(bits: u16) -> u32 {
    u32::from(bits).wrapping_sub(1) >> 16
}

#[inline(always)]
fn tables<V: Vector>(tables: &PerBoard<ShuffleTable>, [low, high]: [usize; 2]) -> V {
    V::from_halves(bytemuck::cast_ref(&tables[low]), bytemuck::cast_ref(&tables[high]))
}
