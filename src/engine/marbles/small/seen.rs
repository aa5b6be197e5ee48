//! The positions that each board has reached, for searches that no bound keeps small.

use super::frontier::Successors;
use super::layout::Layouts;
use super::pack::GROUP;
use crate::board::{Block, set_bits};

/// Holds a word for each board and each cell of red, with a bit for each cell of blue.
#[derive(Default)]
pub(super) struct Seen(Vec<[u64; 64]>);

impl Seen {
    /// Forgets all of a board's positions but its start.
    #[inline(always)]
    pub fn start(&mut self, layouts: &Layouts, board: usize) {
        if self.0.is_empty() {
            self.0 = vec![[0; 64]; Block::CAPACITY];
        }
        self.0[board] = [0; 64];
        self.0[board][layouts.bit(board, 0) as usize] = 1 << layouts.bit(board, 1);
    }

    /// Adds the live successors, and strikes out those that were there.
    #[inline(always)]
    pub fn sift(&mut self, groups: &mut [Successors]) {
        let seen = &mut self.0[..Block::CAPACITY];
        for successors in groups {
            let mut dead: u64 = bytemuck::cast(successors.dead);
            for bit in set_bits(!dead) {
                let [red, blue] = successors.marbles(bit);
                let board = usize::from(successors.boards[bit / 16 % GROUP]);
                let word = &mut seen[board][usize::from(CELLS[usize::from(red)]) % 64];
                let blue = CELLS[usize::from(blue)].into();
                dead |= (word.wrapping_shr(blue) & 1) << bit;
                *word |= 1u64.wrapping_shl(blue);
            }
            successors.dead = bytemuck::cast(dead);
        }
    }

    #[inline(always)]
    pub fn count(&self, board: usize) -> u32 {
        self.0[board].iter().map(|word| word.count_ones()).sum()
    }
}

/// The cell of each marble, whichever its axis.
static CELLS: [u8; 256] = {
    let mut cells = [0; 256];
    let mut marble = 0;
    while marble < 128 {
        let line = marble % 8;
        let offset = marble / 16;
        cells[marble as usize] =
            if marble & 8 == 0 { 8 * line + offset } else { 8 * offset + line };
        marble += 1u8;
    }
    cells
};
