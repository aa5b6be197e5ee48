//! The path to each state of the frontier, in packets that are packed just as the states are.
//!
//! A path is a bit for the first axis, then a bit for each move: 0 forth, 1 back.

use super::frontier::Frontier;
use super::last_move::LastMove;
use super::layout::Layouts;
use super::pack::{GROUP, Packet, pack};
use crate::board::set_bits;
use crate::engine::marbles::PackedPath;
use crate::system::simd::Vector;

#[derive(Default)]
pub(super) struct PathBits {
    now: Vec<Packet>,
    next: Vec<Packet>,
    /// The first of each board's wins.
    pub best: Vec<PackedPath>,
}

impl PathBits {
    /// A seed's first state is about to roll along a row, and its second along a column.
    #[inline(always)]
    pub fn seed(&mut self, layouts: &Layouts, last_move: &LastMove, boards: usize) {
        self.now.clear();
        self.now.resize(boards + GROUP, (1u128 << 16).to_le_bytes());
        self.best.resize(boards, PackedPath::NONE);
        for (board, best) in self.best.iter_mut().enumerate() {
            // Red cannot be in line with the hole along both axes.
            let axis = last_move.at_once[board] >> 1;
            let back = u16::from(layouts.bit(board, 0) > layouts.bit(board, 2));
            let path = packed((axis as u16) << 1 | back, 1);
            *best = if last_move.at_once[board] == 0 { PackedPath::NONE } else { path };
        }
    }

    /// Follows move number `moves`, which the frontier has made and not yet repacked.
    #[inline(always)]
    pub fn follow<V: Vector, const FEW: bool>(
        &mut self,
        frontier: &mut Frontier,
        layouts: &Layouts,
        moves: u16,
    ) {
        if self.next.len() < 2 * frontier.len() + 4 * GROUP {
            self.next.resize(2 * frontier.len() + 4 * GROUP, [0; 16]);
        }
        let mut kept = 0;
        let (groups, scores) = frontier.successors();
        for (at, paths) in self.now[..GROUP * groups.len()].iter().enumerate() {
            let successors = &groups[at / GROUP];
            let packet = at % GROUP;
            let board = usize::from(successors.boards[packet]);
            for successor in set_bits(successors.wins[packet].into()) {
                let path = u16::from_le_bytes(paths.as_chunks().0[successor / 2]) << 1
                    | successor as u16 & 1;
                let last = u16::from(
                    layouts.is_past_hole(board, successors.marbles(16 * packet + successor)[0]),
                );
                self.best[board] = self.best[board].min(packed(path << 1 | last, moves + 1));
            }
            // Each path is doubled, and then written twice: for the tilt forth, and with a 1 for
            // the tilt back.
            let mut longer = [0u32; 8];
            for (pair, &path) in longer.iter_mut().zip(paths.as_chunks().0) {
                *pair = u32::from(u16::from_le_bytes(path)) * 0x0002_0002 + (1 << 16);
            }
            let [early, late]: [Packet; 2] = bytemuck::cast(longer);
            kept += pack::<V, FEW>(
                [&early, &late],
                successors.alive(packet, scores),
                &mut self.next[kept..],
            );
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }
}

#[inline(always)]
fn packed(path: u16, moves: u16) -> PackedPath {
    let starts_vertical = path >> moves == 1;
    // Forth is `R`, the later letter, on a row, but `D`, the earlier, on a column.
    let on_rows = 0xAAAA >> u32::from(starts_vertical);
    PackedPath::new(starts_vertical, path << (16 - moves) ^ on_rows)
}
