//! Picks boards by their indices: their places in the input, or a table's own `index` column.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Picked;
use crate::board::{Block, Boards};
use crate::input::Sink;
use crate::pipeline::{Collect, Source, Stretch, Totals};
use crate::system::{Error, Flow, Monitor, Result, WorkerPool, counted};
use crate::table::TextCells;

/// A range of indices that includes both ends. A missing end is the input's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexRange {
    pub first: Option<u64>,
    pub last: Option<u64>,
}

pub(crate) struct Selection {
    /// The ranges are in order, and none overlaps another.
    ranges: Vec<RangeInclusive<u64>>,
    /// The highest index that was named. Where boards are numbered by place, it must be there.
    highest: Option<u64>,
    /// The indices that were named singly, and that no table's own column has had so far.
    unseen: BTreeSet<u64>,
    first_index: u64,
    /// Whether the `index` column holds whole numbers. It is `None` until such a column is read.
    is_whole: Option<bool>,
}

impl Selection {
    pub fn new(wanted: &[IndexRange], first_index: u64) -> Result<Selection> {
        let named = || wanted.iter().flat_map(|range| [range.first, range.last]).flatten();
        if let Some(index) = named().find(|&index| index < first_index) {
            return Err(no_board(index, format!("the first is {first_index}")));
        }
        let mut ranges: Vec<_> = wanted
            .iter()
            .map(|range| range.first.unwrap_or(0)..=range.last.unwrap_or(u64::MAX))
            .collect();
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let overlaps = next.start() <= kept.end();
            if overlaps {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            overlaps
        });
        let single = |range: &IndexRange| range.first.filter(|_| range.first == range.last);
        let unseen = wanted.iter().filter_map(single).collect();
        Ok(Selection { ranges, highest: named().max(), unseen, first_index, is_whole: None })
    }

    /// Gives `take` the chosen boards in input order, each once. The monitor advances by bytes.
    ///
    /// Where boards are numbered by place, reading ends with the last that is wanted.
    pub fn run(
        mut self,
        mut source: Source<'_>,
        pool: &WorkerPool,
        monitor: &Monitor,
        mut take: impl FnMut(Picked) -> Result<()>,
    ) -> Result<Totals> {
        let first_index = self.first_index;
        let to_places = |range: &RangeInclusive<u64>| {
            range.start().saturating_sub(first_index)..=range.end() - first_index
        };
        source.settings.wanted =
            self.highest.map(|_| self.ranges.iter().rev().map(to_places).collect());
        let last_wanted = self.ranges.last().map_or(first_index, |range| *range.end());
        let mut is_renumbered = false;
        let mut has_picked = false;
        // A table that numbers its own rows may have bad ones that nobody asked for.
        source.settings.rules.keep_going = source.settings.options.own_index;
        let mut consumer = |ReadRows { boards, bad_rows }, stretch: Stretch| {
            monitor.advance(stretch.bytes);
            let first = first_index + stretch.first;
            let places: Vec<u64> = (first..).take(boards.len()).collect();
            let own = stretch.index.as_ref().map(|column| self.own_indices(column)).transpose()?;
            let has_own = matches!(own, Some(Some(_)));
            let indices = own.flatten().unwrap_or_else(|| places.clone());
            is_renumbered |= indices != places;

            // Where boards are numbered by place, any bad one puts the later numbers in doubt.
            let fatal = bad_rows.iter().position(|&row| !has_own || self.contains(indices[row]));
            let end = fatal.map_or(boards.len(), |at| bad_rows[at]);
            let mut picked = Picked { boards, places, indices, kept: stretch.kept };
            picked.retain(|picked, row| row < end && self.contains(picked.indices[row]));
            has_picked |= !picked.indices.is_empty();
            picked.indices.iter().for_each(|index| _ = self.unseen.remove(index));
            take(picked)?;

            let error = stretch.errors.into_iter().nth(fatal.unwrap_or(0));
            match (error, fatal) {
                _ if first + end as u64 > last_wanted && self.is_whole.is_none() => Ok(Flow::Stop),
                (Some(error), _) if fatal.is_some() || !has_own => Err(error),
                (_, Some(_)) => Err(Error::bad_input("a board that was asked for is bad")),
                (_, None) => Ok(Flow::Continue),
            }
        };
        let totals = source.run(&Collect::default(), pool, monitor, &mut consumer)?;
        let (missing, why) = if is_renumbered {
            let missing = self.unseen.first().copied().or(self.highest.filter(|_| !has_picked));
            (missing, "the table's column `index` does not have it".into())
        } else {
            let boards = counted(totals.boards, "board");
            let missing = self.highest.filter(|&highest| highest - first_index >= totals.boards);
            (missing, format!("the input has {boards}, numbered from {first_index}"))
        };
        missing.map_or(Ok(totals), |index| Err(no_board(index, why)))
    }

    fn contains(&self, index: u64) -> bool {
        let at = self.ranges.partition_point(|range| *range.end() < index);
        self.ranges.get(at).is_some_and(|range| range.contains(&index))
    }

    /// Reads a table's `index` column. Gives `None` if that holds something other than indices.
    fn own_indices(&mut self, column: &TextCells) -> Result<Option<Vec<u64>>> {
        let numbers: Vec<_> = (0..column.len()).map(|row| whole_number(column, row)).collect();
        for is_whole in numbers.iter().map(Option::is_some) {
            if is_whole != *self.is_whole.get_or_insert(is_whole) {
                return Err(Error::bad_input(
                    "the column `index` has a whole number in only some rows, so it is not clear \
                     what numbers the boards; fill it in or rename it",
                ));
            }
        }
        Ok(numbers.into_iter().collect())
    }
}

/// The boards of one task, and its bad rows. Each of those holds a stand-in that is never picked.
#[derive(Default)]
struct ReadRows {
    boards: Boards,
    bad_rows: Vec<usize>,
}

impl Sink for ReadRows {
    fn boards(&mut self, block: &Block, _: &[&[u8]]) {
        self.boards.push_block(block);
    }

    fn bad_board(&mut self) {
        self.bad_rows.push(self.boards.len());
        self.boards.extend("oo".parse());
    }
}

/// Reads `17`, or `17.0` as a column of floats has it.
fn whole_number(column: &TextCells, row: usize) -> Option<u64> {
    let text = column.text(row)?;
    let text = str::from_utf8(&text).ok()?.trim();
    text.strip_suffix(".0").unwrap_or(text).parse::<i64>().ok()?.try_into().ok()
}

fn no_board(index: u64, why: String) -> Error {
    Error::failed(format!("there is no board {index}: {why}"))
}
