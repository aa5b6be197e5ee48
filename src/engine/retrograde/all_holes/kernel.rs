//! Searches all holes of one floor, in vectors. It does what [`Tilts::count_wins`] does:
//!
//! ```text
//! won[red][blue] = the holes that red passes over in one tilt, and blue does not
//! repeat, for one move more
//!     for each run, along either axis                                     tilt_along
//!         along[run][blue] = for both directions: won[where red stops][where blue stops],
//!                            less the holes that blue passes over
//!     for each cell of red                                                next_move
//!         won[red] |= along[its run across] | along[its run down]
//!     the bits that this added to `won` are the boards with that answer
//! until it adds none
//! ```
//!
//! The floor's cells are numbered in reading order. A vector is a *row*: a byte for each cell of
//! blue, whose bits are eight holes. A floor needs up to four such *groups* of holes:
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

use super::count_by_moves;
use super::tilts::{DIRECTIONS, Tilts};
use crate::board::set_bits;
use crate::system::simd::{Simd, Vector, with_back_end};

const LANES: usize = 32;

type Row = [u8; LANES];
type Groups = [Row; LANES / 8];

/// The kernel's memory: the holes for which each position is won.
#[derive(Default)]
#[repr(align(32))]
pub(crate) struct WonHoles {
    won: [Groups; LANES],
    /// By axis and by a run's first cell: what is won by a tilt along that run, if blue comes
    /// before red in reading order, and if after. The two differ only where blue is in the run.
    won_along: [[[Groups; 2]; LANES]; 2],
}

const NIBBLE_BIT_COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl WonHoles {
    /// Calls `found` with each number of moves, and the placements that take so many.
    pub fn count_wins(&mut self, simd: Simd, tilts: &Tilts, found: impl FnMut(usize, u64)) {
        with_back_end!(simd, |back_end| self.count_with(back_end, tilts, found), else tilts.count_wins(found));
    }

    #[inline(always)]
    fn count_with<V: Vector>(&mut self, _: V, tilts: &Tilts, found: impl FnMut(usize, u64)) {
        match tilts.cells.div_ceil(8) {
            ..=2 => VectorSearch::<V, 2>::new(tilts, self).run(found),
            3 => VectorSearch::<V, 3>::new(tilts, self).run(found),
            4 => VectorSearch::<V, 4>::new(tilts, self).run(found),
            _ => tilts.count_wins(found),
        }
    }
}

struct VectorSearch<'a, V, const GROUPS: usize> {
    tilts: &'a Tilts,
    memory: &'a mut WonHoles,
    /// By axis: the first cell of each run, and of each in which two marbles have room to move.
    runs: [u64; 2],
    long_runs: [u64; 2],
    /// By direction: where a marble stops, the holes that it passes over, and those that it does not.
    end: [V; 4],
    passed: [[Row; GROUPS]; 4],
    safe: [[V; GROUPS]; 4],
}

#[expect(clippy::needless_range_loop, reason = "plain counted loops are sure to be unrolled")]
impl<'a, V: Vector, const GROUPS: usize> VectorSearch<'a, V, GROUPS> {
    #[inline(always)]
    fn new(tilts: &'a Tilts, memory: &'a mut WonHoles) -> Self {
        let cell = lane_numbers::<V>();
        let floor = V::splat(tilts.cells as u8).exceeds(cell);
        let mut end = [cell; 4];
        let mut passed = [[[0; LANES]; GROUPS]; 4];
        let mut safe = [[floor; GROUPS]; 4];
        for direction in DIRECTIONS {
            end[direction] = load_lanes(&tilts.end[direction]);
            for group in 0..GROUPS {
                for cell in 0..LANES {
                    passed[direction][group][cell] =
                        (tilts.passed[direction][cell] as u32 >> (8 * group)) as u8;
                }
                safe[direction][group] = floor.without(V::load(&passed[direction][group]));
            }
        }
        let mut runs = [0; 2];
        let mut long_runs = [0; 2];
        for axis in 0..2 {
            let first = end[2 * axis].equals(cell) & floor;
            let short = end[2 * axis + 1].equals(load_lanes(&tilts.next[2 * axis + 1]));
            runs[axis] = first.top_bits();
            long_runs[axis] = first.without(short).top_bits();
        }
        VectorSearch { tilts, memory, runs, long_runs, end, passed, safe }
    }

    #[inline(always)]
    fn run(mut self, found: impl FnMut(usize, u64)) {
        // Red passes over its own cell, so `won` has that hole from the start. It is not a board.
        count_by_moves(
            (self.tilts.cells * (self.tilts.cells - 1)) as u64,
            found,
            #[inline(always)]
            |moves| if moves == 1 { self.first_move() } else { self.next_move() },
        );
    }

    /// Finds the wins in one move. Returns the number of bits set in `won`.
    #[inline(always)]
    fn first_move(&mut self) -> u64 {
        let mut counts = [V::splat(0); GROUPS];
        for red in 0..self.tilts.cells.min(LANES) {
            for group in 0..GROUPS {
                let mut won = V::splat(0);
                for direction in DIRECTIONS {
                    won = won
                        | V::splat(self.passed[direction][group][red])
                            & self.safe[direction][group];
                }
                self.memory.won[red][group] = won.bytes();
                counts[group] = counts[group].add(bit_counts(won));
            }
        }
        sum(&counts)
    }

    /// Allows one more move. Returns the number of bits set in `won`.
    #[inline(always)]
    fn next_move(&mut self) -> u64 {
        self.tilt_along(0);
        self.tilt_along(1);
        let WonHoles { won, won_along: [across, down] } = &mut *self.memory;
        let mut counts = [V::splat(0); GROUPS];
        for red in 0..self.tilts.cells.min(LANES) {
            let across = &across[lane(self.tilts.end[0][red])];
            let down = &down[lane(self.tilts.end[2][red])];
            let (reds, blues) = (V::splat(red as u8), lane_numbers());
            let blue_is_on_side = [reds.exceeds(blues), blues.exceeds(reds)];
            for group in 0..GROUPS {
                let mut row = V::load(&won[red][group]);
                for side in 0..2 {
                    let along = V::load(&across[side][group]) | V::load(&down[side][group]);
                    row = row | along & blue_is_on_side[side];
                }
                won[red][group] = row.bytes();
                counts[group] = counts[group].add(bit_counts(row));
            }
        }
        sum(&counts)
    }

    #[inline(always)]
    fn tilt_along(&mut self, axis: usize) {
        let tilts = self.tilts;
        let won = &self.memory.won;
        let along = &mut self.memory.won_along[axis];
        let back = 2 * axis;
        let forward = 2 * axis + 1;
        for first in set_bits(self.runs[axis]).map(|first| first % LANES) {
            let last = lane(tilts.end[forward][first]);
            for group in 0..GROUPS {
                let row = shuffle(&won[first][group], self.end[back]) & self.safe[back][group]
                    | shuffle(&won[last][group], self.end[forward]) & self.safe[forward][group];
                along[first][0][group] = row.bytes();
                along[first][1][group] = row.bytes();
            }
        }
        // A blue in red's own run has just been sent to red's cell, where nothing is won.
        // In truth the two stop side by side, in the order that they had.
        for first in set_bits(self.long_runs[axis]).map(|first| first % LANES) {
            let second = lane(tilts.next[forward][first]);
            let last = lane(tilts.end[forward][first]);
            let second_last = lane(tilts.next[back][last]);
            let run = self.end[back].equals(V::splat(first as u8));
            // Red's and blue's cells, by whether blue is after red, and then by the end of the run.
            let stops =
                [[(second, first), (last, second_last)], [(first, second), (second_last, last)]];
            for group in 0..GROUPS {
                for side in 0..2 {
                    let mut together = V::splat(0);
                    for end in 0..2 {
                        let (red, blue) = stops[side][end];
                        together = together
                            | V::splat(won[red][group][blue]) & self.safe[back + end][group];
                    }
                    let row = &mut along[first][side][group];
                    *row = (V::load(row) | together & run).bytes();
                }
            }
        }
    }
}

/// Gives each lane the byte of the row that `sources` names.
#[inline(always)]
fn shuffle<V: Vector>(row: &Row, sources: V) -> V {
    let halves = row.as_chunks::<16>().0;
    let is_high = sources.exceeds(V::splat(15));
    V::table(&halves[0]).lookup(sources).without(is_high)
        | V::table(&halves[1]).lookup(sources) & is_high
}

#[inline(always)]
fn lane_numbers<V: Vector>() -> V {
    V::load(&std::array::from_fn(|lane| lane as u8))
}

/// Turns a cell into an index that needs no bounds check.
fn lane(cell: u8) -> usize {
    usize::from(cell) % LANES
}

#[inline(always)]
fn load_lanes<V: Vector>(table: &[u8]) -> V {
    V::load(&table.as_chunks().0[0])
}

/// Counts the set bits of each byte. Their sum over all reds still fits a byte: it has at most 31 terms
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
        sum += vector.bytes().iter().map(|&byte| u32::from(byte)).sum::<u32>();
    }
    sum.into()
}
