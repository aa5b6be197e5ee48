//! Picks boards by their indices, and reads no further than the last.

use std::ops::RangeInclusive;

use super::console::MONITOR;
use super::values::{self, MAX_INDEX, Parsed};
use crate::batch::{KeepBoards, Source, Stretch, Totals};
use crate::board::{Boards, Grid};
use crate::error::{Error, Result};
use crate::parallel::{Flow, WorkerPool};
use crate::text::counted;

/// Indices, both ends included. A missing end is the input's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub first: Option<u64>,
    pub last: Option<u64>,
}

impl Span {
    pub fn of(index: u64) -> Span {
        Span { first: Some(index), last: Some(index) }
    }
}

/// Reads an index, or a range that may lack an end.
pub(super) fn span(text: &str) -> Parsed<Span> {
    let text = text.trim();
    let (first, last) = values::range(text, 0..=MAX_INDEX, values::count)?.into_inner();
    Ok(Span {
        first: (!text.starts_with("..")).then_some(first),
        last: (!text.ends_with("..")).then_some(last),
    })
}

pub(crate) struct Selection {
    /// By their starts, the lowest last.
    ranges: Vec<RangeInclusive<u64>>,
    /// The highest index that was named, which must be there.
    highest: Option<u64>,
    first_index: u64,
}

impl Selection {
    pub fn new(spans: &[Span], first_index: u64) -> Result<Selection> {
        let named = || spans.iter().flat_map(|span| [span.first, span.last]).flatten();
        if let Some(index) = named().find(|&index| index < first_index) {
            return Err(Error::failed(format!(
                "there is no board {index}: the first is {first_index}"
            )));
        }
        let mut ranges: Vec<_> = spans
            .iter()
            .map(|span| span.first.unwrap_or(0)..=span.last.unwrap_or(u64::MAX))
            .collect();
        ranges.sort_unstable_by_key(|range| std::cmp::Reverse(*range.start()));
        Ok(Selection { ranges, highest: named().max(), first_index })
    }

    /// Gives `take` the chosen boards with their indices, in input order, each once.
    pub fn run(
        mut self,
        source: Source<'_>,
        pool: &WorkerPool,
        mut take: impl FnMut(&[(u64, Grid<'_>)]) -> Result<()>,
    ) -> Result<Totals> {
        let mut next = self.first_index;
        let totals =
            source.run(&KeepBoards, pool, &MONITOR, &mut |kept: Boards, stretch: Stretch| {
                MONITOR.advance(stretch.bytes);
                let mut chosen = Vec::new();
                for grid in kept.grids() {
                    if self.ranges.last().is_some_and(|range| range.contains(&next)) {
                        chosen.push((next, grid));
                    }
                    next += 1;
                    while self.ranges.pop_if(|range| *range.end() < next).is_some() {}
                }
                take(&chosen).map(|()| {
                    if self.ranges.is_empty() && next > self.first_index {
                        Flow::Stop
                    } else {
                        Flow::Continue
                    }
                })
            })?;
        match self.highest.filter(|&highest| highest >= next) {
            Some(index) => Err(Error::failed(format!(
                "there is no board {index}: the input has {}, numbered from {}",
                counted(next - self.first_index, "board"),
                self.first_index,
            ))),
            None => Ok(totals),
        }
    }
}
