//! Where a marble rolls on a floor that has no hole yet, and the plain searches over all holes.
//!
//! A search keeps, for each position, the set of holes for which it is won. The first tilt wins
//! for the holes that red passes over and blue does not. After that, a position is won for the
//! holes that blue does not pass over, if the tilt leads to a position that is won for them.

use super::floors::FloorShape;
use super::{MAX_CELLS, bits};
use crate::board::low_bits;

/// Left, right, up and down: `2 * axis` goes back along an axis, and `way ^ 1` is the opposite.
pub(super) const WAYS: [usize; 4] = [0, 1, 2, 3];

/// Tables by way and cell. The floor's cells are numbered in reading order.
pub(crate) struct Tilts {
    pub cells: usize,
    /// The next cell that way, or the same one at a wall.
    pub next: [[u8; MAX_CELLS]; 4],
    /// Where a lone marble stops.
    pub end: [[u8; MAX_CELLS]; 4],
    /// The cells that a lone marble passes over, its first and its last included.
    pub passed: [[u64; MAX_CELLS]; 4],
}

impl Tilts {
    pub const EMPTY: Tilts = Tilts {
        cells: 0,
        next: [[0; MAX_CELLS]; 4],
        end: [[0; MAX_CELLS]; 4],
        passed: [[0; MAX_CELLS]; 4],
    };

    #[inline(always)]
    pub fn fill(&mut self, shape: FloorShape, floor: u64) {
        self.cells = floor.count_ones() as usize;
        let continuing = shape.continuing(floor);
        for (cell, bit) in bits(floor).enumerate() {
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

    /// Fills in a cell from the next one that way, which is already done unless it is the same.
    #[inline(always)]
    fn roll_on(&mut self, way: usize, cell: usize) {
        let next = usize::from(self.next[way][cell]);
        // At a wall `next` is this very cell, so these are what the two lines after them read.
        self.end[way][cell] = cell as u8;
        self.passed[way][cell] = 0;
        self.end[way][cell] = self.end[way][next];
        self.passed[way][cell] = self.passed[way][next] | 1 << cell;
    }

    /// Where a marble stops, given where the other begins.
    fn stop(&self, way: usize, own: usize, other: usize) -> usize {
        let end = usize::from(self.end[way][own]);
        let is_behind = self.passed[way][own] >> other & 1 == 1;
        if is_behind { self.next[way ^ 1][end].into() } else { end }
    }

    /// Tells `found` how many placements of the hole and both marbles take each number of moves.
    pub fn count_wins(&self, mut found: impl FnMut(usize, u64)) {
        let cells = self.cells;
        let mut won = vec![0; cells * cells];
        let mut edges = vec![[(0, 0); 4]; cells * cells];
        for (red, blue) in (0..cells).flat_map(|red| (0..cells).map(move |blue| (red, blue))) {
            for way in WAYS.into_iter().filter(|_| red != blue) {
                let safe = !self.passed[way][blue] & !(1 << red);
                let target = self.stop(way, red, blue) * cells + self.stop(way, blue, red);
                won[red * cells + blue] |= self.passed[way][red] & safe;
                edges[red * cells + blue][way] = (target, safe);
            }
        }
        let mut before = won.clone();
        let mut counted = 0;
        for moves in 1.. {
            let total = won.iter().map(|holes| u64::from(holes.count_ones())).sum();
            if total == counted {
                return;
            }
            found(moves, total - counted);
            counted = total;
            before.copy_from_slice(&won);
            for (won, edges) in won.iter_mut().zip(&edges) {
                edges.iter().for_each(|&(target, safe)| *won |= before[target] & safe);
            }
        }
    }

    /// The same for placements of the hole and red, with blue on some other floor.
    #[inline(always)]
    pub fn count_wins_of_red_alone(&self, mut found: impl FnMut(usize, u64)) {
        let mut won = [0; MAX_CELLS];
        let mut counted = 0;
        for moves in 1.. {
            let before = won;
            let mut total = 0;
            for (red, won) in won.iter_mut().enumerate().take(self.cells) {
                for way in WAYS {
                    *won |= self.passed[way][red] | before[usize::from(self.end[way][red])];
                }
                // Red passes over its own cell, where the hole cannot be.
                total += u64::from(won.count_ones() - 1);
            }
            if total == counted {
                return;
            }
            found(moves, total - counted);
            counted = total;
        }
    }
}
