//! The frontiers of a whole block, moved a level at a time.
//!
//! A *packet* is up to eight states of one board, two bytes each, and zeros for the rest. It fills
//! one part of a vector. A byte shuffle works within a part, so each packet reads its own board's
//! tables with no gather.

use super::last_move::LastMove;
use super::layout::Layouts;
use super::pack::{Packet, SLACK, pack};
use super::tilt::{Tables, Tilt};
use super::{PerBoard, ShuffleTable};
use crate::board::{Answer, Block};
use crate::prefetch::Upcoming;
use crate::simd::{Bytes, Vector};

/// What a tilt made of each packet.
#[derive(Default)]
struct Successors {
    /// The first eight, and the last eight.
    states: [Vec<Packet>; 2],
    boards: Vec<u8>,
    /// These have a bit for each successor.
    dead: Vec<u16>,
    wins: Vec<u16>,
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
    successors: Successors,
    scores: Box<Scores>,
    pub upcoming: Upcoming,
}

impl Frontier {
    pub fn new() -> Frontier {
        let (packets, boards, successors) = Default::default();
        let scores = Box::new(Scores { wins: [0; _], moves: [0; _] });
        Frontier { len: 0, packets, boards, successors, scores, upcoming: Upcoming::default() }
    }

    /// The number of packets.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Gives one packet to each board that takes more than one move.
    #[inline(always)]
    pub fn seed(&mut self, layouts: &Layouts, last_move: &LastMove, count: usize) {
        self.make_room(Block::CAPACITY);
        let (packets, boards) =
            (&mut self.packets[..Block::CAPACITY], &mut self.boards[..Block::CAPACITY]);
        let mut len = 0;
        for board in 0..count.min(Block::CAPACITY) {
            packets[len % Block::CAPACITY] = u128::from(layouts.starts[board]).to_le_bytes();
            boards[len % Block::CAPACITY] = board as u8;
            len += usize::from(last_move.at_once[board] == 0);
        }
        self.len = len;
        for (wins, &at_once) in self.scores.wins.iter_mut().zip(&last_move.at_once[..count]) {
            *wins = at_once as u16;
        }
        self.scores.moves.fill(1);
    }

    /// Each of these packets may split in two.
    #[inline(always)]
    fn make_room(&mut self, packets: usize) {
        if self.packets.len() < 2 * packets + SLACK {
            self.grow(2 * packets + SLACK);
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        let Successors { states: [early, late], boards, dead, wins } = &mut self.successors;
        for packets in [&mut self.packets, early, late] {
            packets.resize(len, [0; 16]);
        }
        self.boards.resize(len, 0);
        boards.resize(len, 0);
        dead.resize(len, 0);
        wins.resize(len, 0);
    }

    #[inline(always)]
    pub fn answer(&self, board: usize) -> Answer {
        Answer((self.scores.moves[board] & !if_zero(self.scores.wins[board])).into())
    }

    /// Makes move number `moves` from every state. This and `repack` are loops of their own,
    /// because one long chain of dependent steps would leave the processor waiting.
    #[inline(always)]
    pub fn tilt<W: Bytes, const FEW: bool>(
        &mut self,
        (layouts, last_move): (&Layouts, &LastMove),
        can_win: &[PerBoard<u64>; 2],
        moves: u16,
    ) {
        self.make_room(self.len);
        let Frontier { len, packets, boards, successors, scores, .. } = self;
        let mut upcoming = self.upcoming;
        // Empty packets fill the last vector.
        let (first_board, end) = (boards[0], len.next_multiple_of(W::PARTS));
        packets[*len..*len + SLACK].fill([0; 16]);
        boards[*len..*len + SLACK].fill(first_board);
        std::mem::swap(boards, &mut successors.boards);

        let Successors { states: [early, late], boards, dead, wins } = successors;
        let inputs = packets[..end].chunks_exact(W::PARTS).zip(boards.chunks_exact(W::PARTS));
        let states = early.chunks_exact_mut(W::PARTS).zip(late.chunks_exact_mut(W::PARTS));
        let bits = dead.chunks_exact_mut(W::PARTS).zip(wins.chunks_exact_mut(W::PARTS));
        let scores = &mut **scores;
        for ((packets, boards), ((early, late), (all_dead, all_wins))) in
            inputs.zip(states.zip(bits))
        {
            // A board takes about four packets, and its text two cache lines.
            upcoming.fetch_lines(W::PARTS / 2);
            let board = |part: usize| usize::from(boards[part]);
            let tables = Tables {
                cuts: tables(|part| layouts.cuts[board(part)]),
                drops: tables(|part| layouts.drops[board(part)]),
                ready: tables(|part| last_move.ready[board(part)]),
                can_win: tables(|part| [can_win[0][board(part)], can_win[1][board(part)]]),
            };
            let Tilt { red, blue, wins, dead } = Tilt::of(W::load_parts(packets), tables);
            if FEW {
                red.zip_low(blue).without(dead.zip_low(dead)).store_parts(early);
            } else {
                red.zip_low(blue).store_parts(early);
                red.zip_high(blue).store_parts(late);
            }
            let (dead, wins): ([u16; 4], [u16; 4]) =
                (bytemuck::cast(dead.top_bits()), bytemuck::cast(wins.top_bits()));
            all_dead.copy_from_slice(&dead[..W::PARTS]);
            all_wins.copy_from_slice(&wins[..W::PARTS]);
            for part in 0..W::PARTS {
                scores.wins[board(part)] |= wins[part];
                scores.moves[board(part)] = moves + 1;
            }
        }
        self.upcoming = upcoming;
    }

    /// For each packet that was tilted: its board, and the successors that live on.
    #[inline(always)]
    pub fn alive(&self) -> impl Iterator<Item = (u8, u16)> {
        self.successors.alive(self.len, &self.scores)
    }

    /// For a packet that was tilted: the successors that one more move wins.
    #[inline(always)]
    pub fn wins(&self, packet: usize) -> u16 {
        self.successors.wins[packet]
    }

    /// The red marble of one of them.
    #[inline(always)]
    pub fn red(&self, packet: usize, successor: usize) -> u8 {
        self.successors.states[successor / 8 % 2][packet][successor % 8 * 2]
    }

    /// Packs the live successors of unsolved boards.
    #[inline(always)]
    pub fn repack<V: Vector, const FEW: bool>(&mut self) {
        let (packets, mut kept) = (&mut self.packets[..], 0);
        let (boards, [early, late]) = (&mut self.boards[..packets.len()], &self.successors.states);
        for ((board, alive), (early, late)) in
            self.successors.alive(self.len, &self.scores).zip(early.iter().zip(late))
        {
            boards[kept..kept + 2].copy_from_slice(&[board; 2]);
            kept += pack::<V, FEW>([early, late], alive, &mut packets[kept..kept + 2]);
        }
        self.len = kept;
    }
}

impl Successors {
    #[inline(always)]
    fn alive(&self, len: usize, scores: &Scores) -> impl Iterator<Item = (u8, u16)> {
        let alive = |(&board, &dead): (&u8, &u16)| {
            (board, !dead & if_zero(scores.wins[usize::from(board)]))
        };
        self.boards[..len].iter().zip(&self.dead).map(alive)
    }
}

/// Sixteen set bits for zero, and none for anything else. An `if` here compiles to a branch.
#[inline(always)]
fn if_zero(bits: u16) -> u16 {
    (u32::from(bits).wrapping_sub(1) >> 16) as u16
}

#[inline(always)]
fn tables<W: Bytes>(table: impl Fn(usize) -> ShuffleTable) -> W {
    W::from_parts(|part| bytemuck::cast(table(part)))
}
