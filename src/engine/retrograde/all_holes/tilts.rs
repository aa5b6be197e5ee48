//! Tables of where a marble rolls on a floor that has no hole yet, and the plain searches over them.

use itertools::iproduct;

use super::floors::FloorShape;
use super::{MAX_CELLS, count_by_moves};
use crate::board::{low_bits, set_bits};

/// Left, right, up and down: `2 * axis` goes back along an axis, and `direction ^ 1` is the opposite.
pub(super) const DIRECTIONS: [usize; 4] = [0, 1, 2, 3];

/// Each table is indexed by direction and cell. The floor's cells are numbered in reading order.
#[derive(bytemuck::Zeroable)]
pub(crate) struct Tilts {
    pub cells: usize,
    /// The next cell in that direction, or the same one at a wall.
    pub next: [[u8; MAX_CELLS]; 4],
    /// Where a lone marble stops.
    pub end: [[u8; MAX_CELLS]; 4],
    /// The cells that a lone marble passes over, its first and its last included.
    pub passed: [[u64; MAX_CELLS]; 4],
}

impl Tilts {
    #[inline(always)]
    pub fn fill(&mut self, shape: FloorShape, floor: u64) {
        self.cells = floor.count_ones() as usize;
        let continuing = shape.continuing(floor);
        for (cell, bit) in set_bits(floor).enumerate() {
            // The cell above has this cell's number, less the floor cells from there to here.
            let since_above =
                ((floor & low_bits(bit)) >> bit.saturating_sub(shape.width)).count_ones();
            for (axis, distance) in [(0, 1), (1, since_above as usize)] {
                let before = cell - distance * (continuing[axis] >> bit & 1) as usize;
                self.next[2 * axis][cell] = before as u8;
                self.next[2 * axis + 1][cell] = cell as u8;
                self.next[2 * axis + 1][before] = cell as u8;
                self.roll_on(2 * axis, cell);
            }
        }
        for cell in (0..self.cells).rev() {
            self.roll_on(1, cell);
            self.roll_on(3, cell);
        }
    }

    /// Fills in a cell from the next one in that direction, which is already done unless it is the same.
    #[inline(always)]
    fn roll_on(&mut self, direction: usize, cell: usize) {
        let next = usize::from(self.next[direction][cell]);
        // At a wall `next` is this very cell, so these are what the two lines after them read.
        self.end[direction][cell] = cell as u8;
        self.passed[direction][cell] = 0;
        self.end[direction][cell] = self.end[direction][next];
        self.passed[direction][cell] = self.passed[direction][next] | 1 << cell;
    }

    /// Finds where a marble stops, given where the other begins.
    fn stop(&self, direction: usize, own: usize, other: usize) -> usize {
        let end = usize::from(self.end[direction][own]);
        let is_behind = self.passed[direction][own] >> other & 1 == 1;
        if is_behind { self.next[direction ^ 1][end].into() } else { end }
    }

    /// Tells `found` how many placements of the hole and both marbles take each number of moves.
    pub fn count_wins(&self, found: impl FnMut(usize, u64)) {
        let cells = self.cells;
        let mut won = vec![0; cells * cells];
        let mut edges = vec![[(0, 0); 4]; cells * cells];
        for (red, blue) in iproduct!(0..cells, 0..cells) {
            for direction in DIRECTIONS.into_iter().filter(|_| red != blue) {
                let safe = !self.passed[direction][blue] & !(1 << red);
                let target =
                    self.stop(direction, red, blue) * cells + self.stop(direction, blue, red);
                won[red * cells + blue] |= self.passed[direction][red] & safe;
                edges[red * cells + blue][direction] = (target, safe);
            }
        }
        let mut before = won.clone();
        count_by_moves(0, found, |_| {
            // The total lags a pass behind, since `won` starts with the wins in one move.
            before.copy_from_slice(&won);
            for (won, edges) in won.iter_mut().zip(&edges) {
                edges.iter().for_each(|&(target, safe)| *won |= before[target] & safe);
            }
            before.iter().map(|holes| u64::from(holes.count_ones())).sum()
        });
    }

    /// Counts the placements of the hole and red in the same manner, with blue on another floor.
    #[inline(always)]
    pub fn count_wins_of_red_alone(&self, found: impl FnMut(usize, u64)) {
        let mut won = [0u64; MAX_CELLS];
        // Red passes over its own cell, so `won` has that hole from the start. It is not a board.
        count_by_moves(
            self.cells as u64,
            found,
            #[inline(always)]
            |_| {
                let before = won;
                for (red, won) in won.iter_mut().enumerate().take(self.cells) {
                    for direction in DIRECTIONS {
                        *won |= self.passed[direction][red]
                            | before[usize::from(self.end[direction][red])];
                    }
                }
                won[..self.cells].iter().map(|holes| u64::from(holes.count_ones())).sum()
            },
        );
    }
}
