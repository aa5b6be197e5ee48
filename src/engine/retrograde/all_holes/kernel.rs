//! The search over all holes of one floor, in vectors. It does what [`Tilts::count_wins`] does:
//!
//! ```text
//! won[red][blue] = the holes that red passes over in one tilt, and blue does not
//! repeat, for one move more
//!     for each run, along either axis                                     tilt_along
//!         along[run][blue] = for both ways: won[where red stops][where blue stops],
//!                            less the holes that blue passes over
//!     for each cell of red                                                next_move
//!         won[red] |= along[its run across] | along[its run down]
//!     the bits that this added to `won` are the boards with that answer
//! until it adds none
//! ```
//!
//! The floor's cells are numbered in reading order. A vector is a *row*: a byte for each cell of
//! blue, whose bits are eight holes. A floor needs up to four such *planes* of holes:
//!
//! ```text
//!                     lane 0             lane 1                  lane 31
//! won[red][0]    | blue on cell 0 | blue on cell 1 | ... | blue on cell 31 |   holes 0 to 7
//! won[red][1]    |                |                | ... |                 |   holes 8 to 15
//! ```
//!
//! A *run* is a stretch of floor along one axis. A tilt takes every red of a run to the same end,
//! so one row of `won` serves the whole run, and one shuffle of that row moves every blue:
//!
//! ```text
//! ######
//! #012##      blue's cell            0 1 2 3 4 5
//! #3#45#      end[right]             2 2 2 3 5 5     the lanes that the shuffle takes
//! ######      the runs across        012, 3 and 45
//! ```

use super::bits;
use super::tilts::{Tilts, WAYS};
use crate::system::simd::{Kernel, Vector};

const LANES: usize = 32;

/// `found` hears each number of moves, and how many placements take it.
pub(crate) struct CountWins<'a, F> {
    pub tilts: &'a Tilts,
    pub rows: &'a mut Rows,
    pub found: F,
}

type Row = [u8; LANES];
type Planes = [Row; LANES / 8];

/// The kernel's memory.
#[derive(Default)]
#[repr(align(32))]
pub(crate) struct Rows {
    won: [Planes; LANES],
    /// By axis and by a run's first cell: what is won by a tilt along that run, if blue comes
    /// before red in reading order, and if after. The two differ only where blue is in the run.
    won_along: [[[Planes; 2]; LANES]; 2],
}

/// By red's cell: the lanes before it, and the lanes after it.
static AROUND: [[Row; 2]; LANES] = {
    let mut masks = [[[0; LANES]; 2]; LANES];
    let mut at = 0;
    while at < LANES * LANES {
        let red = at / LANES;
        let blue = at % LANES;
        masks[red][(blue > red) as usize][blue] = if blue == red { 0 } else { 0xFF };
        at += 1;
    }
    masks
};

const LANE_NUMBERS: Row = {
    let mut numbers = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        numbers[lane] = lane as u8;
        lane += 1;
    }
    numbers
};

const NIBBLE_BIT_COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl<F: FnMut(usize, u64)> Kernel for CountWins<'_, F> {
    type Output = ();

    fn portable(self) {
        self.tilts.count_wins(self.found);
    }

    #[inline(always)]
    fn vector<V: Vector>(self) {
        let CountWins { tilts, rows, found } = self;
        match tilts.cells.div_ceil(8) {
            ..=2 => Search::<V, 2>::new(tilts, rows).run(found),
            3 => Search::<V, 3>::new(tilts, rows).run(found),
            4 => Search::<V, 4>::new(tilts, rows).run(found),
            _ => tilts.count_wins(found),
        }
    }
}

struct Search<'a, V, const PLANES: usize> {
    tilts: &'a Tilts,
    rows: &'a mut Rows,
    /// By axis: the first cell of each run, and of each in which two marbles have room to move.
    runs: [u64; 2],
    long_runs: [u64; 2],
    /// By way: where a marble stops, the holes that it passes over, and those that it does not.
    end: [V; 4],
    passed: [[Row; PLANES]; 4],
    safe: [[V; PLANES]; 4],
}

#[expect(clippy::needless_range_loop, reason = "plain counted loops are sure to be unrolled")]
impl<'a, V: Vector, const PLANES: usize> Search<'a, V, PLANES> {
    #[inline(always)]
    fn new(tilts: &'a Tilts, rows: &'a mut Rows) -> Self {
        let cell = V::load(&LANE_NUMBERS);
        let floor = V::splat(tilts.cells as u8).exceeds(cell);
        let mut end = [cell; 4];
        let mut passed = [[[0; LANES]; PLANES]; 4];
        let mut safe = [[floor; PLANES]; 4];
        for way in WAYS {
            end[way] = load_lanes(&tilts.end[way]);
            for plane in 0..PLANES {
                for cell in 0..LANES {
                    passed[way][plane][cell] =
                        (tilts.passed[way][cell] as u32 >> (8 * plane)) as u8;
                }
                safe[way][plane] = floor.without(V::load(&passed[way][plane]));
            }
        }
        let mut runs = [0; 2];
        let mut long_runs = [0; 2];
        for axis in 0..2 {
            let first = end[2 * axis].equals(cell) & floor;
            let short = end[2 * axis + 1].equals(load_lanes(&tilts.next[2 * axis + 1]));
            runs[axis] = first.bits().into();
            long_runs[axis] = first.without(short).bits().into();
        }
        Search { tilts, rows, runs, long_runs, end, passed, safe }
    }

    #[inline(always)]
    fn run(mut self, mut found: impl FnMut(usize, u64)) {
        // Red passes over its own cell, so `won` has that hole from the start. It is no board.
        let mut counted = (self.tilts.cells * (self.tilts.cells - 1)) as u64;
        let mut total = self.first_move();
        let mut moves = 1;
        while total > counted {
            found(moves, total - counted);
            counted = total;
            total = self.next_move();
            moves += 1;
        }
    }

    /// Gives the number of bits set in `won`.
    #[inline(always)]
    fn first_move(&mut self) -> u64 {
        let mut counts = [V::splat(0); PLANES];
        for red in 0..self.tilts.cells.min(LANES) {
            for plane in 0..PLANES {
                let mut won = V::splat(0);
                for way in WAYS {
                    won = won | V::splat(self.passed[way][plane][red]) & self.safe[way][plane];
                }
                self.rows.won[red][plane] = won.bytes();
                counts[plane] = counts[plane].add(bit_counts(won));
            }
        }
        sum(&counts)
    }

    /// Allows one more move. Gives the number of bits set in `won`.
    #[inline(always)]
    fn next_move(&mut self) -> u64 {
        self.tilt_along(0);
        self.tilt_along(1);
        let Rows { won, won_along: [across, down] } = &mut *self.rows;
        let mut counts = [V::splat(0); PLANES];
        for red in 0..self.tilts.cells.min(LANES) {
            let across = &across[lane(self.tilts.end[0][red])];
            let down = &down[lane(self.tilts.end[2][red])];
            for plane in 0..PLANES {
                let mut row = V::load(&won[red][plane]);
                for side in 0..2 {
                    let along = V::load(&across[side][plane]) | V::load(&down[side][plane]);
                    row = row | along & V::load(&AROUND[red][side]);
                }
                won[red][plane] = row.bytes();
                counts[plane] = counts[plane].add(bit_counts(row));
            }
        }
        sum(&counts)
    }

    #[inline(always)]
    fn tilt_along(&mut self, axis: usize) {
        let tilts = self.tilts;
        let won = &self.rows.won;
        let along = &mut self.rows.won_along[axis];
        let back = 2 * axis;
        let forth = 2 * axis + 1;
        for first in bits(self.runs[axis]).map(|first| first % LANES) {
            let last = lane(tilts.end[forth][first]);
            for plane in 0..PLANES {
                let row = shuffle(&won[first][plane], self.end[back]) & self.safe[back][plane]
                    | shuffle(&won[last][plane], self.end[forth]) & self.safe[forth][plane];
                along[first][0][plane] = row.bytes();
                along[first][1][plane] = row.bytes();
            }
        }
        // A blue in red's own run has just been sent to red's cell, where nothing is won.
        // In truth the two stop side by side, in the order that they had.
        for first in bits(self.long_runs[axis]).map(|first| first % LANES) {
            let second = lane(tilts.next[forth][first]);
            let last = lane(tilts.end[forth][first]);
            let second_last = lane(tilts.next[back][last]);
            let run = self.end[back].equals(V::splat(first as u8));
            // Red's and blue's cells, by whether blue is after red, and then by way.
            let stops =
                [[(second, first), (last, second_last)], [(first, second), (second_last, last)]];
            for plane in 0..PLANES {
                for side in 0..2 {
                    let mut together = V::splat(0);
                    for way in 0..2 {
                        let (red, blue) = stops[side][way];
                        together = together
                            | V::splat(won[red][plane][blue]) & self.safe[back + way][plane];
                    }
                    let row = &mut along[first][side][plane];
                    *row = (V::load(row) | together & run).bytes();
                }
            }
        }
    }
}

/// For each lane, the byte of the row that `sources` names.
#[inline(always)]
fn shuffle<V: Vector>(row: &Row, sources: V) -> V {
    let halves = row.as_chunks::<16>().0;
    let is_high = sources.exceeds(V::splat(15));
    V::table(&halves[0]).lookup(sources).without(is_high)
        | V::table(&halves[1]).lookup(sources) & is_high
}

/// A cell as an index that needs no bounds check.
#[inline(always)]
fn lane(cell: u8) -> usize {
    usize::from(cell) % LANES
}

#[inline(always)]
fn load_lanes<V: Vector>(table: &[u8]) -> V {
    V::load(&table.as_chunks().0[0])
}

/// The set bits of each byte. Their sum over all reds still fits a byte: it has at most 31 terms
/// of 8, since red and blue never share a cell.
#[inline(always)]
fn bit_counts<V: Vector>(bytes: V) -> V {
    let table = V::table(&NIBBLE_BIT_COUNTS);
    table.lookup(bytes & V::splat(15)).add(table.lookup(bytes.high_nibbles()))
}

#[inline(always)]
fn sum<V: Vector>(vectors: &[V]) -> u64 {
    let mut sum = 0u32;
    for vector in vectors {
        for byte in &vector.bytes() {
            sum += u32::from(*byte);
        }
    }
    sum.into()
}
