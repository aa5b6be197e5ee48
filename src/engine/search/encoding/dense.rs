//! Floor cells alone are numbered, so walls take no room in the visited table.

use super::Encoding;
use super::floor::FloorNumbers;
use crate::board::{Grid, Position};

/// A state is `first * floors + second`. The numbers come from a table built for each board.
#[derive(Default)]
pub(crate) struct Dense {
    floor: FloorNumbers,
    floors: u32,
}

impl Encoding for Dense {
    const NAME: &'static str = "dense";

    #[inline]
    fn prepare(&mut self, grid: Grid<'_>) -> u32 {
        self.floors = self.floor.prepare(grid);
        self.floors * self.floors
    }

    #[inline]
    fn encode(&self, [first, second]: Position) -> u32 {
        self.floor.number(first) * self.floors + self.floor.number(second)
    }

    #[inline]
    fn decode(&self, state: u32) -> Position {
        [self.floor.cell(state / self.floors), self.floor.cell(state % self.floors)]
    }
}
