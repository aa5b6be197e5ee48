//! The frontiers of a whole block, moved a level at a time.
//!
//! A *packet* is up to eight states of one board, two bytes each, and fills half a vector. A
//! byte shuffle works within a half, so each packet reads its own board's tables with no gather.

use super::last_move::LastMove;
use super::layout::Layouts;
use super::pack::{Packet, ROOM, pack};
use super::tilt::{Tables, Tilt};
use super::{PerBoard, ShuffleTable};
use crate::board::{Answer, Block};
use crate::simd::Vector;

/// What a tilt made of two packets: each half's first eight successors, and its last eight.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Successors {
    states: [[u8; 32]; 2],
    pub boards: [u8; 2],
    /// These have a bit for each successor.
    dead: [u16; 2],
    pub wins: u32,
}

/// Per board.
struct Scores {
    /// Not zero once a win is one move away.
    wins: PerBoard<u16>,
    /// One more than the moves made. A win ends a board's packets, so then it is the answer.
    moves: PerBoard<u16>,
}

pub(super) struct Frontier {
    len: usize,
    packets: Vec<Packet>,
    /// Whose each packet is.
    boards: Vec<u8>,
    successors: Vec<Successors>,
    scores: Box<Scores>,
}

impl Frontier {
    pub fn new() -> Frontier {
        let scores = Box::new(Scores { wins: [0; _], moves: [0; _] });
        Frontier { len: 0, packets: Vec::new(), boards: Vec::new(), successors: Vec::new(), scores }
    }

    /// The number of packets.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Gives one packet to each board that takes more than one move.
    #[inline(always)]
    pub fn seed(&mut self, layouts: &Layouts, last_move: &LastMove, count: usize) {
        self.len = count;
        self.make_room();
        self.len = 0;
        for board in 0..count.min(Block::CAPACITY) {
            self.packets[self.len] = u128::from(layouts.starts[board]).to_le_bytes();
            self.boards[self.len] = board as u8;
            self.len += usize::from(last_move.at_once[board] == 0);
        }
        for board in 0..count.min(Block::CAPACITY) {
            (self.scores.wins[board], self.scores.moves[board]) =
                (last_move.at_once[board] as u16, 1);
        }
    }

    /// Each packet may split in two.
    #[inline(always)]
    fn make_room(&mut self) {
        if self.successors.len() <= self.len {
            self.packets.resize(2 * self.len + 2 * ROOM, [0; 16]);
            self.boards.resize(2 * self.len + 2 * ROOM, 0);
            self.successors.resize(self.len + 1, Successors::default());
        }
    }

    #[inline(always)]
    pub fn answer(&self, board: usize) -> Answer {
        Answer(u32::from(self.scores.moves[board]) & !if_zero(self.scores.wins[board]))
    }

    /// Makes move number `moves` from every state. This and `repack` are loops of their own,
    /// because one long chain of dependent steps would leave the processor waiting.
    #[inline(always)]
    pub fn tilt<V: Vector, const FEW: bool>(
        &mut self,
        (layouts, last_move): (&Layouts, &LastMove),
        can_win: &[PerBoard<u64>; 2],
        moves: u16,
    ) {
        self.make_room();
        // An empty packet evens the count.
        (self.packets[self.len], self.boards[self.len]) = ([0; 16], self.boards[0]);
        let scores = &mut *self.scores;
        let pairs = self.packets.as_chunks::<2>().0.iter().zip(self.boards.as_chunks::<2>().0);
        for ((packets, &boards), successors) in
            pairs.zip(&mut self.successors[..self.len.div_ceil(2)])
        {
            let [one, other] = [usize::from(boards[0]), usize::from(boards[1])];
            let tables = Tables {
                cuts: tables(&layouts.cuts, one, other),
                drops: tables(&layouts.drops, one, other),
                ready: tables(&last_move.ready, one, other),
                can_win: V::from_words([
                    can_win[0][one],
                    can_win[1][one],
                    can_win[0][other],
                    can_win[1][other],
                ]),
            };
            let Tilt { red, blue, wins, dead } =
                Tilt::of(V::load(bytemuck::cast_ref(packets)), tables);
            scores.wins[one] |= wins as u16;
            scores.wins[other] |= (wins >> 16) as u16;
            (scores.moves[one], scores.moves[other]) = (moves + 1, moves + 1);
            if FEW {
                successors.states[0] = red.zip_low(blue).without(dead.zip_low(dead)).bytes();
            } else {
                successors.states = [red.zip_low(blue).bytes(), red.zip_high(blue).bytes()];
            }
            (successors.boards, successors.wins) = (boards, wins);
            successors.dead = bytemuck::cast(dead.bits());
        }
    }

    /// For each two packets that were tilted: their successors, and which of those live on.
    #[inline(always)]
    pub fn outcomes(&self) -> impl Iterator<Item = (&Successors, [u32; 2])> {
        let tilted = &self.successors[..self.len.div_ceil(2)];
        tilted.iter().map(|successors| (successors, successors.alive(&self.scores)))
    }

    /// Packs the live successors of unsolved boards.
    #[inline(always)]
    pub fn repack<V: Vector, const FEW: bool>(&mut self) {
        let mut kept = 0;
        let (packets, boards) = (&mut self.packets[..], &mut self.boards[..]);
        for successors in &self.successors[..self.len.div_ceil(2)] {
            let counts = pack::<V, FEW>(
                [V::load(&successors.states[0]), V::load(&successors.states[1])],
                successors.alive(&self.scores),
                (&mut packets[kept..kept + ROOM]).try_into().expect("as long as the array"),
            );
            let boards = &mut boards[kept..kept + ROOM];
            boards[..2].fill(successors.boards[0]);
            boards[counts[0]..][..2].fill(successors.boards[1]);
            kept += counts[0] + counts[1];
        }
        self.len = kept;
    }
}

impl Successors {
    /// The red marble of the successor with this bit.
    #[inline(always)]
    pub fn red(&self, bit: usize) -> u8 {
        self.states[bit / 8 % 2][bit / 16 % 2 * 16 + bit % 8 * 2]
    }

    #[inline(always)]
    fn alive(&self, scores: &Scores) -> [u32; 2] {
        let alive = |half: usize| {
            !u32::from(self.dead[half]) & if_zero(scores.wins[usize::from(self.boards[half])])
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
fn tables<V: Vector>(tables: &PerBoard<ShuffleTable>, low: usize, high: usize) -> V {
    V::from_halves(bytemuck::cast_ref(&tables[low]), bytemuck::cast_ref(&tables[high]))
}
