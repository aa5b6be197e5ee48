//! The marbles census: one search for each connected floor, up to symmetry, with every hole at
//! once. `docs/records.md` draws both ideas.

#[cfg(test)]
mod tests;

use std::ops::Range;

use super::Method;
use super::histogram::Histogram;
use super::patterns::{BitMapping, Patterns, shuffled};
use crate::board::{Puzzle, UnpackedBoard};
use crate::engine::retrograde::all_holes::{CountWins, FloorShape, Floors, Rows, Tilts, bits};
use crate::engine::retrograde::{BackwardSearch, MarblesSearch};
use crate::system::error::Result;
use crate::system::progress::Monitor;
use crate::system::simd::Simd;

/// A unit of work is one way to fill the *rim*, with all the floors that fill it so.
///
/// The rim is the outer cells. Every symmetry maps it to itself, so most floors are known to have
/// a lower image before they are listed.
pub(super) struct MarblesCensus {
    patterns: Patterns,
    shape: FloorShape,
    rim: u64,
    onto_rim: BitMapping,
    simd: Simd,
}

impl MarblesCensus {
    pub fn new(rows: usize, cols: usize, simd: Simd) -> MarblesCensus {
        let patterns = Patterns::new(Puzzle::Marbles, rows, cols);
        let cells = patterns.cells().len();
        // Enough units for even shards, and few enough that going through them costs little.
        let mut rim = 0u64;
        let wanted = (2 * cells / 3).min(24);
        for cell in 0..cells {
            if (rim.count_ones() as usize) < wanted {
                rim |= patterns.with_images(1 << cell);
            }
        }
        let onto_rim = BitMapping::new(&bits(rim).collect::<Vec<_>>());
        MarblesCensus { patterns, shape: FloorShape::new(rows - 2, cols - 2), rim, onto_rim, simd }
    }

    /// Calls `each` with the lowest image of each floor of these units, and its number of images.
    #[inline(always)]
    fn for_each_floor(
        &self,
        units: Range<u64>,
        mut each: impl FnMut(u64, u64) -> Result<()>,
    ) -> Result<()> {
        let patterns = &self.patterns;
        let mut floors = Floors::new(self.shape);
        for unit in units {
            let on_rim = self.onto_rim.of(shuffled(unit, self.unit_bits()));
            let Some(fixing_rim) = patterns.fixing_if_lowest(on_rim, patterns.symmetries()) else {
                continue;
            };
            floors.add_between(on_rim, on_rim | self.shape.all & !self.rim);
            for floor in &mut floors {
                if let Some(fixing) = patterns.fixing_if_lowest(floor, fixing_rim) {
                    each(floor, patterns.image_count(fixing))?;
                }
            }
        }
        Ok(())
    }

    /// Counts every board whose hole lies on this floor, or on one of its `images`.
    #[inline(always)]
    fn count_floor(&self, floor: u64, images: u64, scratch: &mut Scratch) {
        let Scratch { tilts, rows, histogram } = scratch;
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
        self.simd.run(CountWins { tilts, rows, found });
        if free > 0 {
            tilts.count_wins_of_red_alone(|moves, placements| {
                histogram.add_won(floor, moves, placements * one_beyond);
            });
        }
    }
}

struct Scratch {
    tilts: Tilts,
    rows: Rows,
    histogram: Histogram,
}

impl Method for MarblesCensus {
    fn units_per_task(&self) -> u64 {
        1 << 10
    }

    fn unit_bits(&self) -> usize {
        self.rim.count_ones() as usize
    }

    fn count(&self, units: Range<u64>, monitor: &Monitor) -> Result<Histogram> {
        let mut scratch =
            Scratch { tilts: Tilts::EMPTY, rows: Rows::default(), histogram: Histogram::default() };
        self.simd.with_cpu_features(
            #[inline(always)]
            || {
                self.for_each_floor(
                    units,
                    #[inline(always)]
                    |floor, images| {
                        self.count_floor(floor, images, &mut scratch);
                        monitor.check()
                    },
                )
            },
        )?;
        Ok(scratch.histogram)
    }

    fn hardest_board(&self, floor: u64) -> Option<UnpackedBoard> {
        // The cells beyond the walls stay open, in case blue has to be there.
        let mut layout = self.patterns.layout(self.shape.with_neighbours(floor) & !floor);
        let mut search = MarblesSearch::default();
        let boards = bits(floor).filter_map(|hole| {
            layout.pieces[2] = self.patterns.cells()[hole];
            search.hardest_board(layout.clone())
        });
        boards.max_by_key(|(moves, _)| *moves).map(|(_, board)| board)
    }
}
