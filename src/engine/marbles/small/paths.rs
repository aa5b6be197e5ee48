//! The path to each state of the frontier, in packets that are packed just as the states are.
//!
//! A path is a bit for the first axis, then a bit for each move: 0 forth, 1 back.

use super::PerBoard;
use super::frontier::Frontier;
use super::pack::pack;
use crate::board::Move;
use crate::simd::Vector;

pub(super) struct PathBits {
    now: Vec<[u8; 16]>,
    next: Vec<[u8; 16]>,
    /// Each board's least [`rank`] among its wins.
    best: Box<PerBoard<u16>>,
}

impl PathBits {
    pub fn new() -> PathBits {
        PathBits { now: Vec::new(), next: Vec::new(), best: Box::new([0; _]) }
    }

    /// A seed's first state is about to roll along a row, and its second along a column.
    pub fn seed(&mut self, boards: usize) {
        self.now.clear();
        self.now.resize(boards + 1, (1u128 << 16).to_le_bytes());
        self.best.fill(u16::MAX);
    }

    /// Follows move number `moves`, which the frontier has made and not yet repacked.
    #[inline(always)]
    pub fn follow<V: Vector>(&mut self, frontier: &Frontier, moves: u16) {
        if self.next.len() < 2 * frontier.len() + 4 {
            self.next.resize(2 * frontier.len() + 4, [0; 16]);
        }
        let (next, mut kept) = (self.next.as_flattened_mut(), 0);
        for ((boards, mut wins, alive), paths) in
            frontier.outcomes().zip(self.now.as_chunks::<2>().0)
        {
            while wins != 0 {
                let lane = wins.trailing_zeros() as usize;
                let path = u16::from_le_bytes(paths[lane / 16].as_chunks().0[lane % 16 / 2]);
                let best = &mut self.best[boards[lane / 16]];
                *best = rank(path << 1 | (lane % 2) as u16, moves).min(*best);
                wins &= wins - 1;
            }
            // No path reaches the top bit, so doubling a lane doubles the two paths in it.
            let longer = V::from_halves(&paths[0], &paths[1]).lanes_doubled();
            let twice = V::table(&[0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7]);
            let ways = V::from_lanes(&[1 << 16; 8]);
            let successors =
                [longer.lookup(twice) | ways, longer.lookup(twice | V::splat(8)) | ways];
            kept = pack(successors, alive, next, kept)[1];
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }

    /// The alphabetically first win of a board that is won in `moves`.
    #[inline(always)]
    pub fn path(&self, board: usize, moves: u32) -> impl Iterator<Item = Move> {
        let rank = usize::from(self.best[board]);
        let first = Move::ALL[rank >> (moves - 1) & 3];
        let later = (1..moves).map(move |made| {
            let vertical = first.is_vertical() == (made % 2 == 0);
            [[Move::Left, Move::Right], [Move::Down, Move::Up]][usize::from(vertical)]
                [rank >> (moves - 1 - made) & 1]
        });
        [first].into_iter().chain(later)
    }
}

/// A number that sorts paths of one length as their letters do: the first move's place in
/// `DLRU`, then a bit for each later one, set for the later of its two letters.
#[inline(always)]
fn rank(path: u16, moves: u16) -> u16 {
    let later = moves - 1;
    let first = [Move::Right, Move::Left, Move::Down, Move::Up][usize::from(path >> later) % 4];
    // Forth is `R`, the later letter, on a row, but `D`, the earlier, on a column.
    let on_rows = 0xAAAA >> ((moves + u16::from(first.is_vertical())) % 2);
    (first as u16) << later | (path ^ on_rows) & ((1 << later) - 1)
}
