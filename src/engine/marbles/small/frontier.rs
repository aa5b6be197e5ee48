//! The frontiers of a whole block, moved a level at a time.
//!
//! A *packet* is up to eight states of one board, two bytes each, and zeros for the rest. It fills
//! one part of a vector. A byte shuffle works within a part, so each packet reads its own board's
//! tables with no gather.

use super::last_move::LastMove;
use super::layout::Layouts;
use super::pack::{GROUP, Packet, Room, pack};
use super::tilt::{Tables, Tilt};
use super::{PerBoard, ShuffleTable};
use crate::board::{Answer, Block};
use crate::system::prefetch::Upcoming;
use crate::system::simd::{Bytes, Vector};

/// What a tilt made of a group of packets.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Successors {
    /// The first eight of each packet, and the last eight.
    states: [[Packet; GROUP]; 2],
    /// These have a bit for each successor.
    pub dead: [u16; GROUP],
    pub wins: [u16; GROUP],
    pub boards: [u8; GROUP],
}

/// Each board's progress toward a win.
#[derive(Clone)]
pub(super) struct Scores {
    /// The states from which one more move wins. Any ends a board's search.
    pub wins: PerBoard<u16>,
    /// A mask that is all ones until the end of the level that brings a win.
    open: PerBoard<u16>,
    /// One more than the moves made, which after a win is the answer.
    moves: PerBoard<u16>,
}

#[derive(Default)]
pub(super) struct Frontier {
    len: usize,
    packets: Vec<Packet>,
    boards: Vec<u8>,
    successors: Vec<Successors>,
    pub scores: Scores,
    pub upcoming: Upcoming,
}

impl Frontier {
    /// The number of packets.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Gives one packet to each of the first boards that is wanted.
    #[inline(always)]
    pub fn seed(&mut self, layouts: &Layouts, count: usize, is_wanted: impl Fn(usize) -> bool) {
        self.make_room(Block::CAPACITY);
        let packets = &mut self.packets[..Block::CAPACITY];
        let boards = &mut self.boards[..Block::CAPACITY];
        let mut len = 0;
        for board in 0..count.min(Block::CAPACITY) {
            packets[len % Block::CAPACITY] = u128::from(layouts.starts[board]).to_le_bytes();
            boards[len % Block::CAPACITY] = board as u8;
            len += usize::from(is_wanted(board));
        }
        self.len = len;
    }

    /// Makes room for so many packets, each of which may split in two.
    #[inline(always)]
    fn make_room(&mut self, packets: usize) {
        let len = 2 * packets + 4 * GROUP;
        if self.packets.len() < len {
            self.packets.resize(len, [0; 16]);
            self.boards.resize(len, 0);
            self.successors.resize(len.div_ceil(2 * GROUP), Successors::default());
        }
    }

    /// Makes move number `moves` from every state. This and `repack` are loops of their own,
    /// because one long chain of dependent steps would leave the processor waiting.
    ///
    /// `FEW` says that no packet has more than four states, and `PAST_WINS` that some may win.
    #[inline(always)]
    pub fn tilt<W: Bytes, const FEW: bool, const PAST_WINS: bool>(
        &mut self,
        (layouts, last_move): (&Layouts, &LastMove),
        can_win: &[PerBoard<u64>; 2],
        moves: u16,
    ) {
        self.make_room(self.len);
        let Frontier { len, packets, boards, successors, scores, .. } = self;
        // Empty packets fill the last group.
        let first_board = boards[0];
        let mut upcoming = self.upcoming;
        packets[*len..*len + GROUP].fill([0; 16]);
        boards[*len..*len + GROUP].fill(first_board);

        let groups = packets.as_chunks::<GROUP>().0.iter().zip(boards.as_chunks::<GROUP>().0);
        for ((packets, boards), successors) in groups.zip(&mut successors[..len.div_ceil(GROUP)]) {
            // A board takes about four packets, and its text two cache lines.
            upcoming.fetch_lines(2);
            successors.boards = *boards;
            for vector in 0..GROUP / W::PARTS {
                let first = vector * W::PARTS;
                let board = |part: usize| usize::from(boards[first + part]);
                let tables = Tables {
                    cuts: tables(|part| layouts.cuts[board(part)]),
                    drops: tables(|part| layouts.drops[board(part)]),
                    ready: tables(|part| last_move.ready[board(part)]),
                    can_win: tables(|part| [can_win[0][board(part)], can_win[1][board(part)]]),
                };
                let tilt = Tilt::of::<PAST_WINS>(W::load_parts(&packets[first..]), tables);
                let wins = successors.set::<W, FEW>(first, tilt);
                for (part, wins) in wins[..W::PARTS].iter().enumerate().filter(|_| !PAST_WINS) {
                    scores.wins[board(part)] += wins.count_ones() as u16;
                }
            }
        }
        self.upcoming = upcoming;
        self.scores.end_level(moves);
    }

    /// Gives the successors of the packets that were tilted, and the scores.
    #[inline(always)]
    pub fn successors(&mut self) -> (&mut [Successors], &Scores) {
        (&mut self.successors[..self.len.div_ceil(GROUP)], &self.scores)
    }

    /// Packs the live successors of unsolved boards.
    #[inline(always)]
    pub fn repack<V: Vector, const FEW: bool>(&mut self) {
        let packets = &mut self.packets[..];
        let mut kept = 0;
        let boards = &mut self.boards[..packets.len()];
        for successors in &self.successors[..self.len.div_ceil(GROUP)] {
            let room: &mut Room = packets[kept..].first_chunk_mut().expect("room for a group");
            let boards = &mut boards[kept..][..2 * GROUP];
            let mut filled = 0;
            for packet in 0..GROUP {
                let [early, late] = &successors.states;
                let alive = successors.alive(packet, &self.scores);
                boards[filled..filled + 2].fill(successors.boards[packet]);
                filled +=
                    pack::<V, FEW>([&early[packet], &late[packet]], alive, &mut room[filled..]);
            }
            kept += filled;
        }
        self.len = kept;
    }
}

impl Default for Scores {
    fn default() -> Scores {
        Scores { wins: [0; _], open: [0; _], moves: [0; _] }
    }
}

impl Scores {
    /// Sets the scores as they are before any move.
    #[inline(always)]
    pub fn start(&mut self, last_move: &LastMove, count: usize) {
        for (wins, &at_once) in self.wins.iter_mut().zip(&last_move.at_once[..count]) {
            *wins = u16::from(at_once != 0);
        }
        self.open.fill(u16::MAX);
        self.end_level(0);
    }

    /// Forgets the wins, so that every board's search can go on.
    #[inline(always)]
    pub fn reopen(&mut self) {
        (self.wins, self.open) = ([0; _], [u16::MAX; _]);
    }

    /// Closes the boards that were won. A pass over all boards costs less than a store for each
    /// packet.
    #[inline(always)]
    fn end_level(&mut self, moves: u16) {
        for board in 0..Block::CAPACITY {
            let open = self.open[board];
            self.moves[board] = self.moves[board] & !open | (moves + 1) & open;
            self.open[board] = if self.wins[board] == 0 { u16::MAX } else { 0 };
        }
    }

    #[inline(always)]
    pub fn answer(&self, board: usize) -> Answer {
        Answer((self.moves[board] & !self.open[board]).into())
    }
}

impl Successors {
    /// Takes a vector's packets, from number `first` on, and gives their wins.
    #[inline(always)]
    fn set<W: Bytes, const FEW: bool>(&mut self, first: usize, tilt: Tilt<W>) -> [u16; GROUP] {
        let Tilt { red, blue, wins, dead } = tilt;
        let [early, late] = &mut self.states;
        if FEW {
            red.zip_low(blue).without(dead.zip_low(dead)).store_parts(&mut early[first..]);
        } else {
            red.zip_low(blue).store_parts(&mut early[first..]);
            red.zip_high(blue).store_parts(&mut late[first..]);
        }
        let [dead, wins]: [[u16; GROUP]; 2] = bytemuck::cast([dead.top_bits(), wins.top_bits()]);
        self.dead[first..][..W::PARTS].copy_from_slice(&dead[..W::PARTS]);
        self.wins[first..][..W::PARTS].copy_from_slice(&wins[..W::PARTS]);
        wins
    }

    /// Gives red and blue of the successor with bit `16 * packet + successor`.
    #[inline(always)]
    pub fn marbles(&self, bit: usize) -> [u8; 2] {
        self.states[bit / 8 % 2][bit / 16 % GROUP].as_chunks().0[bit % 8]
    }

    /// Gives a bit for each successor of a packet that lives on.
    #[inline(always)]
    pub fn alive(&self, packet: usize, scores: &Scores) -> u16 {
        !self.dead[packet] & scores.open[usize::from(self.boards[packet])]
    }
}

#[inline(always)]
fn tables<W: Bytes>(table: impl Fn(usize) -> ShuffleTable) -> W {
    W::from_parts(|part| bytemuck::cast(table(part)))
}
