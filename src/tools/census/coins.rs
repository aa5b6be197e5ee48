//! The coins census: one backward search for each wall pattern, up to symmetry.

use std::ops::Range;

use super::Counter;
use super::histogram::Histogram;
use super::patterns::{Patterns, shuffled};
use crate::board::UnpackedBoard;
use crate::engine::retrograde::{BackwardSearch, CoinsSearch};
use crate::system::{Monitor, Result};

/// A unit of work is one wall pattern.
pub(super) struct CoinsCensus(pub Patterns);

impl Counter for CoinsCensus {
    fn unit_bits(&self) -> usize {
        self.0.cells.len()
    }

    fn count(&self, units: Range<u64>, _: &Monitor) -> Result<Histogram> {
        let CoinsCensus(patterns) = self;
        let mut histogram = Histogram::default();
        let mut search = CoinsSearch::default();
        for walls in units.map(|unit| shuffled(unit, self.unit_bits())) {
            let Some(fixing) = patterns.fixing_if_lowest(walls, patterns.symmetries()) else {
                continue;
            };
            let images = patterns.image_count(fixing);
            let floor = patterns.cells.len() as u64 - u64::from(walls.count_ones());
            histogram.boards += images * (floor * floor.saturating_sub(1) / 2);
            search.count_wins(&patterns.layout(walls), |moves, placements| {
                histogram.add_won(walls, moves, images * placements);
            });
        }
        Ok(histogram)
    }

    fn hardest_board(&self, walls: u64) -> Option<UnpackedBoard> {
        let mut board = self.0.layout(walls);
        CoinsSearch::default().place_hardest(&mut board).map(|_| board)
    }
}
