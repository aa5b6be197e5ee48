//! The last move of a win, which need not be made to be known.
//!
//! ```text
//! #.R..O.B#    Red is in a run that leads into the hole, and blue is not in that run:
//! ```
//! so one more tilt wins. Seeing that saves each search its last level, which is its widest.

use super::bound::Bound;
use super::layout::{FIRST_COLUMN, LAST_COLUMN, Layouts, transpose};
use super::{PerBoard, ShuffleTable};
use crate::board::Block;

#[derive(bytemuck::Zeroable)]
pub(super) struct LastMove {
    /// A byte for each line: the marble that stops on it in a run that leads into the hole, with
    /// the top bit set if that is past the hole. If there is none,
    /// this is a sentinel that matches no state.
    pub ready: PerBoard<ShuffleTable>,
    /// A bit for each axis along which the first move wins.
    pub at_once: PerBoard<u64>,
}

impl LastMove {
    #[inline(always)]
    pub fn compute(&mut self, layouts: &Layouts, bound: &Bound, count: usize) {
        const OFFSETS: u64 = 0x7060_5040_3020_1000;
        let [in_column, in_row] = bound.can_win(1);
        for board in 0..count.min(Block::CAPACITY) {
            let (row, col) = layouts.piece(board, 2);
            let marbles = |line: u64, hole: u64, vertical: u64| {
                OFFSETS
                    | (line * FIRST_COLUMN)
                    | (vertical & FIRST_COLUMN) << 3
                    | LAST_COLUMN << (8 * hole)
            };
            self.ready[board] = [
                marbles(col, row, in_column[board] >> col),
                marbles(row, col, !transpose(in_row[board]) >> row),
            ];
        }
        for board in 0..count.min(Block::CAPACITY) {
            let red = layouts.bit(board, 0);
            let blue = layouts.bit(board, 1);
            let hole = layouts.bit(board, 2);
            let same_side = u64::from((red < hole) == (blue < hole));
            let wins = |cells: u64| cells >> red & !(cells >> blue & same_side) & 1;
            self.at_once[board] = wins(in_row[board]) | wins(in_column[board]) << 1;
        }
    }
}
