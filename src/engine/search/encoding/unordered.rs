//! The pair as a set: coins that trade places are one state.

use super::Encoding;
use super::floor::FloorNumbers;
use crate::board::{Grid, Position, Puzzle};

/// A state is the index of the two floor numbers in a triangle, `high * (high + 1) / 2 + low`.
///
/// Marbles are not interchangeable. For them a last bit says whether red is the higher, so
/// they have as many states as with `dense`.
#[derive(Default)]
pub(crate) struct Unordered {
    floor: FloorNumbers,
    order_bits: u32,
}

fn triangle(side: u32) -> u32 {
    side * (side + 1) / 2
}

impl Encoding for Unordered {
    const NAME: &'static str = "unordered";

    #[inline]
    fn prepare(&mut self, grid: Grid<'_>) -> u32 {
        self.order_bits = u32::from(grid.puzzle() == Puzzle::Marbles);
        triangle(self.floor.prepare(grid)) << self.order_bits
    }

    #[inline]
    fn encode(&self, [first, second]: Position) -> u32 {
        let first = self.floor.number(first);
        let second = self.floor.number(second);
        let pair = triangle(first.max(second)) + first.min(second);
        pair << self.order_bits | (u32::from(first > second) & self.order_bits)
    }

    #[inline]
    fn decode(&self, state: u32) -> Position {
        let pair = state >> self.order_bits;
        // Solves `triangle(high) <= pair`. The numbers are far below 2^52, so a double is exact.
        let high = (f64::from(8 * pair + 1).sqrt() as u32 - 1) / 2;
        let [low, high] = [self.floor.cell(pair - triangle(high)), self.floor.cell(high)];
        std::hint::select_unpredictable(state & self.order_bits == 1, [high, low], [low, high])
    }
}
