//! The frontiers of a whole block, moved a level at a time.
//!
//! A *packet* is up to eight states of one board, two bytes each, and fills half a vector. A
//! byte shuffle works within a half, so each packet reads its own board's tables with no gather.

use std::hint::select_unpredictable as select;

use super::PerBoard;
use super::bound::Bound;
use super::layout::Layouts;
use super::tilt::{Marble, Tilt};
use crate::board::{Answer, Block, Position};
use crate::simd::Vector;

/// Whose a packet is, and how many of its eight states count.
#[derive(Clone, Copy, Default)]
struct Label {
    board: u8,
    states: u8,
}

#[derive(Default)]
struct Packets {
    states: Vec<[u8; 16]>,
    labels: Vec<Label>,
}

impl Packets {
    fn make_room(&mut self, packets: usize) {
        if self.labels.len() < packets {
            self.states.resize(packets, [0; 16]);
            self.labels.resize(packets, Label::default());
        }
    }
}

const UNSOLVED: u8 = u8::MAX;

pub(super) struct Frontier {
    now: Packets,
    next: Packets,
    moves: Box<PerBoard<u8>>,
}

impl Frontier {
    pub fn new() -> Frontier {
        let (mut now, mut next) = (Packets::default(), Packets::default());
        now.make_room(Block::CAPACITY + 1);
        next.make_room(Block::CAPACITY + 1);
        Frontier { now, next, moves: Box::new([UNSOLVED; _]) }
    }

    #[inline(always)]
    pub fn seed(&mut self, board: u8, [red, blue]: Position) {
        let (red, blue) = (Marble::both_ways(red), Marble::both_ways(blue));
        let at = usize::from(board);
        self.now.states[at][..4].copy_from_slice(&[red[0], blue[0], red[1], blue[1]]);
        self.now.labels[at] = Label { board, states: 2 };
        self.moves[at] = UNSOLVED;
    }

    #[inline(always)]
    pub fn answers(&self) -> impl Iterator<Item = Answer> {
        self.moves
            .iter()
            .map(|&moves| select(moves == UNSOLVED, Answer::NO_WIN, Answer(moves.into())))
    }

    #[inline(always)]
    pub fn search<V: Vector>(
        &mut self,
        layouts: &Layouts,
        bound: &Bound,
        boards: usize,
        horizon: u8,
    ) {
        let mut packets = boards;
        for moves in 1..=horizon {
            packets = self.advance::<V>(layouts, bound.hopeful(horizon - moves), packets, moves);
            std::mem::swap(&mut self.now, &mut self.next);
            if packets == 0 {
                break;
            }
        }
    }

    /// Makes one more move from every state, and gives the number of packets that live on.
    #[inline(always)]
    fn advance<V: Vector>(
        &mut self,
        layouts: &Layouts,
        hopeful: &[PerBoard<u64>; 2],
        packets: usize,
        moves: u8,
    ) -> usize {
        // An empty packet evens the count. Each may split in two, and writes two slots.
        self.now.labels[packets].states = 0;
        self.next.make_room(2 * packets + 4);
        let states = self.now.states[..packets + 1].as_chunks::<2>().0;
        let labels = self.now.labels[..packets + 1].as_chunks::<2>().0;
        let (next_states, next_labels) =
            (self.next.states.as_flattened_mut(), &mut self.next.labels[..]);
        let mut kept = 0;
        for (states, labels) in states.iter().zip(labels) {
            let [one, other] = [usize::from(labels[0].board), usize::from(labels[1].board)];
            let tilt = Tilt::of(
                V::from_halves(&states[0], &states[1]),
                V::from_halves(&joined(layouts.cuts[one]), &joined(layouts.cuts[other])),
                V::from_halves(&layouts.drops[one], &layouts.drops[other]),
                V::from_halves(&next_hopes(hopeful, one), &next_hopes(hopeful, other)),
            );

            let mut alive = [0; 2];
            for half in 0..2 {
                let lanes = ((1u64 << (2 * labels[half].states)) - 1) as u16;
                let won = (tilt.wins >> (16 * half)) as u16 & lanes != 0;
                let best = &mut self.moves[usize::from(labels[half].board)];
                *best = select(won, moves, UNSOLVED).min(*best);
                alive[half] =
                    select(*best == UNSOLVED, !(tilt.dead >> (16 * half)) as u16 & lanes, 0);
            }

            let [one, other] = [alive[0].to_le_bytes(), alive[1].to_le_bytes()];
            let early = squeeze(tilt.red.zip_low(tilt.blue), one[0], other[0]);
            let late = squeeze(tilt.red.zip_high(tilt.blue), one[1], other[1]);
            for half in 0..2 {
                let room = &mut next_states[16 * kept..][..32];
                room[..16].copy_from_slice(&early[half]);
                room[2 * (alive[half] as u8).count_ones() as usize..][..16]
                    .copy_from_slice(&late[half]);
                let (board, states) = (labels[half].board, alive[half].count_ones() as u8);
                let spill = Label { board, states: states.wrapping_sub(8) };
                next_labels[kept..][..2].copy_from_slice(&[Label { board, states }, spill]);
                kept += usize::from(states).div_ceil(8);
            }
        }
        kept
    }
}

#[inline(always)]
fn joined([low, high]: [[u8; 8]; 2]) -> [u8; 16] {
    (u128::from(u64::from_le_bytes(high)) << 64 | u128::from(u64::from_le_bytes(low))).to_le_bytes()
}

/// The rows of cells that are hopeful after a tilt along a row, then after one along a column.
#[inline(always)]
fn next_hopes(hopeful: &[PerBoard<u64>; 2], board: usize) -> [u8; 16] {
    joined([hopeful[1][board].to_le_bytes(), hopeful[0][board].to_le_bytes()])
}

/// Moves the chosen states of each half to its front.
#[inline(always)]
fn squeeze<V: Vector>(states: V, low: u8, high: u8) -> [[u8; 16]; 2] {
    states.lookup(V::from_halves(&SQUEEZE[usize::from(low)], &SQUEEZE[usize::from(high)])).halves()
}

static SQUEEZE: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut chosen = 0;
    while chosen < 256 {
        let (mut left, mut at) = (chosen as u8, 0);
        while left != 0 {
            table[chosen][at] = 2 * left.trailing_zeros() as u8;
            table[chosen][at + 1] = table[chosen][at] + 1;
            (left, at) = (left & (left - 1), at + 2);
        }
        chosen += 1;
    }
    table
};
