//! Picks boards by their indices, and reads no further than the last.

use std::ops::RangeInclusive;

use super::Picked;
use crate::board::Boards;
use crate::pipeline::{KeepBoards, Source, Stretch, Totals};
use crate::system::error::{Error, Result};
use crate::system::parallel::{Flow, WorkerPool};
use crate::system::progress::Monitor;
use crate::system::text::counted;

/// Indices, both ends included. A missing end is the input's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexRange {
    pub first: Option<u64>,
    pub last: Option<u64>,
}

pub(crate) struct Selection {
    /// By their starts, the lowest last.
    ranges: Vec<RangeInclusive<u64>>,
    /// The highest index that was named, which must be there.
    highest: Option<u64>,
    first_index: u64,
}

impl Selection {
    pub fn new(wanted: &[IndexRange], first_index: u64) -> Result<Selection> {
        let named = || wanted.iter().flat_map(|range| [range.first, range.last]).flatten();
        if let Some(index) = named().find(|&index| index < first_index) {
            return Err(Error::failed(format!(
                "there is no board {index}: the first is {first_index}"
            )));
        }
        let mut ranges: Vec<_> = wanted
            .iter()
            .map(|range| range.first.unwrap_or(0)..=range.last.unwrap_or(u64::MAX))
            .collect();
        ranges.sort_unstable_by_key(|range| std::cmp::Reverse(*range.start()));
        Ok(Selection { ranges, highest: named().max(), first_index })
    }

    /// Gives `take` the chosen boards in input order, each once. The monitor advances by bytes.
    pub fn run(
        mut self,
        mut source: Source<'_>,
        pool: &WorkerPool,
        monitor: &Monitor,
        mut take: impl FnMut(Picked) -> Result<()>,
    ) -> Result<Totals> {
        let first_index = self.first_index;
        let places = self
            .ranges
            .iter()
            .map(|range| range.start().saturating_sub(first_index)..=range.end() - first_index);
        source.settings.wanted = Some(places.collect());
        let mut consumer = |boards: Boards, stretch: Stretch| {
            monitor.advance(stretch.bytes);
            let first = first_index + stretch.first;
            let next = first + boards.len() as u64;
            let mut picked =
                Picked { boards, indices: (first..next).collect(), kept: stretch.kept };
            picked.retain(|index| self.pass_to(index).is_some_and(|range| range.contains(&index)));
            take(picked)?;
            let is_done = self.pass_to(next).is_none() && next > first_index;
            Ok(if is_done { Flow::Stop } else { Flow::Continue })
        };
        let totals = source.run(&KeepBoards, pool, monitor, &mut consumer)?;
        match self.highest.filter(|&highest| highest - first_index >= totals.boards) {
            Some(index) => Err(Error::failed(format!(
                "there is no board {index}: the input has {}, numbered from {first_index}",
                counted(totals.boards, "board"),
            ))),
            None => Ok(totals),
        }
    }

    /// Drops the ranges that end before this index, and gives the next.
    fn pass_to(&mut self, index: u64) -> Option<&RangeInclusive<u64>> {
        while self.ranges.pop_if(|range| *range.end() < index).is_some() {}
        self.ranges.last()
    }
}
