//! The marbles census: one search for each connected floor, up to symmetry, with every hole at once.
//!
//! No marble can leave the floor that it starts on. So each connected floor is searched once, and
//! stands for every way to fill the cells that do not touch it:
//!
//! ```text
//! #######
//! #...#?#     .  a connected floor, with the hole somewhere on it
//! #.#..##     #  its neighbours, which must be walls
//! #..#.##     ?  8 cells that may be anything
//! ###?#?#
//! #?????#     both marbles on the floor    each placement counts 2^8 times
//! #######     blue on a ?                  red rolls alone; each placement counts 8 * 2^7 times
//!             red on a ?                   no win
//! ```
//!
//! An 8x8 board has 2^36 wall patterns, but only 1,732,082,741 connected floors.

#[cfg(test)]
mod tests;

use std::ops::Range;

use bytemuck::Zeroable;

use super::Counter;
use super::histogram::Histogram;
use super::patterns::{Patterns, shuffled};
use crate::board::{UnpackedBoard, set_bits};
use crate::engine::retrograde::all_holes::{FloorShape, Floors, Tilts, WonHoles};
use crate::engine::retrograde::{BackwardSearch, MarblesSearch};
use crate::system::simd::BitPacker;
use crate::system::{Monitor, Result, Simd, with_cpu_features};

/// A unit of work is one way to fill the *rim*, with all the floors that fill it so.
///
/// The rim is the outer cells. Every symmetry maps it to itself, so most floors are known to have
/// a lower image before they are listed.
pub(super) struct MarblesCensus {
    patterns: Patterns,
    shape: FloorShape,
    rim: u64,
    simd: Simd,
}

type Scratch = (Tilts, WonHoles);

impl MarblesCensus {
    pub fn new(patterns: Patterns) -> MarblesCensus {
        let cells = patterns.cells.len();
        // The rim gives enough units for even shards, and few enough that listing them costs little.
        let mut rim = 0u64;
        let wanted = (2 * cells / 3).min(24);
        for cell in 0..cells {
            if (rim.count_ones() as usize) < wanted {
                rim |= patterns.with_images(1 << cell);
            }
        }
        let shape = FloorShape::new(patterns.blank.rows - 2, patterns.blank.cols - 2);
        MarblesCensus { patterns, shape, rim, simd: Simd::best() }
    }

    /// Lists the lowest image of each floor of these units, with its number of images.
    #[inline(always)]
    fn floors(&self, units: Range<u64>) -> impl Iterator<Item = (u64, u64)> {
        let patterns = &self.patterns;
        let floors_of_unit = move |unit| {
            let on_rim =
                BitPacker::new(self.simd).spread(shuffled(unit, self.unit_bits()), self.rim);
            let fixing_rim = patterns.fixing_if_lowest(on_rim, patterns.symmetries())?;
            let floors = Floors::between(self.shape, on_rim, on_rim | self.shape.all & !self.rim);
            Some(floors.filter_map(move |floor| {
                Some((floor, patterns.image_count(patterns.fixing_if_lowest(floor, fixing_rim)?)))
            }))
        };
        units.filter_map(floors_of_unit).flatten()
    }

    /// Counts every board whose hole lies on this floor, or on one of its `images`.
    #[inline(always)]
    fn count_floor(
        &self,
        floor: u64,
        images: u64,
        (tilts, memory): &mut Scratch,
        histogram: &mut Histogram,
    ) {
        // The floor's neighbours are walls. The cells beyond them may be anything.
        let free = u64::from((self.shape.all & !self.shape.with_neighbours(floor)).count_ones());
        let marbles_placed = [1, free, free * free.saturating_sub(1)];
        let [none_beyond, one_beyond, both_beyond] =
            [0, 1, 2].map(|beyond| (images * marbles_placed[beyond]) << free >> beyond);

        let holes = u64::from(floor.count_ones());
        let second = holes - 1;
        let third = holes.saturating_sub(2);
        histogram.boards +=
            holes * (second * third * none_beyond + 2 * second * one_beyond + both_beyond);

        // Red can win only from the hole's own floor.
        tilts.fill(self.shape, floor);
        let found = |moves, placements| histogram.add_won(floor, moves, placements * none_beyond);
        memory.count_wins(self.simd, tilts, found);
        if free > 0 {
            tilts.count_wins_of_red_alone(|moves, placements| {
                histogram.add_won(floor, moves, placements * one_beyond);
            });
        }
    }
}

impl Counter for MarblesCensus {
    fn unit_bits(&self) -> usize {
        self.rim.count_ones() as usize
    }

    fn count(&self, units: Range<u64>, monitor: &Monitor) -> Result<Histogram> {
        let mut histogram = Histogram::default();
        let mut scratch = (Tilts::zeroed(), WonHoles::default());
        with_cpu_features!(self.simd, {
            for (floor, images) in self.floors(units) {
                monitor.check()?;
                self.count_floor(floor, images, &mut scratch, &mut histogram);
            }
            Ok(histogram)
        })
    }

    fn hardest_board(&self, floor: u64) -> Option<UnpackedBoard> {
        // The cells beyond the walls stay open, in case blue has to be there.
        let mut layout = self.patterns.layout(self.shape.with_neighbours(floor) & !floor);
        let mut search = MarblesSearch::default();
        let boards = set_bits(floor).filter_map(|hole| {
            layout.pieces[2] = self.patterns.cells[hole];
            Some((search.place_hardest(&mut layout)?, layout.clone()))
        });
        boards.max_by_key(|(moves, _)| *moves).map(|(_, board)| board)
    }
}
