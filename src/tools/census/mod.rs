//! Counts every board of a size by its answer.

mod coins;
mod histogram;
mod marbles;
mod patterns;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

use coins::CoinsCensus;
use histogram::Histogram;
use marbles::MarblesCensus;
use patterns::Patterns;
use serde_json::json;

use crate::board::{Board, Boards, Outcome, Puzzle, UnpackedBoard};
use crate::engine::retrograde::all_holes::MAX_CELLS;
use crate::system::{Error, Flow, Monitor, Progress, Result, WorkerPool};
use crate::table::{Kind, Table};
use crate::tools::generate::require_room;

/// Counts every valid board of a size by its answer with no limit, as `tiltmill census` does.
///
/// ```
/// use tiltmill::{Census, Outcome, Puzzle};
///
/// let results = Census::new(Puzzle::Marbles, 5, 5).run()?;
/// assert_eq!(results.counts.first(), Some(&(Outcome::Unsolvable, 12_576)));
/// assert_eq!(results.counts.last(), Some(&(Outcome::Solved(7), 16)));
/// assert_eq!(results.hardest.len(), 1);
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Census {
    pub(crate) puzzle: Puzzle,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) shard: Option<(u64, u64)>,
    pub(crate) threads: Option<NonZeroUsize>,
}

/// What a [`Census`] counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusResults {
    /// The number of boards with no win, even if it is 0, and then with each answer that occurs,
    /// shortest first. Turns and mirror images count separately, but swapped coins do not.
    pub counts: Vec<(Outcome, u64)>,
    /// One board with the longest answer, or none if no board can be won.
    pub hardest: Boards,
    shard: Option<(u64, u64)>,
}

impl CensusResults {
    /// Builds the table that `tiltmill census` writes. A shard's rows name the shard, so that they
    /// cannot be taken for the whole.
    #[doc(hidden)]
    pub fn table(&self) -> Table {
        let shard = self.shard.map(|(index, count)| format!("{index}/{count}"));
        let row = |(outcome, boards): &(Outcome, u64)| {
            vec![json!(outcome.status()), json!(outcome.moves()), json!(boards), json!(shard)]
        };
        let mut columns =
            vec![("status", Kind::Text), ("moves", Kind::Integer), ("boards", Kind::Integer)];
        columns.extend(self.shard.map(|_| ("shard", Kind::Text)));
        Table::from_rows(&columns, &self.counts.iter().map(row).collect::<Vec<_>>())
    }
}

/// Counts one puzzle's boards. The work comes in numbered *units*, and a shard is a range of them.
trait Counter: Sync {
    /// Returns the bits of a unit's number. Every number of that width is a unit.
    fn unit_bits(&self) -> usize;
    /// Counts the boards of these units. If that can take long, it asks the monitor whether to go on.
    fn count(&self, units: Range<u64>, monitor: &Monitor) -> Result<Histogram>;
    /// Finds the hardest of the boards that were counted under this pattern.
    fn hardest_board(&self, pattern: u64) -> Option<UnpackedBoard>;
}

impl Census {
    /// Creates a census of this size, border included, on all cores.
    pub fn new(puzzle: Puzzle, rows: usize, cols: usize) -> Census {
        Census { puzzle, rows, cols, shard: None, threads: None }
    }

    /// Divides the work into `count` shards of about equal cost, and counts only the one numbered
    /// `index`, from 0. The shards of one release add up to the whole.
    pub fn shard(self, index: u64, count: u64) -> Census {
        Census { shard: Some((index, count)), ..self }
    }

    /// Sets the number of worker threads.
    pub fn threads(self, threads: NonZeroUsize) -> Census {
        Census { threads: Some(threads), ..self }
    }

    /// Counts the boards.
    ///
    /// # Errors
    /// The size has no room for the pieces or has more than 48 cells within its border, or the
    /// shard does not exist.
    pub fn run(&self) -> Result<CensusResults, Error> {
        self.count_all(&Monitor::new())
    }

    /// Counts the boards, with a callback that can stop the census. Progress is in units of work, so
    /// only its share of the total has a meaning.
    ///
    /// # Errors
    /// Fails as [`Census::run`] does, or with the kind [`Stopped`](crate::ErrorKind::Stopped).
    pub fn run_with(
        &self,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<CensusResults, Error> {
        Monitor::watch(self.checked_total()?, progress, |monitor| self.count_all(monitor))
    }

    /// Checks the options, and returns the shard's number of units.
    pub(crate) fn checked_total(&self) -> Result<u64> {
        self.plan().map(|(_, units)| units.end - units.start)
    }

    /// Checks the options, and returns the way to count and the shard's units.
    fn plan(&self) -> Result<(Box<dyn Counter>, Range<u64>)> {
        let Census { puzzle, rows, cols, .. } = *self;
        require_room(puzzle, rows, cols)?;
        let cells = puzzle.inner(rows) * puzzle.inner(cols);
        if cells > MAX_CELLS {
            return Err(Error::usage(format!(
                "{puzzle} {rows}x{cols} cannot be enumerated: it has 2^{cells} wall patterns, and \
                 past 2^{MAX_CELLS} a census takes months or more and its counts may not fit 64 bits"
            )));
        }
        let (index, count) = self.shard.unwrap_or((0, 1));
        if index >= count {
            let numbering = "N shards are numbered from 0 to N-1";
            return Err(Error::usage(format!("there is no shard {index} of {count}: {numbering}")));
        }
        let patterns = Patterns::new(puzzle, rows, cols);
        let counter: Box<dyn Counter> = match puzzle {
            Puzzle::Marbles => Box::new(MarblesCensus::new(patterns)),
            Puzzle::Coins => Box::new(CoinsCensus(patterns)),
        };
        let edge = |index| ((u128::from(index) << counter.unit_bits()) / u128::from(count)) as u64;
        let units = edge(index)..edge(index + 1);
        Ok((counter, units))
    }

    pub(crate) fn count_all(&self, monitor: &Monitor) -> Result<CensusResults> {
        let (counter, units) = self.plan()?;
        let counter = &*counter;
        let per_task = if self.puzzle == Puzzle::Marbles { 1 << 10 } else { 1 << 13 };
        let tasks = units.clone().step_by(per_task as usize).map(|first| {
            let end = units.end.min(first + per_task);
            move || (end - first, counter.count(first..end, monitor))
        });
        let mut whole = Histogram::default();
        WorkerPool::up_to(self.threads)?.in_order(tasks, |(units, part)| {
            whole.append(part?);
            monitor.advance(units);
            monitor.check().map(|()| Flow::Continue)
        })?;

        let unsolvable = (Outcome::Unsolvable, whole.boards - whole.won.iter().sum::<u64>());
        let solved = (1..).map(Outcome::Solved).zip(whole.won).filter(|&(_, boards)| boards > 0);
        let hardest = whole.hardest.and_then(|pattern| counter.hardest_board(pattern));
        Ok(CensusResults {
            counts: [unsolvable].into_iter().chain(solved).collect(),
            hardest: hardest.iter().map(Board::from_unpacked).collect(),
            shard: self.shard,
        })
    }
}
